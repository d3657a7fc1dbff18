// Starts the Chromium that $CHROMIUM names, or the one on the PATH.

const fs = require("node:fs");
const path = require("node:path");

const { chromium } = require("playwright-core");

function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find((candidate) => fs.existsSync(candidate)),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

module.exports = { launch };

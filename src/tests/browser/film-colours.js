// Prints, as JSON, the colours that Chromium shows across the first frame of the film that is named.

const fs = require("node:fs");

const { launch } = require("./chromium.js");

async function sample(base64) {
  const video = document.createElement("video");
  video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  await new Promise((resolve, reject) => {
    video.requestVideoFrameCallback(resolve);
    video.onerror = () => reject(new Error(video.error.message));
  });
  const { videoWidth: width, videoHeight: height } = video;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(video, 0, 0);
  const colourAt = (x) => [...context.getImageData(x, height / 4, 1, 1).data.slice(0, 3)];
  return Array.from({ length: 8 }, (_, bar) => colourAt((width * (bar + 0.5)) / 8));
}

async function main() {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    console.log(JSON.stringify(await page.evaluate(sample, fs.readFileSync(process.argv[2], "base64"))));
  } finally {
    await browser.close();
  }
}

main();

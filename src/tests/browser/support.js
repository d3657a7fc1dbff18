// A browser, a scratch folder and the command, for the tests of the page. $MECHANIK is the command.

const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { after, before } = require("node:test");
const { pathToFileURL } = require("node:url");

const { launch } = require("./chromium.js");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mechanik-"));
const file = (name) => path.join(folder, name);
let browser;
process.env.MECHANIK_LANG = "en";

before(async () => {
  copyDemo("demo");
  mechanik("convert demo -o demo.html");
  browser = await launch();
});

after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

function copyDemo(name) {
  fs.cpSync(path.join(__dirname, "../../../testdata/demo"), file(name), { recursive: true });
}

function mechanik(words) {
  return spawnSync(process.env.MECHANIK, words.split(" "), { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
}

/** Starts `view` for the length of a test, and gives its address. */
async function serve(test, words) {
  return (await startView(test, words)).address;
}

/** The same, with a way to stop it sooner. */
async function startView(test, words) {
  const child = spawn(process.env.MECHANIK, `view --no-open ${words}`.trim().split(" "), { cwd: folder });
  test.after(() => child.kill());
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => child.kill() && once(child, "exit") };
}

/**
 * Opens a file in the scratch folder, or an address. Any error in the page fails the test.
 * With `ownClock`, time passes only by `page.clock`.
 */
async function open(test, name, { isEmpty = false, ready = isEmpty ? "#welcome" : "body[data-ready]", ownClock = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.requests = [];
  // A worker's script is a blob, which the page makes itself.
  page.on("request", (request) => request.url().startsWith("blob:") || page.requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (ownClock) await page.clock.install({ time: 0 });
  await page.addInitScript(countCalls);
  settleAfterInput(page);
  await page.goto(new URL(name, pathToFileURL(folder + path.sep)).href);
  await page.waitForSelector(ready);
  await settled(page);
  if (ownClock) await page.clock.pauseAt(600_000);
  return page;
}

/** Runs in the page. A worker answers each message once, so the count tells when all are idle. */
function countCalls() {
  const { postMessage } = Worker.prototype;
  const [known, wakers] = [new WeakSet(), []];
  let [calls, answers] = [0, 0];
  Worker.prototype.postMessage = function (...values) {
    if (!known.has(this)) this.addEventListener("message", () => (answers++, wakers.splice(0).forEach((wake) => wake())));
    known.add(this);
    postMessage.apply(this, values);
    calls++;
  };
  // The page's timers may be stopped, and messages are not.
  const nextTask = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
  window.untilIdle = async () => {
    await nextTask();
    while (answers < calls) await new Promise((wake) => wakers.push(wake)).then(nextTask);
  };
}

/** Waits until the workers have done what they have been asked so far, and all that follows from it. */
function settled(page) {
  return page.evaluate(() => window.untilIdle?.());
}

/** The page acts on input in its workers, so each action here lasts until they have answered. Locators act through the frame. */
function settleAfterInput(page) {
  const actions = new Map([
    [page.mainFrame(), ["click", "dblclick", "tap", "fill", "press", "selectOption", "check", "uncheck", "dispatchEvent", "$eval"]],
    [page.keyboard, ["press", "down", "up"]],
    [page.mouse, ["click", "dblclick", "down", "up"]],
    [page.touchscreen, ["tap"]],
  ]);
  for (const [device, names] of actions) {
    for (const name of names) {
      const act = device[name].bind(device);
      device[name] = async (...values) => {
        const result = await act(...values);
        // The action may have loaded the page again.
        await settled(page).catch(() => {});
        return result;
      };
    }
  }
}

/** Lets time pass on a page's own clock, frame by frame. */
async function runFor(page, durationMs) {
  await settled(page);
  for (let leftMs = durationMs; leftMs > 0; leftMs -= 16) {
    await page.clock.runFor(Math.min(leftMs, 16));
    await settled(page);
  }
}

/** A digest of the canvas, or of a PNG file, with its size. */
function pixels(page, png) {
  const digest = async (base64) => {
    let canvas = document.querySelector("#view");
    if (base64) {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
      canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
      canvas.getContext("2d").drawImage(bitmap, 0, 0);
    }
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return `${canvas.width}x${canvas.height} ${new Uint32Array(await crypto.subtle.digest("SHA-256", data)).join()}`;
  };
  return page.evaluate(digest, png && fs.readFileSync(file(png), "base64"));
}

function rendered(page, words, filter = "mipmap") {
  assert.equal(mechanik(`render ${words} --filter ${filter} -o expected.png`).status, 0);
  return pixels(page, "expected.png");
}

/** Waits until a reading has the expected value, and fails with the last one if it never does. */
async function eventually(read, expected) {
  for (let tries = 0; tries < 200 && (await read()) !== expected; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.equal(await read(), expected);
}

/** Lets seconds pass on a page's own clock, in frames of a whole second each. */
async function wait(page, seconds) {
  await runFor(page, 32);
  for (let second = 0; second < seconds; second++) {
    await page.clock.fastForward(1000);
    await settled(page);
  }
}

async function drop(page, name, target = "body") {
  const transfer = ([name, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    return transfer;
  };
  const dataTransfer = await page.evaluateHandle(transfer, [path.basename(name), fs.readFileSync(file(name), "base64")]);
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

function zip(name, ...members) {
  assert.equal(spawnSync("python3", ["-m", "zipfile", "-c", name, ...members], { cwd: folder }).status, 0);
}

module.exports = { copyDemo, drop, eventually, file, mechanik, open, pixels, rendered, runFor, serve, startView, wait, zip };

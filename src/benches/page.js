// Times demo.html, long.html and `view` of the current folder. Its arguments are the command, and
// the places whose frames are timed.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");

const { launch } = require("../tests/browser/chromium.js");

const SIZE = "size=1280x720";

async function median(measure) {
  const values = [];
  for (let round = 0; round < 5; round++) values.push(await measure(round));
  return values.sort((a, b) => a - b)[2];
}

/** Each page has a context of its own, so nothing is cached. It notes when it last drew. */
async function open(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1620, height: 866 } });
  await page.addInitScript(() => {
    const [{ postMessage }, { putImageData }] = [Worker.prototype, CanvasRenderingContext2D.prototype];
    window.drawn = [];
    // A frame's work is the core's and the slowest painter's. With the waits, it lasts from the first request to the last answer.
    let [coreMs, paintMs, startMs, endMs] = [0, 0, 0, 0];
    Worker.prototype.postMessage = function (message, transfer) {
      const onAnswer = (note) => this.addEventListener("message", ({ data }) => note(data.costMs), { once: true, capture: true });
      if (message.json?.includes('"scenery"')) {
        [startMs, paintMs] = [performance.now(), 0];
        onAnswer((costMs) => (coreMs = costMs));
      } else if (message.json?.includes('"do":"paint"')) {
        onAnswer((costMs) => ([endMs, paintMs] = [performance.now(), Math.max(paintMs, costMs)]));
      }
      postMessage.call(this, message, transfer);
    };
    CanvasRenderingContext2D.prototype.putImageData = function (image, x, y, left, top, ...size) {
      putImageData.call(this, image, x, y, left, top, ...size);
      if (y + top > 0) return;
      // The frame's other bands are put in the same task.
      queueMicrotask(() => {
        window.drawn.push(performance.now());
        window.onDrawn?.({ work: coreMs + paintMs, whole: endMs - startMs });
      });
    };
  });
  await page.goto(address);
  await page.waitForSelector("body[data-ready]");
  return page;
}

/** The rates of the browser's frames and of the page's pictures, over three seconds. */
async function rates() {
  const [startMs, first] = [await new Promise(requestAnimationFrame), window.drawn.length];
  let [nowMs, frames] = [startMs, 0];
  for (; nowMs < startMs + 3000; frames++) nowMs = await new Promise(requestAnimationFrame);
  return [frames, window.drawn.length - first].map((count) => (1000 * count) / (nowMs - startMs));
}

/** The mean time for a frame at these places, while the browser shows each one. */
async function frameMs([places, size, part = "work"]) {
  let totalMs = 0;
  for (const at of places) {
    location.hash = `at=${at}&${size}`;
    totalMs += (await new Promise((resolve) => (window.onDrawn = resolve)))[part];
  }
  return totalMs / places.length;
}

async function slowestSeek() {
  const slider = document.querySelector("#time");
  let slowestMs = 0;
  for (let seek = 1; seek <= 20; seek++) {
    const startMs = performance.now();
    slider.value = slider.max * ((seek * 0.618) % 1);
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => (window.onDrawn = resolve));
    slowestMs = Math.max(slowestMs, performance.now() - startMs);
  }
  return slowestMs;
}

/** From a keystroke that lengthens the line, with the pause that the page waits for more. */
async function editMs(round) {
  const area = document.querySelector("#plan-text");
  area.value = area.value.replace(/^straight_m = (\d+)/m, (_, metres) => `straight_m = ${Number(metres) + round + 1}`);
  const startMs = performance.now();
  area.dispatchEvent(new Event("input"));
  await new Promise((resolve) => (window.onDrawn = resolve));
  return performance.now() - startMs;
}

async function main() {
  const browser = await launch();
  const figures = {};
  figures.first_frame_s = await median(async () => {
    const page = await open(browser, `${pathToFileURL("demo.html")}#${SIZE}`);
    return page.evaluate(() => window.drawn[0] / 1000).finally(() => page.close());
  });

  let page = await open(browser, `${pathToFileURL("demo.html")}#at=300&${SIZE}`);
  for (const part of ["work", "whole"]) {
    figures[`frame_${part}_ms`] = await median(() => page.evaluate(frameMs, [process.argv.slice(3), SIZE, part]));
  }
  await page.evaluate(frameMs, [[300], SIZE]);
  const [idleFps] = await page.evaluate(rates);
  await page.keyboard.press("2");
  figures.ride_fps = await median(async () => (await page.evaluate(rates))[1]);
  figures.ride_to_idle = figures.ride_fps / idleFps;
  await page.close();

  page = await open(browser, `${pathToFileURL("long.html")}#mode=ride&${SIZE}`);
  await page.waitForSelector("#events .item:has-text('finished')", { state: "attached" });
  await page.keyboard.press("p");
  figures.seek_ms = await page.evaluate(slowestSeek);
  await page.close();

  const server = spawn(process.argv[2], ["view", ".", "--no-open"]);
  const [address] = await once(createInterface(server.stdout), "line");
  page = await open(browser, `${address}#${SIZE}`);
  figures.save_ms = await median(async (round) => {
    await page.waitForTimeout(730);
    const shown = page.evaluate(() => new Promise((resolve) => (window.onDrawn = resolve)));
    const startMs = performance.now();
    fs.appendFileSync("trasa.dat", `'s 0 ${round * 100} -900 4000 3 20\r\n`);
    await shown;
    return performance.now() - startMs;
  });
  server.kill();
  await page.close();

  const planServer = spawn(process.argv[2], ["view", `${__dirname}/../../testdata/suburban`, "--no-open"]);
  page = await open(browser, `${await once(createInterface(planServer.stdout), "line")}#${SIZE}`);
  await page.click("[data-tab=text]");
  figures.edit_ms = await median(async (round) => {
    await page.waitForTimeout(1500);
    return page.evaluate(editMs, round);
  });
  planServer.kill();
  await browser.close();
  console.log(JSON.stringify(figures));
}

main();

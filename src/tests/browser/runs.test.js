// Riding and driving.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { drop, eventually, file, mechanik, open, pixels, runFor, wait } = require("./support.js");

const SMALL = "size=320x200";

function scrub(page, timeS) {
  return page.$eval("#time", (slider, value) => Object.assign(slider, { value }).dispatchEvent(new Event("input")), timeS);
}

test("a drive by keys, saved and replayed, has the same result", async (t) => {
  const page = await open(t, `demo.html#at=120&${SMALL}`, { ownClock: true });
  for (const [key, seconds] of [["3", 1], ["ArrowUp", 1], ["ArrowUp", 2], ["ArrowUp", 9], ["h", 3], ["F10", 30], ["Space", 2], ["ArrowRight", 3], ["x", 0]]) {
    await page.keyboard.press(key);
    await wait(page, seconds);
  }
  const download = page.waitForEvent("download");
  await page.click("[data-command=saveRun]", { force: true });
  await (await download).saveAs(file("drive.run"));

  const run = JSON.parse(mechanik("replay demo --run drive.run --format json").stdout);
  assert.equal(run.outcome, "ended");
  assert.ok(run.penalties.length > 0 && run.distance_m > 200);
  const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  const km = (metres) => `${(metres / 1000).toFixed(3)} km`;
  assert.equal(await page.textContent("#result"), `${km(run.distance_m)} in ${clock(run.time_s)}. Penalty points: ${Number(run.penalty_points.toFixed(1))}.`);
  const events = await page.$$eval("#events .item", (items) => items.map((item) => item.textContent));
  assert.deepEqual(events, run.events.map((event) => clock(event.time_s) + km(event.at_m) + event.text));

  await drop(page, "drive.run");
  await page.waitForSelector("#ride:not([inert])");
  await wait(page, 1);
  assert.deepEqual(await page.$$eval("#events .item", (items) => items.map((item) => item.textContent)), events);
});

test("a first key press sets the train off", async (t) => {
  const page = await open(t, `demo.html#${SMALL}`, { ownClock: true });
  await page.keyboard.press("3");
  await page.keyboard.press("ArrowUp");
  await wait(page, 8);
  assert.ok(Number(await page.textContent("#speed")) > 3);
  assert.equal(await page.textContent("#points"), "0 pts");
});

test("on a slow machine the moving picture gets coarser, and the one at rest is whole", async (t) => {
  const page = await open(t, "demo.html#at=900", { ownClock: true, viewport: { width: 640, height: 600 } });
  await page.evaluate(() => {
    // To the page, each thousand pixels of the frame now take the painters 0.2 ms.
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    const canvas = document.querySelector("#view");
    Object.defineProperty(MessageEvent.prototype, "data", {
      get() {
        return { ...get.call(this), costMs: canvas.width * canvas.height * 0.0002 };
      },
    });
  });
  const area = () => page.$eval("#view", (canvas) => canvas.width * canvas.height);
  const whole = await area();
  await page.keyboard.press("2");
  await runFor(page, 2000);
  const frameMs = (await area()) * 0.0002;
  assert.ok(whole * 0.0002 > 40 && frameMs > 5 && frameMs < 16, `${frameMs} ms`);
  await page.keyboard.press("p");
  await runFor(page, 500);
  assert.equal(await area(), whole);
});

test("scrubbing back gives the frame that playing gave", async (t) => {
  const page = await open(t, `demo.html#${SMALL}`, { ownClock: true });
  await page.keyboard.press("2");
  await page.selectOption("#rate", "16", { force: true });
  await wait(page, 9);
  await page.keyboard.press("p");
  await wait(page, 1);
  const seen = async () => [await pixels(page), await page.textContent("#cab"), await page.textContent("[aria-current]")].join();
  const [played, timeS] = [await seen(), await page.inputValue("#time")];
  assert.ok(timeS > 144);
  for (const elsewhere of [400, 3]) {
    await scrub(page, elsewhere);
    await wait(page, 1);
    assert.notEqual(await seen(), played);
    await scrub(page, timeS);
    await wait(page, 1);
    assert.equal(await seen(), played);
  }
});

test("taking over keeps the speed, and a hidden tab pauses the drive", async (t) => {
  const page = await open(t, `demo.html#at=1500&${SMALL}`, { ownClock: true });
  await page.keyboard.press("2");
  await wait(page, 1);
  const speed = Number(await page.textContent("#speed"));
  await page.keyboard.press("3");
  await wait(page, 0);
  assert.ok(speed > 40 && Math.abs(Number(await page.textContent("#speed")) - speed) <= 1);

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const place = await page.textContent("#km");
  await wait(page, 3);
  assert.deepEqual([await page.textContent("#km"), await page.textContent("#notice")], [place, "Paused"]);
  await page.keyboard.press("F9");
  await wait(page, 1);
  assert.equal(await page.textContent("#speed"), "0");
});

test("the route's sounds, the horn and the buzzer play", async (t) => {
  fs.mkdirSync(file("noisy"));
  fs.copyFileSync(file("demo/stukot.wav"), file("noisy/stukot.wav"));
  fs.writeFileSync(file("noisy/dzwieki.dat"), "1 stukot.wav\n");
  fs.writeFileSync(file("noisy/trasa.dat"), "'z_d 2000 0 0 1 5 1 1 128\n'z_shp 4000 0 0 1\n's 900000 900 0 0 1 0\n");
  mechanik("convert noisy -o noisy.html");
  const page = await open(t, `noisy.html#${SMALL}`, { ownClock: true });
  await page.evaluate(() => {
    window.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(this);
      start.call(this);
    };
    Object.defineProperty(BaseAudioContext.prototype, "state", { value: "running" });
  });
  for (const key of ["3", "h", "F10"]) await page.keyboard.press(key);
  await wait(page, 4);
  const heard = () => page.evaluate(() => window.heard.map((it) => `${it.loop} ${it.playbackRate.value.toFixed(2)}`).join());
  await eventually(heard, `false 1.00,true ${(110 / 60).toFixed(2)},true 1.00`);
});

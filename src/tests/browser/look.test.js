// The page agrees with `render` and `validate`, and can be found one's way round.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { copyDemo, eventually, file, mechanik, open, pixels, rendered, runFor } = require("./support.js");

test("the canvas has the bytes of render, and the file makes no request", async (t) => {
  const page = await open(t, "demo.html#at=2380&mode=look&size=1280x720");
  assert.equal(await pixels(page), await rendered(page, "demo --at 2380"));
  for (const [at, size] of [["0", "320x200"], ["4.31km", "333x217"], ["5177.5", "640x480"]]) {
    await page.evaluate((hash) => (location.hash = hash), `at=${at}&size=${size}`);
    await eventually(() => pixels(page), await rendered(page, `demo --at ${at} --size ${size}`));
  }
  await page.evaluate(() => (location.hash += "&filter=nearest"));
  await eventually(() => pixels(page), await rendered(page, "demo --at 5177.5 --size 640x480", "nearest"));
  await page.keyboard.press("2");
  await page.keyboard.press("3");
  assert.equal(page.requests.filter((address) => !address.startsWith("data:")).length, 1);
});

test("with no size the canvas follows the window", async (t) => {
  const page = await open(t, "demo.html#at=900");
  await page.setViewportSize({ width: 1001, height: 650 });
  const { width, height } = await page.locator("#stage").boundingBox();
  await eventually(() => pixels(page), await rendered(page, `demo --at 900 --size ${Math.round(width)}x${Math.round(height)}`));
});

test("the findings are those of validate, and a click goes to the place", async (t) => {
  copyDemo("faulty");
  fs.rmSync(file("faulty/dab.bmp"));
  fs.appendFileSync(file("faulty/trasa.dat"), "'s oops\r\n'z_s 900000 0 0 0 // </script><img src=x onerror=alert(1)>\r\n");
  const { findings } = JSON.parse(mechanik("validate faulty --format json").stdout);
  assert.ok(findings.length >= 3);
  mechanik("convert faulty -o faulty.html");
  const page = await open(t, "faulty.html");
  const listed = () => page.$$eval("#findings .item", (items) => items.map((item) => `${item.children[0].textContent.split(" · ")[0]} ${item.children[1].textContent}`).join("\n"));
  const expected = findings.map((it) => `${it.severity}[${it.rule}] ${it.file.split("/").at(-1)}:${it.line} ${it.message}`).join("\n");
  assert.equal(await listed(), expected);

  // Those came from the command. For a chosen folder the page finds them itself.
  await page.setInputFiles("#route-folder", file("demo"));
  await eventually(() => page.textContent("#title"), "demo/trasa.dat");
  await page.setInputFiles("#route-folder", file("faulty"));
  await eventually(listed, expected);

  await page.click("#findings .item:has-text('4.500 km')");
  await page.waitForFunction(() => /^4\.4\d\d km$/.test(document.querySelector("#km").textContent));
  assert.match(await page.inputValue("#details textarea"), /<\/script><img src=x/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a click shows the line that render --pick names, and leaves the scenery alone", async (t) => {
  const page = await open(t, "demo.html#at=2380&size=640x360");
  const before = await pixels(page);
  const { width, height } = await page.locator("#view").boundingBox();
  const zoom = Math.min(width / 640, height / 360);
  await page.click("#view", { position: { x: width / 2 + 100.5 * zoom, y: height / 2 + 120.5 * zoom } });
  const [, line, source] = /:(\d+): (.*)/.exec(mechanik("render demo --at 2380 --size 640x360 --pick 420,300").stdout);
  assert.match(await page.textContent("#details h3"), new RegExp(`^Line ${line}:`));
  assert.equal(await page.inputValue("#details textarea"), source);
  assert.match(await page.textContent("#details table"), /nr_t\d+the texture number: \w+\.bmp/);
  await page.keyboard.press("m");
  await page.waitForSelector("#overlay");
  assert.equal(await pixels(page), before);
});

test("keys move, turn, rise and come back, and the address follows", async (t) => {
  const page = await open(t, "demo.html#at=1000&size=320x200", { ownClock: true });
  const hashAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await runFor(page, 2000);
    return page.evaluate(() => location.hash);
  };
  assert.equal(await hashAfter("ArrowUp", "ArrowRight", "e"), "#at=1005&size=320x200&mode=look&turn=5&rise=3");
  const level = await rendered(page, "demo --at 1005 --size 320x200");
  assert.notEqual(await pixels(page), level);
  assert.equal(await hashAfter("c"), "#at=1005&size=320x200&mode=look");
  assert.equal(await pixels(page), level);

  const { signals } = JSON.parse(mechanik("convert demo --format json -o -").stdout).world;
  const next = signals.find((signal) => signal.at_m > 1035);
  assert.match(await hashAfter("n"), new RegExp(`^#at=${Math.round(next.at_m - 30)}&`));
});

test("from a disk too, each core paints and the main thread runs no module", async (t) => {
  for (const [cores, size] of [[1, "333x201"], [5, "333x201"], [64, "100x20"]]) {
    const page = await open(t, `demo.html#at=1500&size=${size}`);
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
      WebAssembly.instantiate = WebAssembly.Instance = undefined;
    }, cores);
    await page.reload();
    await page.waitForSelector("body[data-ready]");
    await eventually(() => page.workers().length, 1 + Math.min(cores, 6));
    assert.equal(await pixels(page), await rendered(page, `demo --at 1500 --size ${size}`));
  }
});

test("a page at rest draws nothing", async (t) => {
  const page = await open(t, "demo.html", { ownClock: true });
  await page.keyboard.press("ArrowUp");
  await runFor(page, 3000);
  await page.evaluate(() => {
    window.frameCount = 0;
    window.requestAnimationFrame = CanvasRenderingContext2D.prototype.putImageData = () => ++window.frameCount;
  });
  await runFor(page, 10_000);
  assert.equal(await page.evaluate(() => window.frameCount), 0);
});

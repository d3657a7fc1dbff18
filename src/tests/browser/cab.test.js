// Drive's controls, its warnings, and what keeps a drive from being lost.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { file, mechanik, open, runFor, wait } = require("./support.js");

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

function drive(t, atM, options = {}) {
  return open(t, `demo.html#at=${atM}&mode=drive&size=160x100`, { ownClock: true, ...options });
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await wait(page, 0);
}

const texts = (page, ...ids) => Promise.all(ids.map((id) => page.textContent(`#${id}`)));

async function middle(page, command) {
  const { x, y, width, height } = await page.locator(`.controls:not([inert]) [data-command=${command}]`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Gives a function that puts a finger on each of some buttons, or with none lifts them all. */
async function fingers(page) {
  const browser = await page.context().newCDPSession(page);
  return async (...commands) => {
    const touchPoints = await Promise.all(commands.map(async (command, id) => ({ id, ...(await middle(page, command)) })));
    await browser.send("Input.dispatchTouchEvent", { type: commands.length ? "touchStart" : "touchEnd", touchPoints });
    await wait(page, 0);
  };
}

async function answer(page, value) {
  const closed = page.$eval("#discard-dialog", (dialog) => new Promise((resolve) => dialog.addEventListener("close", () => resolve())));
  await page.press(`#discard-dialog button[value="${value}"]`, "Enter");
  await closed;
  await wait(page, 0);
}

test("the buttons do what their keys do, and an emergency stop by touch costs nothing", async (t) => {
  const page = await drive(t, 1240, PHONE);
  const touch = await fingers(page);
  const handles = [];
  for (const command of ["moreBrake", "faster", "faster", "faster", "slower", "moreBrake", "slower", "lessBrake", "faster", "faster"]) {
    await touch(command);
    await touch();
    handles.push((await texts(page, "power", "brake")).join(""));
  }
  assert.equal(handles.join(), "01,00,10,20,10,01,02,01,00,10");
  await wait(page, 5);
  await touch("moreBrake");
  await runFor(page, 1500);
  await touch();
  await wait(page, 8);
  assert.deepEqual(await texts(page, "power", "brake", "speed", "points"), ["0", "10", "0", "0 pts"]);
});

test("a second finger acknowledges and sounds the horn", async (t) => {
  const page = await drive(t, 1020, PHONE);
  await press(page, "F10");
  await wait(page, 1);
  assert.ok(await page.isVisible("#shp.lit"));
  const touch = await fingers(page);
  await touch("lessBrake");
  await touch("lessBrake", "acknowledge");
  await touch("lessBrake", "acknowledge", "horn");
  assert.ok(await page.isHidden("#shp.lit"));
  assert.match(await page.textContent("#events"), /acknowledged.*horn$/);
});

test("a lower limit is announced, and its penalty shows while it runs", async (t) => {
  const page = await drive(t, 2000);
  assert.deepEqual(await texts(page, "signal", "lower-limit"), ["150 m · S13a: 60 km/h, then stop", "150 m · limit 60"]);
  await press(page, "F10");
  await wait(page, 12);
  const [banner, points] = await texts(page, "penalty", "points");
  assert.ok((await page.isVisible("#penalty")) && banner.startsWith("Over the speed limit +"), banner);
  assert.equal(banner.split("+")[1], points);
  await press(page, "F9");
  await wait(page, 5);
  assert.ok(await page.isHidden("#penalty"));
  assert.match(await page.textContent("#notice"), /^Pull forward: the stop zone begins in \d+ m$/);
});

test("a no-current section is announced, and a train that stands in it is given a way out", async (t) => {
  const page = await drive(t, 3410);
  assert.equal(await page.textContent("#no-current"), "50 m · no current");
  await press(page, "F10");
  await wait(page, 2);
  await press(page, "F9");
  assert.match(await page.textContent("#notice"), /no current, and cannot set off\. Press R/);
  await press(page, "r");
  await answer(page, "discard");
  assert.equal(await page.textContent("#no-current"), "300 m · no current");
});

test("a double click on Take over takes over, whichever button comes under it", async (t) => {
  for (const [options, share] of [[{}, 0.2], [{}, 0.8], [PHONE, 0.1], [PHONE, 0.5], [PHONE, 0.9]]) {
    const page = await open(t, "demo.html#at=1500&mode=ride&size=160x100", { ownClock: true, ...options });
    const { x, y, width, height } = await page.locator("[data-command=takeOver]").boundingBox();
    const before = await texts(page, "power", "brake");
    await page.mouse.dblclick(x + share * width, y + height / 2);
    await wait(page, 0);
    assert.ok((await page.isVisible("#drive")) && (await page.isHidden("#verdict")) && (await page.isHidden("#discard-dialog")));
    assert.ok(Number(await page.textContent("#speed")) > 40 && (await page.textContent("#notice")) !== "Paused");
    assert.deepEqual(await texts(page, "power", "brake"), before);
  }
});

test("neither R, another mode nor a reload loses a drive or its verdict unasked", async (t) => {
  const page = await drive(t, 600);
  await press(page, "r");
  assert.ok(await page.isHidden("#discard-dialog"));
  await press(page, "F10");
  await wait(page, 3);
  await press(page, "r");
  const state = () => texts(page, "km", "clock", "speed");
  const before = await state();
  await answer(page, "");
  assert.deepEqual(await state(), before);

  for (const keys of [["1", "End", "3"], ["2", "t"]]) {
    for (const key of keys) await press(page, key);
    await answer(page, "");
    assert.deepEqual(await state(), before);
  }
  await press(page, "x");
  const result = await page.textContent("#result");
  for (const keys of [["2", "3"], ["1", "3"]]) {
    for (const key of keys) await press(page, key);
    assert.ok((await page.isVisible("#verdict")) && (await page.isHidden("#discard-dialog")));
    assert.equal(await page.textContent("#result"), result);
  }

  const asked = page.waitForEvent("dialog");
  const reloading = page.evaluate(() => location.reload());
  assert.equal((await asked).type(), "beforeunload");
  await (await asked).dismiss();
  await reloading;

  await press(page, "r");
  const download = page.waitForEvent("download");
  await answer(page, "save");
  await (await download).saveAs(file("kept.run"));
  assert.match(fs.readFileSync(file("kept.run"), "utf8"), /speed 110\n.* end\n$/);
  assert.match(mechanik("replay demo --run kept.run").stdout, /the driver ends the run/);
  assert.deepEqual([await page.textContent("#speed"), await page.isHidden("#verdict")], ["0", true]);
});

test("keys go by their letters, and the numpad's arrows work", async (t) => {
  const page = await drive(t, 600);
  const type = async (key, code) => {
    for (const type of ["keydown", "keyup"]) await page.dispatchEvent("#view", type, { key, code });
    await wait(page, 0);
    return (await texts(page, "power", "brake")).join("");
  };
  const seen = [];
  // The numpad without and with Num Lock, AZERTY's W, A and Z, and a Russian keyboard's W.
  for (const keys of [["ArrowUp", "Numpad8"], ["8", "Numpad8"], ["w", "KeyZ"], ["6", "Numpad6"], ["a", "KeyQ"], ["z", "KeyW"], ["ц", "KeyW"]]) seen.push(await type(...keys));
  assert.equal(seen.join(), "10,20,30,01,00,00,10");
  await type("&", "Digit1");
  const markers = () => page.getAttribute("[data-command=markers]", "aria-pressed");
  await type(",", "KeyM");
  assert.equal(await markers(), "false");
  await type("m", "Semicolon");
  assert.equal(await markers(), "true");
});

test("help on a phone is about touch", async (t) => {
  const page = await open(t, "demo.html", PHONE);
  await page.tap("[data-command=help]");
  assert.match(await page.innerText("#help-dialog"), /Hold Brake \+\s+Emergency brake/);
  assert.ok(await page.isHidden("#keys"));
});

test("sound comes back after an interruption", async (t) => {
  const page = await drive(t, 600);
  await page.evaluate(() => {
    window.resumed = 0;
    Object.defineProperty(BaseAudioContext.prototype, "state", { value: "interrupted" });
    AudioContext.prototype.resume = async () => void window.resumed++;
  });
  await press(page, "h");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.equal(await page.evaluate(() => window.resumed), 2);
});

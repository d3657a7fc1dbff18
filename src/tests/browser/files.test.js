// Files that are dropped, and files that are saved under `view`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { copyDemo, drop, eventually, file, mechanik, open, pixels, rendered, serve, zip } = require("./support.js");

const PLACE = "#at=2380&size=320x200";
const FLAGS = "--at 2380 --size 320x200";
/** A large tree, just ahead of that place. */
const TREE = "'s 476000 -600 -900 4000 3 20\r\n";

test("a dropped zip opens, and a second one lends it the game's files", async (t) => {
  zip("addon.zip", "demo/trasa.dat");
  zip("game.zip", "demo");
  const page = await open(t, (await serve(t, "")) + PLACE, { isEmpty: true });
  await drop(page, "addon.zip");
  await eventually(() => pixels(page), await rendered(page, `addon.zip --stand-ins ${FLAGS}`));
  await drop(page, "game.zip");
  await eventually(() => pixels(page), await rendered(page, `demo ${FLAGS}`));
  assert.equal(await page.textContent("#title"), "addon.zip/trasa.dat");
});

test("a folder can be dropped on a page from disk, and on a served one, whose saves then leave it", async (t) => {
  copyDemo("served");
  copyDemo("dropped");
  fs.appendFileSync(file("dropped/trasa.dat"), TREE);
  for (const address of ["demo.html", await serve(t, "served")]) {
    const page = await open(t, address);
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [file("dropped")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    await eventually(() => page.textContent("#title"), "dropped/trasa.dat");
    if (address === "demo.html") continue;
    const reloaded = page.waitForEvent("requestfinished");
    fs.appendFileSync(file("served/trasa.dat"), "// saved\r\n");
    await reloaded;
    await page.waitForTimeout(500);
    assert.equal(await page.textContent("#title"), "dropped/trasa.dat");
  }
});

test("stand-ins are listed, and a switch or the link turns them off", async (t) => {
  copyDemo("lacking");
  for (const name of ["tor", "peron"]) fs.rmSync(file(`lacking/${name}.bmp`));
  mechanik("convert lacking -o lacking.html");
  const page = await open(t, `lacking.html${PLACE}`);
  const [guessed, plain] = [await rendered(page, `lacking --stand-ins ${FLAGS}`), await rendered(page, `lacking ${FLAGS}`)];
  await eventually(() => pixels(page), guessed);
  assert.deepEqual(await page.locator("#stand-ins dl > *").allTextContents(), ["track", "tor.bmp", "platform", "peron.bmp"]);
  await page.uncheck("#stand-ins input");
  await eventually(() => pixels(page), plain);
  assert.match(page.url(), /stand-ins=off/);
  await page.reload();
  await eventually(() => pixels(page), plain);
  await page.press("#stand-ins input", "Space");
  await eventually(() => pixels(page), guessed);
  assert.equal(await (await open(t, "demo.html")).isVisible("#stand-ins"), false);
});

test("a station's name shows on the strip, the plan and the cab, as text", async (t) => {
  const name = "<i>Łąki</i>";
  fs.writeFileSync(file("named.dat"), `'z_z 0 0 60000 1 // station: ${name}\n'z_z 0 0 90000 0\n's 200000 900 0 0 1 0\n`);
  mechanik("convert named.dat -o named.html");
  const page = await open(t, "named.html#at=100&mode=drive");
  assert.deepEqual([await page.textContent("#strip text"), await page.textContent("#stop")], [name, `200 m · ${name}`]);
  assert.ok((await page.textContent("#plan")).includes(name));
});

test("a guessed code page is named, and another can be chosen", async (t) => {
  // Łódź Kaliska in code page 852.
  const route = "'z_z 0 0 60000 1 // station: \x9d\xa2d\xab Kaliska\n'z_z 0 0 90000 0\n's 200000 900 0 0 1 0\n";
  fs.writeFileSync(file("dos.dat"), route, "latin1");
  const page = await open(t, "demo.html");
  assert.equal(await page.textContent("#code-page option:checked"), "guessed: windows-1250");
  await page.setInputFiles("#route-file", file("dos.dat"));
  await eventually(() => page.textContent("#strip text"), "Łódź Kaliska");
  assert.equal(await page.textContent("#code-page option:checked"), "guessed: cp852");
  await page.selectOption("#code-page select", "cp437");
  await eventually(() => page.textContent("#strip text"), "¥ód½ Kaliska");
  assert.match(page.url(), /encoding=cp437/);
  fs.writeFileSync(file("plain.dat"), route, "utf8");
  await page.setInputFiles("#route-file", file("plain.dat"));
  await page.waitForSelector("#code-page", { state: "hidden" });
});

test("a page of a stretch spans just that", async (t) => {
  mechanik("convert demo --from 2km --until 3km -o part.html");
  const page = await open(t, "part.html#at=0");
  assert.deepEqual([await page.textContent("#km"), await page.getAttribute("#place", "min")], ["2.000 km", "2000"]);
  assert.doesNotMatch(await page.textContent("#findings"), /unused-entry|error\[/);
});

test("bad input gets the command's message, and the page stays usable", async (t) => {
  zip("no-route.zip", "demo/dab.bmp");
  fs.copyFileSync(file("demo/trasa.dat"), file("s80.dat"));
  fs.copyFileSync(file("demo/dab.bmp"), file("dab.dat"));
  zip("two.zip", "demo/trasa.dat", "s80.dat");
  fs.writeFileSync(file("cut.zip"), fs.readFileSync(file("two.zip")).subarray(0, 900));
  fs.writeFileSync(file("far.dat"), "'s 1e300 0 0 0 1 1\n");
  fs.writeFileSync(file("huge.dat"), "");
  fs.truncateSync(file("huge.dat"), 257 << 20);

  const page = await open(t, `demo.html${PLACE}`);
  const before = await pixels(page);
  for (const name of ["no-route.zip", "cut.zip", "dab.dat", "far.dat", "huge.dat", "two.zip"]) {
    await page.setInputFiles("#route-file", file(name));
    const expected = /^error: (.*)/m.exec(mechanik(`render ${name} -o x.png`).stderr)[1];
    await eventually(() => page.textContent("#problem-message"), expected);
    assert.equal(await pixels(page), before);
  }
  await page.click("#problem button:has-text('s80.dat')");
  await eventually(() => page.textContent("#title"), "two.zip/s80.dat");
  assert.ok(await page.isHidden("#problem"));
});

test("a crash while the page's own route opens is shown", async (t) => {
  const page = await open(t, "demo.html");
  await page.addInitScript(() => {
    addEventListener("unhandledrejection", (event) => event.preventDefault());
    // The module traps on a request to paint that comes with nothing.
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, transfer) {
      if (!window.isMended && message.json?.includes('"do":"open"')) message.json = '{"do":"paint","first":0,"of":1}';
      postMessage.call(this, message, transfer);
    };
  });
  await page.reload();
  await page.waitForSelector("#problem:has-text('could not go on'):has-text('unreachable')");
  await page.evaluate(() => (window.isMended = true));
  await drop(page, "demo/trasa.dat");
  await page.waitForSelector("body[data-ready]");
});

test("a save shows at the same place, and a broken one keeps the picture", async (t) => {
  copyDemo("edited");
  const page = await open(t, (await serve(t, "edited")) + PLACE);
  const before = await pixels(page);
  fs.appendFileSync(file("edited/trasa.dat"), TREE);
  const after = await rendered(page, `edited ${FLAGS}`);
  assert.notEqual(after, before);
  await eventually(() => pixels(page), after);

  const good = fs.readFileSync(file("edited/trasa.dat"), "latin1");
  for (const [text, words] of [[good.replace(TREE, "'s 476000 oops\r\n"), "cannot be read"], ["", "has no record"]]) {
    fs.writeFileSync(file("edited/trasa.dat"), text, "latin1");
    await page.waitForSelector(`#problem-message:has-text("${words}")`);
    assert.ok((await page.locator("#findings .error").count()) > 0);
    assert.equal(await pixels(page), after);
  }

  fs.writeFileSync(file("edited/trasa.dat"), good, "latin1");
  fs.copyFileSync(file("edited/orka.bmp"), file("edited/peron.bmp"));
  const repainted = await rendered(page, `edited ${FLAGS}`);
  assert.notEqual(repainted, after);
  await eventually(() => pixels(page), repainted);
  assert.ok(await page.isHidden("#problem"));
});

test("view rides the run file and the train that it is given", async (t) => {
  fs.writeFileSync(file("short.run"), "0s start 200m\n0s speed 36\n20s say hello\n21s stall\n");
  const page = await open(t, await serve(t, "demo --run short.run --train goods"));
  const { events } = JSON.parse(mechanik("replay demo --run short.run --train goods --format json").stdout);
  const listed = () => page.$$eval("#events span", (spans) => spans.map((span) => span.textContent).join());
  await eventually(listed, events.map((event) => event.text).join());
  assert.equal(await page.getAttribute("#modes [aria-pressed=true]", "data-command"), "ride");
});

// Editing in the page, and what is downloaded from it.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { copyDemo, drop, eventually, file, mechanik, open, pixels, rendered, serve, zip } = require("./support.js");

const PLAN = 'name = "A & B"\r\n[[line]]\r\nstation = "A"\r\n[[line]]\r\nstraight_m = 900\r\n[[line]]\r\ncurve_deg = 20\r\nradius_m = 700\r\n';
const read = (name, encoding = "latin1") => fs.readFileSync(file(name), encoding);
const idle = (page) => page.waitForSelector("body:not([aria-busy])");
const length = (page) => page.getAttribute("#place", "max").then(Math.round);

async function download(page, format) {
  await idle(page);
  await page.click("[data-command=download]");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click(`[data-download=${format}]`)]);
  return fs.readFileSync(await saved.path(), "latin1");
}

/** Each download has the bytes that `convert` writes for this route. */
async function assertDownloads(page, route) {
  for (const [format, words] of Object.entries({ zip: "out.zip", glb: "out.glb", html: "out.html", openbve: "out.zip --format openbve" })) {
    assert.equal(mechanik(`convert ${route} -o ${words} --force`).status, 0);
    assert.ok((await download(page, format)) === read(words.split(" ")[0]), format);
  }
}

async function type(page, from, to) {
  await page.fill("#plan-text", (await page.inputValue("#plan-text")).replace(from, to));
  await page.waitForTimeout(200);
  await idle(page);
}

async function dropped(test, name, fragment = "") {
  const page = await open(test, (await serve(test, "")) + fragment, { isEmpty: true });
  await drop(page, name);
  await page.waitForSelector("#welcome", { state: "hidden" });
  await idle(page);
  return page;
}

test("findings are mended by their fixes or as text, and no other byte changes", async (t) => {
  const lines = ["// \xa5\xf3d\xbd \x86\xa9ka", "'z_shp 0 0 20000 7", "'z_p 40000 0 0 sixty", "'s 200000 900 0 0 1 0"];
  fs.writeFileSync(file("old.dat"), lines.join("\r\n"), "latin1");
  const page = await dropped(t, "old.dat");
  assert.match(await page.textContent("#findings .item"), /^error/);
  await page.click("#findings .item:has-text('old.dat:3')");
  assert.equal(await page.inputValue("#findings textarea"), lines[2]);
  await eventually(() => page.textContent("#km"), "0.170 km");
  await page.fill("#findings textarea", "'z_p 40000 0 0 60");
  await page.keyboard.press("Enter");
  await page.click("text=Apply all safe fixes");
  fs.writeFileSync(file("old.dat"), read("old.dat").replace("sixty", "60"), "latin1");
  mechanik("validate old.dat --fix");
  assert.match(read("old.dat"), /20000 1\r/);
  assert.equal(await download(page, "route"), read("old.dat"));
  await page.keyboard.press("Control+z");
  await page.click("#undo");
  assert.equal(await download(page, "route"), lines.join("\r\n"));
  await page.click("#redo");
  assert.match(await download(page, "route"), /20000 7\r\n'z_p 40000 0 0 60/);
});

test("a semaphore is added and changed by name, the work outlasts a reload, and leaving it asks", async (t) => {
  const page = await open(t, "demo.html#at=750");
  await page.selectOption("#add", "semaphore");
  await page.selectOption("#details [name=speed_here]", "2");
  await eventually(async () => /semaphore S10/.test(await page.textContent("#details h3")), true);
  await page.click("#details button:text-is('Move')");
  await page.click("[data-tab=changes]");
  await eventually(() => page.textContent("#changes small"), "0.785 km");
  await page.click("[data-tab=sequence]");
  assert.match(await page.textContent("#sequence .item:has-text('0.785 km')"), /S10/);

  await page.reload();
  await page.waitForSelector("#undo:enabled");
  await page.click("[data-tab=changes]");
  await eventually(() => page.textContent("#changes small"), "0.785 km");
  fs.writeFileSync(file("other.dat"), "'s 200000 900 0 0 1 0");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await drop(page, "other.dat");
  await asked;
  assert.match(await download(page, "route"), /^'sem \d+ 290 -240 \d+ 2 5 3\r$/m);
  await drop(page, "other.dat");
  await eventually(() => page.textContent("#title"), "other.dat");
  await idle(page);
  await page.waitForTimeout(300);
  await page.reload();
  await eventually(() => page.textContent("#title"), "other.dat");
  await page.click("#tools [data-command=open]");
  await page.click("[data-command=ownRoute]");
  await eventually(() => page.textContent("#title"), "demo/trasa.dat");
});

test("an edited old route downloads as the commands write it", async (t) => {
  zip("whole.zip", "demo");
  const page = await dropped(t, "whole.zip", "#at=750");
  await page.selectOption("#add", "limit");
  await page.fill("#details [name=speed_kmh]", "50");
  await page.keyboard.press("Enter");
  fs.mkdirSync(file("changed"));
  copyDemo("changed/demo");
  fs.writeFileSync(file("changed/demo/trasa.dat"), await download(page, "route"), "latin1");
  const lines = new Set(read("demo/trasa.dat").split("\r\n"));
  assert.match(read("changed/demo/trasa.dat").split("\r\n").filter((line) => !lines.has(line)).join(), /^'z_p \d+ 0 \d+ 50$/);
  await assertDownloads(page, "changed/demo");
});

test("a plan is edited beside its picture, with mistakes at their lines", async (t) => {
  fs.writeFileSync(file("line.toml"), PLAN.replace("900", "9OO"));
  const page = await dropped(t, "line.toml", "#at=500&size=320x200");
  assert.equal(await page.textContent("#plan-lines .error"), "5");
  assert.equal(await page.locator("text=No faults found.").count(), 0);
  await type(page, "9OO", "1200\nthings = [{ at_m = 230, kind = 'building', beside_m = 6, size_m = [20, 30, 30] }]");
  fs.writeFileSync(file("line.toml"), await download(page, "plan"), "latin1");
  assert.match(read("line.toml"), /^(.*\r\n){9}$/);
  await eventually(() => pixels(page), await rendered(page, "line.toml --at 500 --size 320x200"));
  const { width, height } = await page.locator("#view").boundingBox();
  await page.click("#view", { position: { x: 0.7 * width, y: 0.45 * height } });
  assert.equal(await page.textContent("#plan-lines .cursor"), "6");
  assert.equal(await page.textContent("#stretch-place"), "0.300 km – 1.500 km");
  await assertDownloads(page, "line.toml");

  await type(page, "'building',", "'building', texture = 'wall',");
  await type(page, /$/, "[textures]\nwall = 'dab.bmp'\n");
  assert.equal(await page.textContent("#plan-lines .error"), "11");
  await drop(page, "demo/dab.bmp");
  await eventually(() => page.locator("#plan-lines .error").count(), 0);
});

test("a map is imported as the command does it, once its stations are chosen", async (t) => {
  const node = (id, name) => `<node id="${id}" lat="${50 + id / 100}" lon="${20 + Math.floor(id / 3)}"><tag k="railway" v="station"/><tag k="name" v="${name}"/></node>`;
  const way = (id) => `<way id="${id}"><nd ref="${id}"/><nd ref="${id + 1}"/><tag k="railway" v="rail"/></way>`;
  fs.writeFileSync(file("map.osm"), `<osm>${["Łeba", "Hel", "Ełk", "Pisz"].map((name, index) => node(index + 1, name)).join("")}${way(1)}${way(3)}</osm>`);
  const page = await open(t, "demo.html");
  await drop(page, "map.osm");
  await page.getByLabel("First station").fill("leba");
  assert.equal(await page.locator("#import-stations option").count(), 4);
  await page.getByLabel("Last station").fill("Pisz");
  await page.keyboard.press("Enter");
  await eventually(async () => /no track leads/.test(await page.textContent("#import-problem")), true);
  await page.getByLabel("Last station").fill("Hel");
  await page.keyboard.press("Enter");
  await eventually(() => page.textContent("#title"), "Łeba – Hel");
  mechanik("import map.osm --from leba --to Hel -o imported");
  assert.equal(await download(page, "plan"), read("imported/line.toml"));
});

test("under `view`, edits in the page and saves on disk do not lose each other", async (t) => {
  fs.mkdirSync(file("viewed"));
  const save = (text) => fs.writeFileSync(file("viewed/line.toml"), text);
  save(PLAN);
  const page = await open(t, await serve(t, "viewed"));
  await page.click("[data-tab=text]");
  await type(page, "900", "1000");
  await eventually(() => length(page), 1544);
  save(PLAN.replace("700", "1400"));
  await eventually(() => length(page), 1789);
  save(PLAN.replace("900", "500"));
  await page.click("text=Take the saved file");
  await eventually(() => length(page), 1044);
  await page.click("#undo");
  await eventually(() => length(page), 1789);
  assert.deepEqual([fs.readdirSync(file("viewed")), read("viewed/line.toml")], [["line.toml"], PLAN.replace("900", "500")]);
});

test("a broken save stays in view, and the chosen thing stays chosen when lines shift", async (t) => {
  copyDemo("shifting");
  fs.rmSync(file("shifting/tor.bmp"));
  const [text, page] = [read("shifting/trasa.dat"), await open(t, `${await serve(t, "shifting")}#at=2380`)];
  await page.keyboard.press("Enter");
  const source = await page.inputValue("#details textarea");
  fs.writeFileSync(file("shifting/trasa.dat"), `'s 0 900 0 0 1 5\r\n\r\n${text}`, "latin1");
  const line = text.split("\r\n").indexOf(source) + 3;
  await eventually(async () => (await page.textContent("#details h3")).startsWith(`Line ${line}:`), true);
  fs.appendFileSync(file("shifting/trasa.dat"), "'s oops\r\n");
  await page.waitForSelector("#problem");
  await page.uncheck("#stand-ins input");
  await idle(page);
  assert.ok(await page.isVisible("#problem"));
});

test("the game's files come in batches, a phone shows a count, and a stretch has the lines of its file", async (t) => {
  zip("bare.zip", "demo/trasa.dat", "demo/tekstury.dat");
  const page = await dropped(t, "bare.zip");
  const guessed = async () => Number((await page.textContent("#stand-ins summary")).match(/\d+/));
  const before = await guessed();
  await page.click("#findings [data-command=assets]");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open-dialog .primary:visible")]);
  await chooser.setFiles(file("demo/tor.bmp"));
  await eventually(guessed, before - 1);
  await drop(page, "demo/peron.bmp");
  await eventually(guessed, before - 2);
  await page.setViewportSize({ width: 390, height: 720 });
  assert.match(await page.locator("#finding-badge:visible").textContent(), /^Warnings: \d+$/);
  await page.click(".levels .warning");
  assert.equal(await page.locator("#findings .item.warning").count(), 0);

  mechanik("convert demo --from 2km --until 3km -o part.html");
  const part = await open(t, "part.html#at=2380");
  await part.keyboard.press("Enter");
  const line = (await part.textContent("#details h3")).match(/\d+/);
  assert.equal(await part.textContent("#details code"), read("demo/trasa.dat").split("\r\n")[line - 1]);
});

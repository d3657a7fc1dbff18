// The site that `catalog` writes, opened from the disk.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { file, mechanik, open } = require("./support.js");

async function index(t, options) {
  fs.writeFileSync(file("a.toml"), 'name = "Żabia linia"\n[[line]]\nstation = "Łódź"\nlength_m = 300\n[[line]]\nstraight_m = 9000');
  fs.writeFileSync(file("b.dat"), "<i>Zakole</i>\n'z_p 9000 0 0 40");
  assert.equal(mechanik("catalog demo a.toml b.dat -o site").status, 0);
  return open(t, "site/index.html", { ready: "article", ...options });
}

const titles = (page) => page.locator("article:visible h2").allTextContents();

test("the index is sorted and searched", async (t) => {
  const page = await index(t);
  const [demo] = await titles(page);
  await page.click("[data-order=length]");
  assert.deepEqual(await titles(page), ["Żabia linia", demo, "<i>Zakole</i>"]);
  await page.click("[data-order=length]");
  assert.deepEqual(await titles(page), ["<i>Zakole</i>", demo, "Żabia linia"]);
  await page.fill("#search", "LODZ");
  assert.deepEqual(await titles(page), ["Żabia linia"]);
  await page.waitForFunction(() => [...document.querySelectorAll("article:not([hidden]) img")].every((it) => it.naturalWidth));
});

test("it speaks its reader's language, and leads to a page that can be driven", async (t) => {
  const page = await index(t, { locale: "pl-PL" });
  assert.match(await page.innerText("article"), /3 stacje[^]*do końca/);
  await page.click("text=Żabia linia");
  await page.waitForSelector("body[data-ready]");
  assert.match(await page.title(), /Żabia linia/);
  await page.click("#modes [data-command=drive]");
  assert.equal(await page.getAttribute("#modes [data-command=drive]", "aria-pressed"), "true");
  assert.deepEqual(page.requests.filter((url) => !/^(file|data):/.test(url)), []);
});

// The page in Polish, and a plan's own lines in it.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { file, mechanik, open } = require("./support.js");

const PLAN = `scenery = "none" # a private remark
[[line]]
straight_m = 1200
things = [
  { at_m = 200, kind = "building", beside_m = 12, size_m = [30, 10, 12] },
  { at_m = 700, kind = "part", file = "slab.dat" },
]`;
const PART = "// A slab\n#t 0 4 2000 390 0 2000 390 900 2900 390 900 2900 390 0 0 0 0 0 0 0 0 0 0 1 1 1 8 0 16 6\n";

function sharePlan(flags) {
  fs.mkdirSync(file("plan"), { recursive: true });
  fs.writeFileSync(file("plan/line.toml"), PLAN);
  fs.writeFileSync(file("plan/slab.dat"), PART);
  assert.equal(mechanik(`convert plan -o plan.html ${flags}`).status, 0);
}

test("a page that was made in English speaks its Polish reader's language", async (t) => {
  sharePlan("--lang en");
  const page = await open(t, "plan.html", { locale: "pl-PL" });
  assert.match(await page.textContent("#findings .item"), /uwaga\[could-be-level\] slab\.dat:2 · 0,700 km.*jest poziomy/);
  await page.click("#findings .item");
  assert.match(await page.textContent("#details"), /Wiersz 2 pliku slab\.dat: wielokąt.*#t 0 4 2000 390.*liczba wierzchołków/);
  await page.click("#modes [data-command=ride]");
  await page.waitForSelector("#events .item", { state: "attached" });
  assert.match(await page.textContent("#events"), /EN57 gotów do jazdy/);
  assert.match(await page.textContent("#signal"), /S1: stój/);
});

test("the address overrides the browser's language, and a stretch keeps its plan's lines", async (t) => {
  sharePlan("--lang pl --from 600");
  const page = await open(t, "plan.html#lang=en", { locale: "pl-PL" });
  assert.match(await page.textContent("#findings"), /note\[could-be-level\] slab\.dat:2 · 0\.700 km/);
  await page.click("[data-command=help]");
  await Promise.all([page.waitForEvent("load"), page.click("[data-command=language]")]);
  assert.equal(await page.textContent("[data-text=drive]"), "Prowadź");
});

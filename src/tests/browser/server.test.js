// The page, and a server of `view` that falters, stops or is followed by another.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { eventually, file, open, runFor, serve, startView } = require("./support.js");

const route = (metres) => `'s ${metres * 200} 900 0 0 1 0\n`;

test("a dropped poll is not a server that has stopped", async (t) => {
  fs.writeFileSync(file("polled.dat"), route(500));
  const page = await open(t, await serve(t, "polled.dat"));
  await page.evaluate(() => new MutationObserver(() => (window.said ||= document.querySelector("#problem-message").textContent)).observe(document.body, { subtree: true, childList: true }));
  await page.route(/after=/, (poll) => poll.abort(), { times: 1 });
  const dropped = page.waitForEvent("requestfailed", (request) => request.method() === "GET");
  fs.writeFileSync(file("polled.dat"), route(600));
  await dropped;
  fs.writeFileSync(file("polled.dat"), route(700));
  await eventually(() => page.getAttribute("#place", "max"), "700");
  assert.ok(!(await page.evaluate(() => window.said)));
});

test("an old tab calls a server with no route seldom, and follows the next one that has one", async (t) => {
  fs.writeFileSync(file("old.dat"), route(500));
  const first = await startView(t, "old.dat");
  const port = `--port ${new URL(first.address).port}`;
  const page = await open(t, first.address, { ownClock: true });
  await first.stop();
  const empty = await startView(t, port);
  const later = (read) => async () => {
    await runFor(page, 1000);
    return read();
  };
  const [startMs, before] = [await page.evaluate(() => Date.now()), page.requests.length];
  await eventually(later(() => page.isVisible("#problem:has-text('has stopped')")), true);
  // While the page's clock stands, it asks nothing more.
  await page.waitForTimeout(500);
  assert.ok(page.requests.length - before <= 2 + ((await page.evaluate(() => Date.now())) - startMs) / 1000);
  await empty.stop();
  fs.writeFileSync(file("old.dat"), route(900));
  await startView(t, `old.dat ${port}`);
  await eventually(later(() => page.getAttribute("#place", "max")), "900");
  assert.ok(await page.isHidden("#problem"));
});

test("a plan that begins with a typo shows it, and then the mended plan", async (t) => {
  fs.writeFileSync(file("typo.toml"), "[[line]]\nstraigt_m = 500\n");
  const page = await open(t, await serve(t, "typo.toml --at 300"), { ready: "#problem" });
  assert.match(await page.textContent("#findings"), /typo\.toml:2.*straigt_m/);
  fs.writeFileSync(file("typo.toml"), "[[line]]\nstraight_m = 500\n");
  await eventually(() => page.textContent("#km"), "0.300 km");
  assert.ok(await page.isHidden("#problem"));
});

// The page and the report on small screens, and in both languages.

const assert = require("node:assert/strict");
const { test } = require("node:test");

const { mechanik, open } = require("./support.js");

/** What sticks out of the window, is cut off, or lies on another control. */
function faults() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility({ visibilityProperty: true }));
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  const controls = shown("header button, #dock :is(button, select, input, output, small), #cab > *, #gauges > *, #ahead p");
  for (const [index, control] of controls.entries()) {
    const box = control.getBoundingClientRect();
    const overlaps = (other) => {
      if (control.contains(other)) return false;
      const { left, right, top, bottom } = other.getBoundingClientRect();
      return left + 1 < box.right && box.left + 1 < right && top + 1 < box.bottom && box.top + 1 < bottom;
    };
    const isCut = control.scrollWidth > control.clientWidth + 1 || box.right > innerWidth || box.bottom > innerHeight + 1;
    if (isCut || controls.slice(index + 1).some(overlaps)) found.push(control.outerHTML.slice(0, 80));
  }
  return found;
}

for (const [width, height, hasTouch] of [[360, 640, true], [568, 320, true], [740, 360, true], [620, 800, false], [900, 600, false], [1280, 720, false]]) {
  for (const locale of ["en-GB", "pl-PL"]) {
    test(`at ${width}x${height} in ${locale} nothing overlaps, and no mode moves the picture`, async (t) => {
      const page = await open(t, "demo.html#at=2380", { viewport: { width, height }, locale, hasTouch, isMobile: hasTouch });
      assert.equal(await page.textContent("[data-text=drive]"), locale === "pl-PL" ? "Prowadź" : "Drive");
      const stage = await page.locator("#stage").boundingBox();
      for (const mode of ["look", "ride", "drive"]) {
        await page.click(`#modes [data-command=${mode}]`);
        await page.waitForSelector("#cab", { state: mode === "look" ? "hidden" : "visible" });
        assert.deepEqual(await page.evaluate(faults), [], mode);
        assert.deepEqual(await page.locator("#stage").boundingBox(), stage);
      }
    });

    test(`at ${width}x${height} in ${locale} the cab says all, and leaves the picture free`, async (t) => {
      // An aspect of two parts, with a lower limit and a stop ahead.
      const page = await open(t, "demo.html#at=1900&mode=drive", { viewport: { width, height }, locale, hasTouch, isMobile: hasTouch });
      for (const id of ["signal", "stop", "lower-limit", "points"]) assert.ok(await page.isVisible(`#${id}`), id);
      assert.deepEqual(await page.evaluate(faults), []);
      const [stage, ahead] = [await page.locator("#stage").boundingBox(), await page.locator("#ahead").boundingBox()];
      assert.ok(ahead.y - stage.y > 0.6 * stage.height);
    });
  }
}

test("the report needs no sideways scrolling on a phone", async (t) => {
  mechanik("replay demo --report report.html");
  const page = await open(t, "demo.html", { viewport: { width: 360, height: 640 } });
  await page.goto(page.url().replace(/demo\.html.*/, "report.html"));
  const tooWide = (elements) => elements.filter((it) => it.getBoundingClientRect().right > innerWidth).length;
  assert.equal(await page.$$eval("body, table, svg, img", tooWide), 0);
  assert.equal(await page.locator("svg:visible").count(), 3);
});

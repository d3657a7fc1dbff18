// Starts the page.

import { App } from "page/app.js";
import { listenForFiles } from "page/choosing.js";
import { Core, Refusal } from "page/core.js";
import { embedded, one, setPressed, setText } from "page/dom.js";
import { Drive } from "page/drive.js";
import { fillHelp } from "page/help.js";
import { listen } from "page/input.js";
import { writeSetting } from "page/link.js";
import { followServer } from "page/live.js";
import { Look } from "page/look.js";
import { Opener } from "page/opening.js";
import { Ride } from "page/ride.js";
import { Crash } from "page/thread.js";
import { language, text, translatePage, wantedLanguage } from "page/texts.js";

const core = await start().catch((/** @type {unknown} */ error) => {
  one("#problem").hidden = false;
  setText("#problem-message", text("too-old"));
  throw error;
});
const app = new App(core);
const ride = new Ride(app);
const look = new Look(app, ride);
app.modes = { look, ride, drive: new Drive(app) };
const opener = new Opener(app, look, ride);

/** The page is filled in while a worker unpacks the module. */
async function start() {
  translatePage();
  const core = new Core();
  fillHelp();
  await core.start();
  return core;
}

/** @param {string} name */
function enter(name) {
  app.act(() => app.modeName === name || app.setMode(name));
}

/** @param {string} selector */
function showDialog(selector) {
  app.act(() => app.mode.halt());
  /** @type {HTMLDialogElement} */ (one(selector)).showModal();
}

/** @param {boolean} isForAssets */
function showOpening(isForAssets) {
  one("#open-route").hidden = isForAssets;
  one("[data-choose=assets-file]").classList.toggle("primary", isForAssets);
  showDialog("#open-dialog");
}

/** @param {unknown} error */
async function recover(error) {
  if (error instanceof Refusal) {
    // In a frame, the one thing that can be refused is the size that the address asks for.
    app.picture.fixSize(null);
    app.setProblem(error.problem);
    app.wake();
  } else if (error instanceof Crash || error instanceof RangeError) {
    await app.turns.take(() => Promise.all([opener.close(), core.start()]));
    app.setProblem({ message: text("crashed"), help: error.message });
  }
}

listen(app, look, {
  look: () => enter("look"),
  ride: () => enter("ride"),
  drive: () => enter("drive"),
  open: () => showOpening(false),
  assets: () => showOpening(true),
  download: () => {
    opener.workshop.plan.flush();
    showDialog("#download-dialog");
  },
  newPlan: () => {
    /** @type {HTMLDialogElement} */ (one("#open-dialog")).close();
    if (opener.mayLeave()) void opener.openNewPlan();
  },
  ownRoute: () => {
    /** @type {HTMLDialogElement} */ (one("#open-dialog")).close();
    opener.backToOwn();
  },
  findings: () => {
    app.panel.showTab("findings");
    one("#tabs").scrollIntoView({ behavior: "smooth" });
  },
  help: () => showDialog("#help-dialog"),
  dismiss: () => app.hideCard(one("#problem").hidden ? "#verdict" : "#problem"),
  language: () => {
    writeSetting("lang", language === "pl" ? "en" : "pl");
    location.reload();
  },
  sound: () => setPressed("[data-command=sound]", (app.sound.isOn = !app.sound.isOn)),
  panel: () => setPressed("[data-command=panel]", !document.body.classList.toggle("no-panel")),
});
listenForFiles(opener);
/** @type {HTMLInputElement} */
const standIns = one("#stand-ins input");
standIns.onchange = () => opener.setStandIns(standIns.checked);
/** @type {HTMLSelectElement} */
const codePage = one("#code-page select");
codePage.onchange = () => opener.setEncoding(codePage.value || null);
addEventListener("error", (event) => recover(event.error));
addEventListener("unhandledrejection", (event) => recover(event.reason));
addEventListener("hashchange", ({ newURL }) => {
  // The page may write its own place there, between the change of address and this turn.
  const restore = () => history.replaceState(null, "", newURL);
  restore();
  if (wantedLanguage() !== language) return location.reload();
  if (app.route) app.setProblem(null);
  app.act(() => {
    restore();
    return opener.followLink();
  });
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) app.act(() => app.mode.halt());
  app.jumped();
});

one("#view").focus();
await opener.restore().catch(recover);
if (document.body.hasAttribute("data-served")) void followServer(opener);
else if (document.querySelector("#route-data")) void opener.openBundle(await embedded("route-data").blob());
else if (!opener.isOpen) await app.turns.take(() => opener.close());

// The dialog with every key and gesture, and the licences.

import { all, embeddedBytes, make, one } from "page/dom.js";
import { pieces, unpack } from "page/lzma.js";
import { isTouch, text } from "page/texts.js";

/** @type {[heading: string | null, rows: Record<string, string>][]} The keys for each text. */
const KEYS = [
  [null, { "keys-modes": "1 2 3", "open-route": "O" }],
  ["look", {
    "keys-move": "↑ ↓", "keys-turn": "← →", "keys-rise": "E Q C", "keys-ends": "Home End", "keys-jump": "N T F",
    markers: "M", "keys-pick": "Enter",
  }],
  ["ride", { pause: "P", "keys-skip": "← →", rate: "↑ ↓", "take-over": "T" }],
  ["drive", {
    "keys-faster": "↑ ↓", "keys-brake": "← →", "keys-emergency": "Backspace", acknowledge: text("space"), horn: "H",
    pause: "P", "again-here": "R", end: "X", "keys-cheats": "F9 F10",
  }],
];

/** @type {[heading: string, rows: Record<string, string>][]} What to touch for each text. */
const GESTURES = [
  ["look", {
    "touch-move": `${text("forward")}, ${text("back")}`, "touch-place": text("touch-diagram"), "keys-turn": text("touch-drag"),
    "touch-pick": text("touch-tap"),
  }],
  ["ride", { "touch-scrub": text("touch-slider"), "touch-take-over": text("take-over") }],
  ["drive", {
    "keys-faster": `${text("power")} + −`, "keys-brake": `${text("brake")} + −`, "keys-emergency": text("touch-hold", { button: `${text("brake")} +` }),
    "touch-acknowledge": text("acknowledge"),
  }],
];

function fillGestures() {
  const list = one("#gestures");
  for (const [heading, rows] of GESTURES) {
    list.append(make("h3", "", text(heading)));
    for (const [name, gesture] of Object.entries(rows)) list.append(make("b", "", gesture), make("span", "", text(name)));
  }
  // Drive comes last, and its buttons that have only a picture follow.
  for (const button of all("#drive .icons button")) list.append(make("b", "", button.children[0].cloneNode(true)), make("span", "", button.title));
}

export function fillHelp() {
  if (isTouch) fillGestures();
  one("#keyboard").toggleAttribute("open", !isTouch);
  for (const [heading, rows] of KEYS) {
    if (heading) one("#keys").append(make("h3", "", text(heading)));
    for (const [name, keys] of Object.entries(rows)) {
      const caps = keys.split(" ").map((key) => make("kbd", "", key));
      one("#keys").append(make("span", "", ...caps), make("span", "", text(name)));
    }
  }
  const showLicences = () => {
    one("#licences pre").textContent = new TextDecoder().decode(unpack(pieces(embeddedBytes("licence-data"))[0]));
  };
  one("#licences").addEventListener("toggle", showLicences, { once: true });
}

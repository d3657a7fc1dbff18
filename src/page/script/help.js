// The dialog with every key and the licences.

import { embedded, make, one } from "page/dom.js";
import { text } from "page/texts.js";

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

export function fillHelp() {
  for (const [heading, rows] of KEYS) {
    if (heading) one("#keys").append(make("h3", "", text(heading)));
    for (const [name, keys] of Object.entries(rows)) {
      const caps = keys.split(" ").map((key) => make("kbd", "", key));
      one("#keys").append(make("span", "", ...caps), make("span", "", text(name)));
    }
  }
  const showLicences = async () => {
    one("#licences pre").textContent = await embedded("licence-data", "gzip").text();
  };
  one("#licences").addEventListener("toggle", showLicences, { once: true });
}

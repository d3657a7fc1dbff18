// The forms that change a record of an old route.

import { make } from "page/dom.js";
import { text } from "page/texts.js";

/** @import { Workshop } from "page/workshop.js" */
/** @import { Details, Document, Line, Setting } from "page/replies.js" */

/** Right, up and ahead. They stay as they were typed, for the next move. */
const moveM = [0, 0, 5];

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return Object.assign(make("button", className, label), { type: "button", onclick });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  return make("label", "", make("span", "", label), control);
}

/**
 * @param {number} value
 * @param {(value: number) => void} set
 */
function numberField(value, set) {
  const input = Object.assign(make("input", ""), { type: "number", step: "any", required: true, valueAsNumber: value });
  input.onchange = () => input.reportValidity() && set(input.valueAsNumber);
  return input;
}

/**
 * @param {Setting} setting
 * @param {(value: number) => void} set
 */
function control({ field, value, choices }, set) {
  if (!choices.length) return Object.assign(numberField(value, set), { name: field });
  const list = make("select", "", ...choices.map(([own, name]) => new Option(name, String(own), false, own === value)));
  return Object.assign(list, { name: field, onchange: () => set(Number(list.value)) });
}

/**
 * A line as text to type over, or none if the file may not be edited.
 * @param {Workshop} workshop
 * @param {{ document: Document, line: number, column?: number, rule?: string }} place
 */
export async function lineForm(workshop, place) {
  /** @type {Line | null} */
  const line = (await workshop.app.core.workshop("line", place)).reply;
  if (!line) return null;
  const area = Object.assign(make("textarea", ""), { value: line.text, spellcheck: false, ariaLabel: text("line-text") });
  area.rows = Math.min(Math.ceil((line.text.length + 8) / 42), 6);
  const apply = () => workshop.ask("setLine", { document: place.document, line: place.line, text: area.value.replaceAll("\n", " ") });
  area.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    apply();
  };
  const row = make("div", "row", button(text("apply"), apply));
  if (line.is_fix_safe !== null) row.prepend(button(text(line.is_fix_safe ? "fix" : "fix-guess"), () => workshop.ask("fix", place), "primary"));
  return { form: make("div", "form", area, row), atM: line.at_m };
}

/**
 * @param {Workshop} workshop
 * @param {Details} details
 */
export function recordForm(workshop, { record, settings, station, can_move, part_count }) {
  const amend = (/** @type {string} */ name, fields = {}) => workshop.ask("amend", { amendment: { do: name, record, ...fields } });
  const form = make("div", "form");
  if (station !== null) {
    const input = Object.assign(make("input", ""), { name: "station", value: station, maxLength: 60 });
    input.onchange = () => amend("rename", { name: input.value });
    form.append(labelled(text("station-name"), input));
  }
  for (const setting of settings) form.append(labelled(setting.label, control(setting, (value) => amend("set", { field: setting.field, value }))));
  const actions = make("div", "row", button(text("delete"), () => amend("delete")));
  if (can_move) {
    const axes = [text("move-right"), text("move-up"), text("move-ahead")];
    form.append(make("div", "axes", ...axes.map((label, axis) => labelled(label, numberField(moveM[axis], (value) => (moveM[axis] = value))))));
    actions.prepend(button(text("move"), () => amend("move", { by_m: moveM })), button(text("copy"), () => amend("copy", { by_m: moveM })));
  }
  form.append(actions);
  if (part_count > 1) form.append(make("small", "faint", text("part-count", { count: part_count })));
  return form;
}

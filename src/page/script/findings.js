// The list of findings: the gravest first, with a switch for each level.

import { all, centre, make, one, setText } from "page/dom.js";
import { button } from "page/editing.js";
import { km, text } from "page/texts.js";

/** @import { ListedFinding as Finding, Findings } from "page/replies.js" */
/** @typedef {{ goTo(finding: Finding): void, fixAll: (() => void) | null }} Actions */

const LEVELS = ["error", "warning", "note"];

export class FindingList {
  /** @type {Findings | null} */
  findings = null;
  /** @type {Set<string>} */
  #hiddenLevels = new Set();
  /** @type {Map<Finding, HTMLElement>} */
  #items = new Map();

  /** Those that are listed now. */
  get shown() {
    return this.findings?.list.filter((finding) => !this.#hiddenLevels.has(finding.severity)) ?? [];
  }

  /**
   * @param {Findings | null} findings None where the route could not be checked.
   * @param {Actions} actions
   */
  show(findings, actions) {
    this.findings = findings;
    const counts = findings?.counts ?? [0, 0, 0];
    const total = counts[0] + counts[1] + counts[2];
    setText("#finding-count", total ? String(total) : "");
    const worst = counts.findIndex(Boolean);
    const names = [text("errors", { count: counts[0] }), text("warnings", { count: counts[1] }), text("notes", { count: counts[2] })];
    Object.assign(one("#finding-badge"), { hidden: !total, className: LEVELS[worst] ?? "", textContent: names[worst] ?? "" });

    const levels = LEVELS.flatMap((level, index) => {
      const toggle = button(names[index], () => {
        if (!this.#hiddenLevels.delete(level)) this.#hiddenLevels.add(level);
        this.show(findings, actions);
      }, level);
      return counts[index] ? [Object.assign(toggle, { ariaPressed: String(!this.#hiddenLevels.has(level)) })] : [];
    });
    const tools = make("div", "row");
    if (actions.fixAll && findings?.list.some((finding) => finding.is_fixable)) tools.append(button(text("fix-all"), actions.fixAll, "primary"));
    if (findings?.lacks_files) tools.appendChild(make("button", "", `${text("game-files")}…`)).dataset.command = "assets";
    const heading = total ? make("div", "row levels", ...levels) : make("p", "faint", text(findings ? "no-findings" : "not-checked"));

    const sorted = this.shown.sort((a, b) => LEVELS.indexOf(a.severity) - LEVELS.indexOf(b.severity));
    this.#items = new Map(sorted.map((finding) => {
      const { severity, level, rule, file, line, at_m, message, help } = finding;
      const place = `${file}:${line}${at_m === null ? "" : ` · ${km(at_m)}`}`;
      const title = make("small", "", make("b", "", `${level}[${rule}]`), " ", place);
      const item = make("button", `item ${severity}`, title, make("span", "", message), make("small", "", help ?? ""));
      return [finding, Object.assign(item, { onclick: () => actions.goTo(finding) })];
    }));
    const omitted = total - (findings?.list.length ?? 0);
    const more = omitted ? [make("p", "faint", text("omitted", { count: omitted }))] : [];
    one("#findings").replaceChildren(heading, tools, ...this.#items.values(), ...more);
  }

  /**
   * @param {Finding} finding
   * @param {HTMLElement | undefined} form It takes the place of the line as plain text.
   */
  mark(finding, form) {
    for (const old of all("#findings > :is(.form, code)")) old.remove();
    this.#items.forEach((item, own) => item.toggleAttribute("aria-current", own === finding));
    const item = this.#items.get(finding);
    if (form || finding.source) item?.after(form ?? make("code", "", finding.source ?? ""));
    if (item) centre(item);
  }
}

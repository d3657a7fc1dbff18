// The lists beside the picture: findings, events and the chosen record's source.

import { all, make, one, setText } from "page/dom.js";
import { clock, km, text } from "page/texts.js";

/** @import { Details, ListedFinding as Finding, Findings, Route, RunEvent } from "page/replies.js" */

/** An event list that the user has just scrolled is left where it is. */
const SCROLL_PAUSE_MS = 4000;

export class Panel {
  /** @type {Findings | null} */
  findings = null;
  #events = one("#events");
  /** @type {HTMLElement | null} */
  #currentEvent = null;
  #scrolledAtMs = -Infinity;

  constructor() {
    for (const tab of all("[data-tab]")) tab.onclick = () => this.showTab(tab.dataset.tab ?? "");
    for (const type of ["wheel", "touchmove", "pointerdown"]) {
      this.#events.addEventListener(type, () => (this.#scrolledAtMs = performance.now()), { passive: true });
    }
    this.showDetails(null);
  }

  /** @param {string} name */
  showTab(name) {
    for (const tab of all("[data-tab]")) {
      tab.setAttribute("aria-pressed", String(tab.dataset.tab === name));
      one(`#${tab.dataset.tab}`).hidden = tab.dataset.tab !== name;
    }
  }

  /**
   * @param {Findings} findings
   * @param {(finding: Finding) => void} goTo
   */
  showFindings(findings, goTo) {
    this.findings = findings;
    const [errors, warnings, notes] = findings.counts;
    const total = errors + warnings + notes;
    setText("#finding-count", total ? String(total) : "");
    /** @type {HTMLElement[]} */
    const parts = [make("p", "faint", total ? text("counts", { errors, warnings, notes }) : text("no-findings"))];
    if (findings.lacks_files) {
      const button = make("button", "", `${text("game-files")}…`);
      button.dataset.command = "open";
      parts.push(make("div", "row", button));
    }
    for (const finding of findings.list) {
      const { severity, level, rule, file, line, at_m, message, help } = finding;
      const place = `${file}:${line}${at_m === null ? "" : ` · ${km(at_m)}`}`;
      const heading = make("small", "", make("b", "", `${level}[${rule}]`), " ", place);
      const item = make("button", `item ${severity}`, heading, make("span", "", message), make("small", "", help ?? ""));
      item.onclick = () => goTo(finding);
      parts.push(item);
    }
    if (total > findings.list.length) parts.push(make("p", "faint", text("omitted", { count: total - findings.list.length })));
    one("#findings").replaceChildren(...parts);
  }

  /**
   * The switch is shown where there is something to turn off, or on again.
   * @param {Route["stand_ins"]} kinds
   * @param {boolean} isOn
   */
  showStandIns(kinds, isOn) {
    one("#stand-ins").hidden = isOn && !kinds.length;
    /** @type {HTMLInputElement} */ (one("#stand-ins input")).checked = isOn;
    one("#stand-ins details").hidden = !kinds.length;
    setText("#stand-ins summary", text("guessed", { count: kinds.flatMap(([, files]) => files).length }));
    const rows = kinds.flatMap(([kind, files]) => [make("dt", "", kind), make("dd", "", files.join(", "))]);
    one("#stand-ins dl").replaceChildren(...rows);
  }

  /**
   * The list is shown where letters depend on it.
   * @param {string | null} guessed
   * @param {string | null} chosen
   */
  showCodePage(guessed, chosen) {
    one("#code-page").hidden = !guessed && !chosen;
    setText("#code-page option", guessed ? text("code-page-guessed", { encoding: guessed }) : text("code-page-unnamed"));
    /** @type {HTMLSelectElement} */ (one("#code-page select")).value = chosen ?? "";
  }

  /** @param {Finding} finding */
  markFinding(finding) {
    const index = this.findings?.list.indexOf(finding);
    all("#findings .item").forEach((item, at) => {
      item.toggleAttribute("aria-current", at === index);
      if (at === index) centre(item);
    });
  }

  /** @param {Details | null} details */
  showDetails(details) {
    if (!details) return one("#details").replaceChildren(make("p", "faint", text("no-details")));
    const rows = details.fields.map((cells) => make("tr", "", ...cells.map((cell) => make("td", "", cell))));
    const title = make("h3", "", text("record-title", { line: details.line, noun: details.noun, at: km(details.at_m) }));
    one("#details").replaceChildren(title, make("code", "", details.source), make("table", "", ...rows));
  }

  /** How many events are listed. */
  eventCount = 0;

  clearEvents() {
    this.#events.replaceChildren();
    this.eventCount = 0;
  }

  /**
   * @param {RunEvent[]} events
   * @param {((event: RunEvent) => void) | null} goTo
   */
  addEvents(events, goTo) {
    for (const event of events) {
      const [time, place] = [clock(event.time_s), km(event.at_m)].map((words) => make("small", "", words));
      const item = make("button", `item ${event.weight}`, time, place, make("span", "", event.text));
      item.disabled = !goTo;
      // One stop for Tab; the arrow keys move within the list.
      item.tabIndex = this.eventCount++ ? -1 : 0;
      item.onclick = () => goTo?.(event);
      this.#events.append(item);
    }
  }

  /** @param {number} count How many events have happened. */
  followEvents(count) {
    const item = /** @type {HTMLElement | null} */ (this.#events.children.item(count - 1));
    if (item === this.#currentEvent) return;
    this.#currentEvent?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "true");
    this.#currentEvent = item;
    if (item && performance.now() - this.#scrolledAtMs > SCROLL_PAUSE_MS) centre(item);
  }
}

/**
 * Scrolls only the item's own list. `scrollIntoView` would move the whole page on a phone.
 * @param {HTMLElement} item
 */
function centre(item) {
  item.parentElement?.scrollTo({ top: item.offsetTop - (item.parentElement.clientHeight - item.offsetHeight) / 2 });
}

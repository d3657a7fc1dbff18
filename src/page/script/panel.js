// The lists beside the picture: findings, events and the chosen record's source.

import { all, centre, make, one, setText } from "page/dom.js";
import { FindingList } from "page/findings.js";
import { clock, km, text } from "page/texts.js";

/** @import { Details, Route, RunEvent } from "page/replies.js" */

/** An event list that the user has just scrolled is left where it is. */
const SCROLL_PAUSE_MS = 4000;

export class Panel {
  list = new FindingList();
  /** Called once another tab is shown. */
  onTab = () => {};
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
    one("#panel").dataset.shown = name;
    this.onTab();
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

  /**
   * @param {Details | null} details
   * @param {HTMLElement[]} forms
   */
  showDetails(details, forms = []) {
    if (!details) return one("#details").replaceChildren(make("p", "faint", text("no-details")));
    const rows = details.fields.map((cells) => make("tr", "", ...cells.map((cell) => make("td", "", cell))));
    const title = make("h3", "", text("record-title", { line: details.line, noun: details.noun, at: km(details.at_m) }));
    one("#details").replaceChildren(title, ...forms, make("table", "", ...rows));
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

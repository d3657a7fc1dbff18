// The plan's text beside the picture, with findings at their lines.

import { make, one, setText } from "page/dom.js";
import { km } from "page/texts.js";

/** @import { Workshop } from "page/workshop.js" */
/** @import { ListedFinding as Finding, PlanText } from "page/replies.js" */

/** The plan is built again once the typing has paused this long. */
const PAUSE_MS = 120;
/** As in the style sheet. */
const LINE_PX = 18;
const STRETCH_HEADING = /^[ \t]*\[\[[ \t]*line[ \t]*\]\]/gm;

export class PlanEditor {
  /** @type {HTMLTextAreaElement} */
  #area = one("#plan-text");
  /** @type {PlanText | null} */
  #plan = null;
  /** @type {Finding[]} */
  #findings = [];
  /** @type {number[] | undefined} Where the cursor's stretch begins and ends. */
  #stretchM;
  #timer = 0;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    this.#area.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), PAUSE_MS);
      this.#mark();
    };
    this.#area.onscroll = this.#area.onselect = this.#area.onkeyup = this.#area.onclick = () => this.#mark();
    new ResizeObserver(() => this.#mark()).observe(this.#area);
    one("#show-stretch").onclick = () => workshop.app.act(async () => {
      await workshop.app.setMode("look");
      await workshop.look.goTo(this.#stretchM?.[0] ?? 0);
    });
  }

  get name() {
    return this.#plan?.name ?? "";
  }

  /** Makes an edit of what has been typed. */
  flush() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    // A text area has only one kind of line end.
    const text = this.#plan?.text.includes("\r\n") ? this.#area.value.replaceAll("\n", "\r\n") : this.#area.value;
    void this.workshop.opener.edit(() => new Map([["plan", new TextEncoder().encode(text)]]), true);
  }

  /**
   * @param {PlanText | null} plan
   * @param {Finding[]} findings
   * @param {boolean} isTyped Whether it comes of what the area has had since.
   */
  show(plan, findings, isTyped) {
    this.#plan = plan;
    this.#findings = findings.filter((finding) => finding.file === plan?.name);
    const [old, text] = [this.#area.value, plan?.text.replace(/\r\n?/g, "\n") ?? ""];
    if (!isTyped && !this.#timer && old !== text) {
      let same = 0;
      while (same < text.length && old[same] === text[same]) same++;
      const { scrollTop } = this.#area;
      Object.assign(this.#area, { value: text, selectionStart: same, selectionEnd: same, scrollTop });
    }
    const rows = this.#findings.slice(0, 20).map((finding) => {
      const words = make("span", "", make("b", "", `${finding.line} `), finding.message);
      const item = make("button", `item ${finding.severity}`, words, make("small", "", finding.help ?? ""));
      item.onclick = () => setTimeout(() => this.select(finding.line, true));
      return item;
    });
    one("#plan-findings").replaceChildren(...rows);
    this.#mark();
  }

  /**
   * @param {number} line
   * @param {boolean} takesKeys
   */
  select(line, takesKeys) {
    const lines = this.#area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.workshop.app.panel.showTab("text");
    this.#area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    if (takesKeys) this.#area.focus();
    this.#area.scrollTo(0, line * LINE_PX - this.#area.clientHeight / 2);
    this.#mark();
  }

  /** Draws the numbers and the bands of the lines that are in view, and the cursor's stretch on the diagram. */
  #mark() {
    const { value, selectionStart, scrollTop, clientHeight } = this.#area;
    const lineEnd = value.indexOf("\n", selectionStart);
    const before = value.slice(0, lineEnd < 0 ? value.length : lineEnd);
    const [cursor, count] = [before, value].map((text) => text.split("\n").length);
    const first = Math.floor(scrollTop / LINE_PX) + 1;
    const rows = [];
    for (let line = first; line <= Math.min(count, first + clientHeight / LINE_PX + 1); line++) {
      const severity = this.#findings.find((finding) => finding.line === line)?.severity ?? "";
      rows.push(make("div", `${severity} ${line === cursor ? "cursor" : ""}`, make("span", "", String(line))));
    }
    one("#plan-lines").replaceChildren(...rows);
    one("#plan-lines").style.top = `${(first - 1) * LINE_PX - scrollTop}px`;

    const { route } = this.workshop.app;
    this.#stretchM = route ? this.#plan?.stretches_m[(before.match(STRETCH_HEADING)?.length ?? 0) - 1] : undefined;
    const [from, to] = (this.#stretchM ?? [0, 0]).map((atM) => Math.min((100 * atM) / (route?.length_m ?? 1), 100));
    Object.assign(one("#stretch i").style, { left: `${from}%`, width: `${to - from}%` });
    one("#stretch").hidden = !this.#stretchM || !clientHeight;
    one("#show-stretch").toggleAttribute("disabled", !this.#stretchM);
    setText("#stretch-place", this.#stretchM?.map(km).join(" – ") ?? "");
  }
}

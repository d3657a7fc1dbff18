// Editing: joins the forms, the plan's text and the lists to the core.

import { all, make, one } from "page/dom.js";
import { listenForDownloads } from "page/downloads.js";
import { lineForm, recordForm } from "page/editing.js";
import { PlanEditor } from "page/plan.js";
import { km, text } from "page/texts.js";

/** @import { App } from "page/app.js" */
/** @import { Look } from "page/look.js" */
/** @import { Opener } from "page/opening.js" */
/** @import { Details, Document, Edited, ListedFinding as Finding, Opened, Row } from "page/replies.js" */

export class Workshop {
  /** @type {Document[]} Those that may be edited. */
  documents = [];

  /**
   * @param {App} app
   * @param {Look} look
   * @param {Opener} opener
   */
  constructor(app, look, opener) {
    this.app = app;
    this.look = look;
    this.opener = opener;
    this.plan = new PlanEditor(this);
    listenForDownloads(this);
    app.panel.onTab = () => void app.turns.take(() => this.#fillList());
    one("#undo").onclick = () => this.#step(false);
    one("#redo").onclick = () => this.#step(true);
    /** @type {HTMLSelectElement} */
    const adding = one("#add");
    adding.onchange = () => {
      const thing = adding.value;
      app.act(async () => {
        await app.setMode("look");
        this.ask("amend", { amendment: { do: "add", thing, at_m: app.state.at_m } });
      });
      adding.value = "";
      app.panel.showTab("details");
    };
    document.addEventListener("keydown", (event) => {
      const [target, key] = [/** @type {Element} */ (event.target), event.key.toLowerCase()];
      const isField = target.matches("textarea, .form :is(input, select)");
      // Letters that are typed are no commands.
      if (isField) event.stopPropagation();
      if (isField && key === "escape") one("#view").focus({ preventScroll: true });
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      if ((isField && target.id !== "plan-text") || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#step(key === "y" || event.shiftKey);
    });
    addEventListener("beforeunload", (event) => {
      if (opener.work.isUnsaved && !opener.store.isKeeping) event.preventDefault();
    });
  }

  /** @param {boolean} isRedo */
  #step(isRedo) {
    this.plan.flush();
    void this.opener.edit(() => (isRedo ? this.opener.work.redo() : this.opener.work.undo()));
  }

  /**
   * Has the core make an edit, and takes its new texts.
   * @param {string} name
   * @param {object} [fields]
   */
  ask(name, fields) {
    void this.opener.edit(async () => {
      const { reply, bytes } = await this.app.core.workshop(name, fields);
      const { lengths } = /** @type {Edited} */ (reply);
      let end = 0;
      return new Map(lengths.map(([document, length]) => [document, bytes.subarray(end, (end += length))]));
    });
  }

  /**
   * @param {Partial<Opened>} opened
   * @param {boolean} isTyped
   */
  async show({ documents = [], plan = null, findings = null, route = null }, isTyped = false) {
    const { app } = this;
    this.documents = documents;
    const isEditable = route !== null && documents.includes("route");
    app.panel.list.show(findings, { goTo: (finding) => void app.turns.take(() => this.#visit(finding)), fixAll: isEditable ? () => this.ask("fixAll") : null });
    this.plan.show(plan, findings?.list ?? [], isTyped);
    one("#add").hidden = !isEditable;
    one("[data-tab=text]").hidden = !plan;
    if (!plan && !one("#text").hidden) app.panel.showTab("findings");
    for (const button of all("[data-download]")) {
      const format = /** @type {Document} */ (button.dataset.download);
      const isList = format === "textures" || format === "sounds";
      button.hidden = isList ? !this.opener.work.edits.has(format) : "built" in button.dataset ? !route : !documents.includes(format);
    }
    this.showHistory();
    await this.#fillList();
  }

  showHistory() {
    const { work } = this.opener;
    one("#undo").toggleAttribute("disabled", !work.canUndo);
    one("#redo").toggleAttribute("disabled", !work.canRedo);
    one("[data-command=download]").toggleAttribute("disabled", !this.app.route && !this.documents.length);
    one("[data-command=download]").classList.toggle("primary", work.isUnsaved);
  }

  /**
   * What goes between a record's title and its fields.
   * @param {Details} details
   */
  async formsFor(details) {
    const isEditable = this.documents.includes("route") && details.own_line !== null;
    const line = isEditable && (await lineForm(this, { document: "route", line: details.own_line ?? 0 }));
    return line ? [recordForm(this, details), line.form] : [make("code", "", details.source)];
  }

  /** @param {Details} details Of the thing that was clicked. */
  reveal({ own_line }) {
    if (this.documents.includes("plan") && own_line !== null) this.plan.select(own_line, false);
    else this.app.panel.showTab("details");
  }

  /** @param {Finding} finding */
  async #visit(finding) {
    const { app } = this;
    if (app.route && app.modeName !== "look") await app.setMode("look");
    if (app.route) await this.look.showFinding(finding);
    else await this.markFinding(finding);
    if (finding.file === this.plan.name) setTimeout(() => this.plan.select(finding.line, true));
  }

  /**
   * Shows its line. Returns where the records round that line are.
   * @param {Finding} finding
   */
  async markFinding(finding) {
    const { document, line, column, rule, source } = finding;
    const editor = source !== null && this.documents.includes(document) ? await lineForm(this, { document, line, column, rule }) : null;
    this.app.panel.list.mark(finding, editor?.form);
    return editor?.atM ?? null;
  }

  /** The sequence and the changes are worked out only while they are looked at. */
  async #fillList() {
    const { app } = this;
    const name = ["sequence", "changes"].find((it) => !one(`#${it}`).hidden);
    if (!name) return;
    /** @type {Row[]} */
    const rows = app.route ? (await app.core.workshop(name)).reply : [];
    const items = rows.map(({ at_m, text: words, kind }, index) => {
      const item = make("button", `item ${kind}`, make("small", "", at_m === null ? "" : km(at_m)), make("span", "", words));
      item.tabIndex = index ? -1 : 0;
      item.onclick = () => app.act(async () => {
        if (app.modeName !== "look") await app.setMode("look");
        if (at_m !== null) await this.look.standBefore(at_m);
      });
      return item;
    });
    const list = document.createDocumentFragment();
    items.forEach((item) => list.append(item));
    one(`#${name}`).replaceChildren(items.length ? list : make("p", "faint", text(name === "changes" ? "no-changes" : "no-sequence")));
  }
}

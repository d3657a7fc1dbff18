// Opening a route: giving the core the files that it asks for, and showing what comes of it.

import { Refusal } from "page/core.js";
import { all, one, setText } from "page/dom.js";
import { looseFiles } from "page/files.js";
import { importLine } from "page/importing.js";
import { readLink, writeSetting } from "page/link.js";
import { Store } from "page/store.js";
import { text } from "page/texts.js";
import { Work } from "page/work.js";
import { Workshop } from "page/workshop.js";

/** @import { App } from "page/app.js" */
/** @import { Imported, Opened, Route } from "page/replies.js" */
/** @import { Source } from "page/files.js" */
/** @import { Look } from "page/look.js" */
/** @import { Ride } from "page/ride.js" */
/** @import { Answer } from "page/thread.js" */
/** @import { Texts } from "page/work.js" */
/** @typedef {{ source: Source, isBundle?: boolean, name?: string }} Choice */
/** @typedef {"new" | "files" | "edit" | "typing"} Cause What has changed since the last opening. */

/** Keeps the game's files apart from a route's of the same name. */
const ASSETS = "game files";
const BUNDLE = "route.zip";

export class Opener {
  /** @type {Choice | null} What is being worked on, which may be broken. */
  #latest = null;
  /** @type {Choice | null} The last state of it that gave a picture. */
  #good = null;
  /** @type {Choice | null} The page's own route, even while another is open. */
  #bundle = null;
  /** @type {Source[]} The later ones are searched first. */
  #assets = [];
  /** @type {Map<string, Blob>} The files that the core has been told of. */
  #declared = new Map();
  /** @type {Set<string>} Those that it has asked for. */
  #read = new Set();
  #hasStandIns = readLink().hasStandIns;
  #encoding = readLink().encoding;
  store = new Store();

  /**
   * @param {App} app
   * @param {Look} look
   * @param {Ride} ride
   */
  constructor(app, look, ride) {
    this.app = app;
    this.look = look;
    this.ride = ride;
    this.work = new Work(app.core);
    this.workshop = look.workshop = new Workshop(app, look, this);
  }

  get isOpen() {
    return this.#latest !== null;
  }

  /** Whether a drop is more likely the game's files than another route. */
  get wantsAssets() {
    return Boolean(this.app.route && !this.#assets.length && this.app.panel.list.findings?.lacks_files);
  }

  /** Asks, if there are edits that no download has. */
  mayLeave() {
    this.workshop.plan.flush();
    if (this.work.isUnsaved) return confirm(text("leave-edits"));
    return !this.app.state.has_unsaved_drive || confirm(text("leave-drive"));
  }

  /** Goes on with what was open before a reload. */
  restore() {
    return this.whenIdle(async () => {
      const { own, assets = [], ...kept } = await this.store.restore();
      this.#assets = assets;
      if (own) await this.#open(own, "new", new Work(this.app.core, { isUnsaved: kept.isUnsaved }), false);
      this.work = new Work(this.app.core, kept);
      if (own && this.work.edits.size) await this.#open(own, "edit");
    });
  }

  /**
   * The route that the command packed. A route that the user has opened since is not replaced.
   * @param {Blob} zip
   */
  openBundle(zip) {
    const bundle = { source: { top: BUNDLE, files: new Map([[BUNDLE, zip]]) }, isBundle: true };
    return this.whenIdle(async () => {
      this.#bundle = bundle;
      this.#offerOwn();
      const { work } = this;
      if (this.#latest && !this.#latest.isBundle) return;
      if (this.#latest) return this.#open(bundle, "files");
      // First as it is, which is what the changes are counted from.
      await this.#open(bundle, "new", new Work(this.app.core), false);
      this.work = work;
      if (work.edits.size) await this.#open(bundle, "edit");
    });
  }

  backToOwn() {
    const bundle = this.#bundle;
    if (bundle && this.mayLeave()) void this.whenIdle(() => this.#open(bundle, "new", new Work(this.app.core)));
  }

  #offerOwn() {
    one("[data-command=ownRoute]").hidden = !this.#bundle || !this.#latest || Boolean(this.#latest.isBundle);
  }

  /**
   * @param {Source} source
   * @param {string} [name]
   */
  openRoute(source, name, isUnsaved = false) {
    return this.whenIdle(() => {
      // A code page was chosen for the route before.
      if (this.#latest) writeSetting("encoding", (this.#encoding = null));
      return this.#open({ source, name }, "new", new Work(this.app.core, { isUnsaved }));
    });
  }

  /** @param {Uint8Array} [plan] None for the one to start from. */
  async openNewPlan(plan) {
    const file = new Blob([/** @type {BlobPart} */ (plan ?? (await this.app.core.workshop("starter")).bytes)]);
    return this.openRoute({ top: "line.toml", files: new Map([["line.toml", file]]) }, undefined, Boolean(plan));
  }

  /**
   * Pictures for the open plan, or else the game's files. Loose files join those that came before.
   * @param {Source} source
   */
  addFiles(source) {
    const loose = looseFiles(source);
    const below = (/** @type {string} */ folder, /** @type {Map<string, Blob>} */ files) => [...files].map(([path, file]) => /** @type {[string, Blob]} */ ([folder + path, file]));
    return this.whenIdle(async () => {
      let choice = this.#latest;
      const { top = "", files = new Map() } = choice?.source ?? {};
      if (choice && this.workshop.documents.includes("plan") && !/\.zip$/i.test(top)) {
        choice = { ...choice, source: { top, files: new Map([...files, ...below(files.has(top) ? "" : `${top}/`, loose ?? source.files)]) } };
      } else {
        const folder = `${ASSETS}/${loose ? "loose" : this.#assets.length}`;
        const earlier = this.#assets.find((it) => it.top === folder);
        const all = new Map([...(earlier?.files ?? []), ...below(`${folder}/`, loose ?? source.files)]);
        const assets = [...this.#assets.filter((it) => it !== earlier), { top: loose ? folder : `${folder}/${source.top}`, files: all }];
        if (choice) return this.#open(choice, "files", this.work, true, assets);
        this.#assets = assets;
      }
      if (choice) return this.#open(choice, "files");
      this.app.setProblem(null);
      this.app.setNotice(text("assets-kept"));
    });
  }

  /**
   * @param {Source} source
   * @param {object} request
   */
  async import({ top, files }, request) {
    const { reply, bytes } = await this.whenIdle(() => this.#withFiles(files, () => this.app.core.workshop("import", { path: top, request })));
    return { .../** @type {Imported} */ (reply), plan: bytes };
  }

  /**
   * @param {() => Promise<Texts | void> | Texts | void} change Gives the new texts, or else changes the work itself.
   * @param {boolean} isTyped
   */
  edit(change, isTyped = false) {
    return this.whenIdle(async () => {
      const texts = this.#latest && (await change());
      if (texts) await this.work.change(texts, isTyped);
      if (this.#latest) await this.#open(this.#latest, isTyped ? "typing" : "edit");
    });
  }

  markSaved() {
    this.work.markSaved();
    this.store.keepWork(this.work.kept);
    this.workshop.showHistory();
  }

  /** @param {boolean} isOn */
  setStandIns(isOn) {
    if (isOn === this.#hasStandIns) return;
    this.#hasStandIns = isOn;
    writeSetting("stand-ins", isOn ? null : "off");
    this.#reopen();
  }

  /** @param {string | null} label None to guess it. */
  setEncoding(label) {
    if (label === this.#encoding) return;
    writeSetting("encoding", (this.#encoding = label));
    this.#reopen();
  }

  #reopen() {
    void this.whenIdle(async () => {
      // The picture is of the good one, and the error of the latest.
      for (const choice of new Set([this.#good, this.#latest])) if (choice) await this.#open(choice, "files");
    });
  }

  /** Shows the page with no route. */
  close() {
    this.#latest = this.#good = null;
    this.#assets = [];
    this.#declared = new Map();
    this.#showRoute(null);
    return this.workshop.show({});
  }

  /** Goes to the place, mode and size that the address asks for. */
  async followLink() {
    const { app } = this;
    if (!app.route) return;
    const link = readLink();
    this.setStandIns(link.hasStandIns);
    this.setEncoding(link.encoding);
    app.picture.fixSize(link.size);
    app.core.isNearest = link.isNearest;
    await this.#begin(link.atM ?? app.route.at_m, link.mode ?? (app.route.has_run_file ? "ride" : "look"));
    if (app.modeName === "look") this.look.turnTo(link.head.turn_deg, link.head.rise_m);
  }

  /**
   * What can be done with files that did not open as a route.
   * @param {Source} source
   * @param {string[] | null} [names] Of the routes among them, if there are several.
   * @returns {[string, () => void][]}
   */
  #waysOn(source, names) {
    if (names) return names.map((name) => [name, () => void this.openRoute(source, name)]);
    if (/\.(json|xml)$/i.test(source.top)) return [[text("as-map"), () => void importLine(this, source)]];
    const mayHoldMedia = source.files.size > 1 || /\.(zip|bmp|wav)$/i.test(source.top);
    return mayHoldMedia ? [[text("drop-assets"), () => void this.addFiles(source)]] : [];
  }

  /**
   * Takes a turn for work that may be long.
   * @template T
   * @param {() => Promise<T>} work
   */
  whenIdle(work) {
    return this.app.turns.take(() => {
      document.body.ariaBusy = "true";
      return work().finally(() => (document.body.ariaBusy = null));
    });
  }

  /**
   * @param {Choice} choice
   * @param {Cause} cause
   * @param {boolean} isKept Whether the store is told.
   */
  async #open(choice, cause, work = this.work, isKept = true, assets = this.#assets) {
    const { app } = this;
    let opened = await this.#load(choice, cause, work, assets);
    const { hasChanged, clash } = await work.followFiles();
    if (hasChanged) opened = await this.#load(choice, (cause = "edit"), work, assets);
    const { route, problem, names, plan } = opened;
    const isOther = cause === "new" || assets !== this.#assets;
    const refusal = problem ?? { message: text("broken"), help: null };
    // Files that are refused change nothing, unless they can be mended here.
    if (!route && isOther && !choice.isBundle && !plan && (this.#latest || !opened.findings) || !route && assets !== this.#assets) {
      if (this.#latest) await this.#load(this.#latest, "files", this.work, this.#assets);
      if (this.#latest && app.route) await this.#resume();
      return app.setProblem(refusal, cause === "new" ? this.#waysOn(choice.source, names) : []);
    }

    const [isFirst, hasOtherFiles] = [!app.route, choice !== this.#latest || assets !== this.#assets];
    const isReload = cause !== "new" && this.#good !== null;
    [this.#latest, this.#assets, this.work] = [choice, assets, work];
    if (route || cause === "new") this.#good = route ? choice : null;
    const own = choice.isBundle ? null : choice;
    if (isKept && hasOtherFiles) this.store.keepOpened({ own, assets }, this.#read);
    if (isKept) this.store.keepWork(work.kept);
    this.#offerOwn();
    if (route || !isReload) this.#showRoute(route);
    await this.workshop.show(opened, cause === "typing");
    one("#welcome").hidden = Boolean(app.route || plan);
    if (cause === "new") app.panel.showTab(plan && (!route || own) ? "text" : "findings");
    if (!route) {
      const help = refusal.help ?? (app.route ? text("last-good") : null);
      app.setProblem({ ...refusal, help }, cause === "new" && own && !plan ? this.#waysOn(choice.source, names) : []);
      if (cause === "files" && one("#text").hidden) app.panel.showTab("findings");
    } else {
      app.setProblem(null);
      if (!isReload && isFirst) await this.followLink();
      else if (!isReload) await this.#begin(route.at_m, "look");
      else await app.mode.reloaded();
      await this.look.choose(app.modeName === "look" ? opened.chosen : null);
      await this.ride.record();
      app.wake();
    }
    if (clash) {
      const settle = (/** @type {boolean} */ keepsOwn) => () => void this.edit(() => work.settle(clash, keepsOwn));
      app.setProblem({ message: text("clash"), help: text("clash-more") }, [[text("clash-own"), settle(true)], [text("clash-saved"), settle(false)]]);
    }
  }

  /** The core has begun the same route's ride anew. */
  async #resume() {
    this.app.panel.clearEvents();
    await this.app.mode.reloaded();
    await this.ride.record();
  }

  /**
   * @param {Choice} choice
   * @param {Cause} cause
   * @param {Work} work
   * @param {Source[]} assets
   * @returns {Promise<Opened>}
   */
  async #load({ source, isBundle = false, name }, cause, work, assets) {
    await work.use();
    const files = { path: source.top, is_bundle: isBundle, assets: assets.map((it) => it.top).reverse(), name };
    const change = { is_reload: cause !== "new" && this.#good !== null, is_edit: cause !== "files", chosen: this.look.chosenRecord };
    const settings = { without_stand_ins: !this.#hasStandIns, encoding: this.#encoding };
    const all = new Map([source, ...assets].flatMap((it) => [...it.files]));
    return (await this.#withFiles(all, () => this.app.core.ask({ do: "open", ...files, ...change, ...settings }))).reply;
  }

  /**
   * Asks again and again, until the core has each file that it wants.
   * @param {Map<string, Blob>} files
   * @param {() => Promise<Answer>} ask
   */
  async #withFiles(files, ask) {
    if (files.size !== this.#declared.size || [...files].some(([path, file]) => this.#declared.get(path) !== file)) {
      [this.#declared, this.#read] = [files, new Set()];
      await this.app.core.ask({ do: "declare", files: [...files].map(([path, file]) => [path, file.size]) });
    }
    for (;;) {
      const answer = await ask();
      /** @type {string[] | null} */
      const wanted = answer.reply.wanted;
      if (!wanted) return answer;
      const supply = async (/** @type {string} */ path) => {
        const bytes = await this.#declared.get(path)?.arrayBuffer().catch(() => null);
        if (!bytes) throw new Refusal({ message: text("unreadable", { name: path }), help: null });
        await this.app.core.ask({ do: "supply", path }, new Uint8Array(bytes));
        this.#read.add(path);
      };
      await Promise.all(wanted.map(supply));
    }
  }

  /** @param {Route | null} route */
  #showRoute(route) {
    const { app } = this;
    app.route = route;
    document.title = route?.title ?? "Mechanik";
    setText("#title", document.title);
    setText("#credit", route?.credit ?? "");
    app.panel.showStandIns(route?.stand_ins ?? [], this.#hasStandIns);
    app.panel.showCodePage(route?.guessed_encoding ?? null, route && this.#encoding);
    // The core draws these two, and escapes the stations' names in them.
    one("#plan").innerHTML = route?.plan ?? "";
    one("#strip").innerHTML = route?.strip ?? "";
    one("#place").setAttribute("min", String(route?.from_m ?? 0));
    one("#place").setAttribute("max", String(route?.length_m ?? 0));
    one("#welcome").hidden = route !== null;
    one("#dock").inert = route === null;
    for (const button of all("#modes button")) button.toggleAttribute("disabled", route === null);
    app.picture.forget();
    app.overlay.forget();
    app.sound.forgetClips();
    app.panel.clearEvents();
  }

  /**
   * @param {number} atM
   * @param {string} mode
   */
  async #begin(atM, mode) {
    await this.look.goTo(atM);
    await this.app.tick(0);
    await this.app.setMode(Object.hasOwn(this.app.modes, mode) ? mode : "look");
  }
}

// Opening a route: giving the core the files that it asks for, and showing what comes of it.

import { Refusal } from "page/core.js";
import { all, one, setText } from "page/dom.js";
import { readLink, writeSetting } from "page/link.js";
import { text } from "page/texts.js";

/** @import { App } from "page/app.js" */
/** @import { Opened, Route } from "page/replies.js" */
/** @import { Source } from "page/files.js" */
/** @import { Look } from "page/look.js" */
/** @import { Ride } from "page/ride.js" */
/** @typedef {{ source: Source, isBundle?: boolean, name?: string }} Choice */

/** Keeps the game's files apart from a route's of the same name. */
const ASSETS = "game files";
const BUNDLE = "route.zip";

export class Opener {
  /** @type {Choice | null} */
  #current = null;
  /** @type {Source | null} */
  #assets = null;
  /** One load at a time, since the core holds the files of one. */
  #queue = Promise.resolve();
  #hasStandIns = readLink().hasStandIns;
  #encoding = readLink().encoding;

  /**
   * @param {App} app
   * @param {Look} look
   * @param {Ride} ride
   */
  constructor(app, look, ride) {
    this.app = app;
    this.look = look;
    this.ride = ride;
  }

  /** Whether a drop is more likely the game's files than another route. */
  get wantsAssets() {
    return Boolean(this.app.route && !this.#assets && this.app.panel.findings?.lacks_files);
  }

  /**
   * The route that the command packed. A route that the user has opened since is not replaced.
   * @param {Blob} zip
   */
  openBundle(zip) {
    const source = { top: BUNDLE, files: new Map([[BUNDLE, zip]]) };
    return this.#enqueue(async () => {
      if (!this.#current || this.#current.isBundle) await this.#open({ source, isBundle: true }, this.#assets, this.#current !== null);
    });
  }

  /**
   * @param {Source} source
   * @param {string} [name]
   */
  openRoute(source, name) {
    return this.#enqueue(() => {
      // A code page was chosen for the route before.
      if (this.#current) writeSetting("encoding", (this.#encoding = null));
      return this.#open({ source, name }, this.#assets, false);
    });
  }

  /** @param {Source} source */
  openAssets({ top, files }) {
    const assets = { top: `${ASSETS}/${top}`, files: new Map([...files].map(([path, file]) => [`${ASSETS}/${path}`, file])) };
    return this.#enqueue(async () => {
      if (this.#current) return this.#open(this.#current, assets, true);
      this.#assets = assets;
      this.app.setProblem(null);
      this.app.setNotice(text("assets-kept"));
    });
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
    void this.#enqueue(async () => {
      if (this.#current) await this.#open(this.#current, this.#assets, true);
    });
  }

  /** Shows the page with no route. */
  close() {
    this.#current = this.#assets = null;
    this.#showRoute(null);
  }

  /** Goes to the place, mode and size that the address asks for. */
  followLink() {
    const { app } = this;
    if (!app.route) return;
    const link = readLink();
    this.setStandIns(link.hasStandIns);
    this.setEncoding(link.encoding);
    app.picture.fixSize(link.size);
    app.core.isNearest = link.isNearest;
    this.#begin(link.atM ?? app.route.at_m, link.mode ?? (app.route.has_run_file ? "ride" : "look"));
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
    const mayHoldMedia = source.files.size > 1 || /\.zip$/i.test(source.top);
    return mayHoldMedia ? [[text("drop-assets"), () => void this.openAssets(source)]] : [];
  }

  /** @param {() => Promise<void>} work */
  async #enqueue(work) {
    const done = this.#queue.then(async () => {
      document.body.ariaBusy = "true";
      await work().finally(() => (document.body.ariaBusy = null));
    });
    this.#queue = done.catch(() => {});
    // That counts as handling it. This promise is another, so a failure still reaches `unhandledrejection`.
    await done;
  }

  /**
   * @param {Choice} choice
   * @param {Source | null} assets
   * @param {boolean} isReload
   */
  async #open(choice, assets, isReload) {
    const { app } = this;
    const { route, findings, problem, names, is_broken } = await this.#load(choice, assets, isReload);
    // The findings of a route that was refused must not stand beside the picture of another.
    if (findings && (route || isReload || !app.route)) {
      app.panel.showFindings(findings, (finding) => {
        if (app.route && app.modeName !== "look") app.setMode("look");
        if (app.route) this.look.showFinding(finding);
      });
    }
    if (!route) {
      const kept = isReload && choice.isBundle ? text("last-good") : null;
      const shown = problem ?? { message: text("broken"), help: null };
      app.setProblem({ ...shown, help: shown.help ?? kept }, isReload || choice.isBundle ? [] : this.#waysOn(choice.source, names));
      if (is_broken || findings) app.panel.showTab("findings");
      one("#welcome").hidden = app.route !== null;
      return;
    }
    const isFirst = this.#current === null;
    this.#current = choice;
    this.#assets = assets;
    app.setProblem(null);
    this.#showRoute(route);
    if (isReload) app.mode.reloaded();
    else if (isFirst) this.followLink();
    else this.#begin(route.at_m, "look");
    if (!isReload) this.look.choose(null);
    if (!isReload && app.modeName === "look") app.panel.showTab("findings");
    this.ride.record();
    app.wake();
  }

  /**
   * @param {Choice} choice
   * @param {Source | null} assets
   * @param {boolean} isReload
   * @returns {Promise<Opened>}
   */
  async #load({ source, isBundle = false, name }, assets, isReload) {
    const { core } = this.app;
    const files = new Map([...source.files, ...(assets?.files ?? [])]);
    core.ask({ do: "declare", files: [...files].map(([path, file]) => [path, file.size]) });
    const choice = { path: source.top, is_bundle: isBundle, assets: assets?.top, name, is_reload: isReload };
    for (;;) {
      /** @type {Opened} */
      const reply = core.ask({ do: "open", ...choice, without_stand_ins: !this.#hasStandIns, encoding: this.#encoding });
      if (!reply.wanted) return reply;
      const supply = async (/** @type {string} */ path) => {
        const bytes = await files.get(path)?.arrayBuffer().catch(() => null);
        if (!bytes) throw new Refusal({ message: text("unreadable", { name: path }), help: null });
        core.ask({ do: "supply", path }, new Uint8Array(bytes));
      };
      await Promise.all(reply.wanted.map(supply));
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
  #begin(atM, mode) {
    this.look.goTo(atM);
    this.app.tick(0);
    this.app.setMode(Object.hasOwn(this.app.modes, mode) ? mode : "look");
  }
}

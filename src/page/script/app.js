// What all modes share, and the loop that draws a frame whenever something has changed.

import { CabPanel } from "page/cab.js";
import { all, clamp, make, one, setText } from "page/dom.js";
import { writeLink } from "page/link.js";
import { Overlay } from "page/overlay.js";
import { Panel } from "page/panel.js";
import { Picture } from "page/picture.js";
import { Sound } from "page/sound.js";
import { km } from "page/texts.js";
import { Turns } from "page/turns.js";

/** @import { Core, Head } from "page/core.js" */
/** @import { Problem, Route, State } from "page/replies.js" */
/**
 * @typedef {object} Mode Its functions are called only in a turn.
 * @property {() => Promise<void>} enter Begins at the place that is shown.
 * @property {() => Promise<void> | void} reloaded The core has a new state of the route, at the same place.
 * @property {(atM: number) => Promise<void>} goTo
 * @property {(elapsedS: number) => Promise<number> | number} advance Gives the run's own seconds that are to pass.
 * @property {(state: State) => Promise<void> | void} show
 * @property {() => void} halt Stops what it can, since nobody is watching.
 * @property {boolean} isRunning Whether it needs another frame.
 * @property {Record<string, string>} keys The command for each key's code.
 * @property {Record<string, (isShifted: boolean) => unknown>} commands
 */

/** A longer gap between frames is a machine that slept. */
const LONGEST_FRAME_S = 5;
/** Browsers limit how often a page may rewrite its address. */
const LINK_INTERVAL_MS = 400;
export const MOST_RISE_M = 300;

export class App {
  /** @type {Route | null} */
  route = null;
  /** @type {State} */
  state = { at_m: 0, lamps_key: 0, train: "", run: null, has_unsaved_drive: false };
  /** @type {Head} */
  head = { turn_deg: 0, rise_m: 0 };
  /** @type {Record<string, Mode>} */
  modes = {};
  modeName = "look";
  panel = new Panel();
  cab = new CabPanel();
  turns = new Turns();
  #showPlace = this.turns.follow(one("#place"), (atM) => this.route && this.mode.goTo(Math.round(atM)));
  /** @type {Promise<unknown>} Settles once the last frame is on the canvas. */
  #shown = Promise.resolve();
  #isFrameDue = false;
  /** @type {number | null} */
  #lastFrameMs = null;
  #isLinkDue = false;

  /** @param {Core} core */
  constructor(core) {
    this.core = core;
    this.picture = new Picture(core, () => this.wake());
    this.overlay = new Overlay(this.picture);
    this.sound = new Sound(core);
  }

  get mode() {
    return this.modes[this.modeName];
  }

  /** That of the stop zone which the train is in, or comes to next. */
  get stationName() {
    return this.route?.stations.find((station) => station.to_m > this.state.at_m)?.name ?? null;
  }

  /**
   * Does something with the open route in its turn, and shows the result.
   * @param {() => unknown} action
   */
  act(action) {
    void this.turns.take(async () => {
      if (!this.route) return;
      await action();
      this.wake();
    });
  }

  /** @param {string} name */
  async setMode(name) {
    this.modeName = name;
    for (const button of all("#modes button")) button.setAttribute("aria-pressed", String(button.dataset.command === name));
    for (const controls of all(".controls")) controls.inert = controls.id !== name;
    one("#place").toggleAttribute("disabled", name === "drive");
    this.hideCard("#verdict");
    this.overlay.chosen = null;
    this.head = { turn_deg: 0, rise_m: 0 };
    this.jumped();
    await this.mode.enter();
    await this.tick(0);
  }

  /** The run is at another moment, so what was heard and seen at the old one ends. */
  jumped() {
    this.sound.silence();
    this.cab.forget();
    this.#lastFrameMs = null;
    this.wake();
  }

  /**
   * @param {number} turnDeg
   * @param {number} riseM
   */
  setHead(turnDeg, riseM) {
    this.head = { turn_deg: turnDeg - 360 * Math.round(turnDeg / 360), rise_m: clamp(riseM, 0, MOST_RISE_M) };
    this.wake();
  }

  wake() {
    if (!this.#isFrameDue) requestAnimationFrame((nowMs) => void this.#shown.then(() => this.turns.take(() => this.#beginFrame(nowMs))));
    this.#isFrameDue = true;
  }

  /** @param {number} runS */
  async tick(runS) {
    this.state = await this.core.run("tick", { elapsed_s: runS, turn_deg: this.head.turn_deg });
  }

  /**
   * Its turn ends once the painters have the frame.
   * @param {number} nowMs
   */
  async #beginFrame(nowMs) {
    this.#isFrameDue = false;
    const { route, mode } = this;
    if (!route) return;
    const elapsedS = clamp((nowMs - (this.#lastFrameMs ?? nowMs)) / 1000, 0, LONGEST_FRAME_S);
    // Asked for at once, so that a frame which takes a little too long does not cost two.
    if (mode.isRunning) this.wake();
    this.#lastFrameMs = nowMs;
    await this.tick(await mode.advance(elapsedS));
    const { state, head } = this;
    const { painted } = await this.picture.begin(state, head, (route.signals.find((atM) => atM > state.at_m) ?? Infinity) - state.at_m);
    const overlay = this.overlay.prepare(state, head);
    const shown = Promise.all([overlay, painted]).then(([drawOverlay]) => {
      drawOverlay();
      document.body.dataset.ready = "";
    });
    this.#shown = shown.catch(reportError);

    await mode.show(state);
    this.cab.show(state.run, this.stationName);
    if (state.run && mode.isRunning) await this.sound.play(state.run);
    else this.sound.silence();
    this.#showPlace(state.at_m);
    setText("#km", km(state.at_m));
    one("#train").setAttribute("transform", state.train);
    if (!this.#isLinkDue) setTimeout(() => void this.turns.take(() => this.#updateLink()), LINK_INTERVAL_MS);
    this.#isLinkDue = true;
    if (!mode.isRunning) this.#lastFrameMs = null;
    await overlay;
  }

  #updateLink() {
    this.#isLinkDue = false;
    writeLink(this.state.at_m, this.modeName, this.head);
  }

  /** @param {string} selector */
  hideCard(selector) {
    if (one(selector).contains(document.activeElement)) this.picture.canvas.focus({ preventScroll: true });
    one(selector).hidden = true;
  }

  /**
   * A line at the top of the picture; none for no words.
   * @param {string} words
   */
  setNotice(words, isUrgent = false) {
    setText("#notice", words);
    one("#notice").hidden = !words;
    one("#notice").classList.toggle("urgent", isUrgent);
  }

  /**
   * @param {Problem | null} problem
   * @param {[string, () => void][]} choices A button for each.
   */
  setProblem(problem, choices = []) {
    this.hideCard("#problem");
    one("#problem").hidden = !problem;
    setText("#problem-message", problem?.message ?? "");
    setText("#problem-help", problem?.help ?? "");
    const buttons = choices.map(([label, onclick]) => Object.assign(make("button", "", label), { onclick }));
    one("#problem-names").replaceChildren(...buttons);
    buttons[0]?.focus();
  }
}

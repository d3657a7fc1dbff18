// Look: a free camera along the line.

import { MOST_RISE_M } from "page/app.js";
import { clamp, setPressed } from "page/dom.js";
import { text } from "page/texts.js";

/** @import { App, Mode } from "page/app.js" */
/** @import { Details, Found, ListedFinding as Finding } from "page/replies.js" */
/** @import { Ride } from "page/ride.js" */
/** @import { Workshop } from "page/workshop.js" */

/** @type {Record<string, [axis: "at" | "turn" | "rise", sign: number]>} */
const MOVES = { forward: ["at", 1], back: ["at", -1], right: ["turn", 1], left: ["turn", -1], rise: ["rise", 1], sink: ["rise", -1] };
/** What one press gives, and then each second of holding: metres, degrees and metres. */
const PRESS = { at: 5, turn: 5, rise: 3 };
const PER_SECOND = { at: 60, turn: 80, rise: 25 };
/** The camera covers most of the way to its goal in this time. */
const GLIDE_S = 0.07;
/** A jump to a semaphore or a station stops this far before it. */
const STAND_OFF_M = 30;

/** @implements {Mode} */
export class Look {
  #now = { at: 0, turn: 0, rise: 0 };
  #goal = { ...this.#now };
  /** @type {Map<string, { heldS: number, factor: number }>} */
  #held = new Map();
  #showsHint = true;
  /** @type {Workshop | null} */
  workshop = null;
  /** @type {Details | null} */
  #chosen = null;
  /** @type {{ finding: Finding, atM: number } | null} The last one gone to, and where that put the camera. */
  #visited = null;

  keys = {
    ArrowUp: "forward", KeyW: "forward", ArrowDown: "back", KeyS: "back", ArrowLeft: "left", KeyA: "left",
    ArrowRight: "right", KeyD: "right", KeyE: "rise", KeyQ: "sink", KeyC: "toCab", KeyM: "markers",
    KeyN: "semaphore", KeyT: "station", KeyF: "finding", Home: "start", End: "finish", Enter: "pickAhead",
    NumpadEnter: "pickAhead",
  };

  /** @type {Mode["commands"]} */
  commands = {
    toCab: () => Object.assign(this.#goal, { turn: 360 * Math.round(this.#goal.turn / 360), rise: 0 }),
    markers: () => {
      this.app.overlay.showsPosts = !this.app.overlay.showsPosts;
      setPressed("[data-command=markers]", this.app.overlay.showsPosts);
    },
    semaphore: (isShifted) => this.#jump(this.app.route?.signals ?? [], isShifted),
    station: (isShifted) => this.#jump(this.app.route?.stations.map((station) => station.from_m) ?? [], isShifted),
    finding: (isShifted) => this.#nextFinding(isShifted),
    start: () => this.goTo(0),
    finish: () => this.goTo(Infinity),
    pickAhead: () => {
      const { width, height } = this.app.picture.fullSize;
      return this.pick([width >> 1, Math.floor(height * 0.55)]);
    },
  };

  /**
   * @param {App} app
   * @param {Ride} ride Its events are listed here too.
   */
  constructor(app, ride) {
    this.app = app;
    this.ride = ride;
  }

  get isRunning() {
    return this.#held.size > 0 || Object.values(this.#goal).join() !== Object.values(this.#now).join();
  }

  async enter() {
    this.halt();
    await this.goTo(this.app.state.at_m);
    this.turnTo(0, 0);
    this.#chosen = null;
    this.app.panel.clearEvents();
    await this.ride.listEvents();
  }

  reloaded() {
    return this.goTo(this.#goal.at);
  }

  get chosenRecord() {
    return this.#chosen?.record;
  }

  halt() {
    this.#held.clear();
  }

  /** @param {number} atM */
  async goTo(atM) {
    this.#now.at = this.#goal.at = this.#within("at", atM);
    await this.app.core.run("look", { at_m: this.#now.at });
    this.app.wake();
  }

  /**
   * @param {number} turnDeg
   * @param {number} riseM
   */
  turnTo(turnDeg, riseM) {
    this.app.setHead(turnDeg, riseM);
    const head = { turn: this.app.head.turn_deg, rise: this.app.head.rise_m };
    Object.assign(this.#now, head);
    Object.assign(this.#goal, head);
  }

  /**
   * @param {"at" | "turn" | "rise"} axis
   * @param {number} amount
   */
  glide(axis, amount) {
    this.#goal[axis] = this.#within(axis, this.#goal[axis] + amount);
    this.#showsHint = false;
    this.app.wake();
  }

  /**
   * Starts a move that lasts until it is released. False if there is no such move.
   * @param {string} move
   * @param {boolean} isFast
   */
  hold(move, isFast) {
    if (!Object.hasOwn(MOVES, move)) return false;
    const [axis, sign] = MOVES[move];
    const factor = isFast && axis === "at" ? 10 : 1;
    if (!this.#held.has(move)) {
      this.glide(axis, sign * factor * PRESS[axis]);
      this.#held.set(move, { heldS: 0, factor });
    }
    return true;
  }

  /** @param {string} move */
  release(move) {
    if (!this.#held.delete(move)) return;
    // Whole numbers make a tidy link.
    const [axis] = MOVES[move];
    this.glide(axis, Math.round(this.#goal[axis]) - this.#goal[axis]);
  }

  /** @param {number} elapsedS */
  async advance(elapsedS) {
    for (const [move, held] of this.#held) {
      const [axis, sign] = MOVES[move];
      held.heldS += elapsedS;
      this.glide(axis, sign * held.factor * PER_SECOND[axis] * elapsedS * Math.min(held.heldS * 2, 1));
    }
    for (const axis of /** @type {const} */ (["at", "turn", "rise"])) {
      const left = (this.#goal[axis] - this.#now[axis]) * Math.exp(-elapsedS / GLIDE_S);
      this.#now[axis] = this.#goal[axis] - (Math.abs(left) < 0.02 ? 0 : left);
    }
    this.app.head = { turn_deg: this.#now.turn % 360, rise_m: this.#now.rise };
    await this.app.core.run("look", { at_m: this.#now.at });
    return 0;
  }

  show() {
    const { at } = this.#now;
    const station = this.app.route?.stations.find(({ from_m, to_m }) => at > from_m - STAND_OFF_M - 1 && at <= to_m);
    const hint = this.#showsHint ? text("look-hint") : (station?.name ?? "");
    this.app.setNotice(this.#chosen ? text("chosen", { line: this.#chosen.line, noun: this.#chosen.noun }) : hint);
  }

  /** @param {number[]} pixel */
  async pick(pixel) {
    const record = this.app.overlay.recordAt(pixel);
    await this.choose(await this.#ask(record === undefined ? { pixel } : { record }));
    if (this.#chosen) this.workshop?.reveal(this.#chosen);
    this.#showsHint = false;
  }

  /** @param {Finding} finding */
  async showFinding(finding) {
    this.turnTo(0, 0);
    /** @type {Found | null} */
    const found = finding.record_line === null ? null : await this.#ask({ line: finding.record_line });
    await this.choose(found?.details ?? null);
    const nearM = (await this.workshop?.markFinding(finding)) ?? null;
    const atM = finding.at_m ?? nearM;
    if (atM !== null) await this.goTo(Math.round(found?.from_m ?? atM - STAND_OFF_M));
    this.#visited = { finding, atM: this.#now.at };
  }

  /** @param {number} atM */
  standBefore(atM) {
    this.turnTo(0, 0);
    return this.goTo(Math.round(atM - STAND_OFF_M));
  }

  /**
   * @param {"at" | "turn" | "rise"} axis
   * @param {number} value
   */
  #within(axis, value) {
    const { from_m = 0, length_m = 0 } = this.app.route ?? {};
    return { at: clamp(value, from_m, length_m), turn: value, rise: clamp(value, 0, MOST_RISE_M) }[axis];
  }

  /** @param {object} wanted */
  async #ask(wanted) {
    return (await this.app.core.picture(this.app.picture.fullSize, this.app.head, wanted)).reply;
  }

  /** @param {Details | null} details */
  async choose(details) {
    this.#chosen = details;
    this.app.overlay.chosen = details?.record ?? null;
    this.app.panel.showDetails(details, (details && (await this.workshop?.formsFor(details))) ?? []);
    this.app.wake();
  }

  /**
   * Past the last place it goes round to the first.
   * @param {number[]} places In order.
   * @param {boolean} isBackward
   */
  #jump(places, isBackward) {
    const stands = places.map((atM) => this.#within("at", Math.round(atM - STAND_OFF_M)));
    const here = this.#goal.at;
    const next = isBackward ? (stands.findLast((atM) => atM < here) ?? stands.at(-1)) : (stands.find((atM) => atM > here) ?? stands[0]);
    this.#showsHint = false;
    return this.goTo(next ?? here);
  }

  /** @param {boolean} isBackward */
  async #nextFinding(isBackward) {
    const sign = isBackward ? -1 : 1;
    const along = (/** @type {Finding} */ finding) => sign * (finding.at_m ?? 0);
    const placed = this.app.panel.list.shown.filter((finding) => finding.at_m !== null);
    placed.sort((a, b) => along(a) - along(b));
    const visited = this.#visited?.atM === this.#goal.at ? placed.indexOf(this.#visited.finding) : -1;
    const next = visited < 0 ? placed.find((finding) => along(finding) > sign * this.#goal.at) : placed[visited + 1];
    this.app.panel.showTab("findings");
    if (placed.length) await this.showFinding(next ?? placed[0]);
  }
}

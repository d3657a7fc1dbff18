// Ride: the built-in driver's run, or a run file's, played like a film.

import { clamp, one, setText } from "page/dom.js";
import { clock, points, text } from "page/texts.js";

/** @import { App, Mode } from "page/app.js" */
/** @import { Recorded, RunEvent, State, Verdict } from "page/replies.js" */

const SKIP_S = 5;
/** The run is worked out in slices of this length, between frames. */
const SLICE_MS = 6;

/** @implements {Mode} */
export class Ride {
  isRunning = false;
  /** @type {HTMLInputElement} */
  #slider = one("#time");
  /** @type {HTMLSelectElement} */
  #rate = one("#rate");
  #isScrubbed = false;
  /** @type {Recorded} */
  #recorded = { time_s: 0, is_over: false };
  #recordTimer = 0;
  #showTime;

  keys = { Space: "pause", KeyP: "pause", ArrowLeft: "back", ArrowRight: "on", ArrowUp: "faster", ArrowDown: "slower", Home: "start", KeyT: "takeOver" };

  /** @type {Mode["commands"]} */
  commands = {
    pause: async () => {
      if (this.app.state.run?.is_over) await this.#seek(0);
      this.isRunning = !this.isRunning;
    },
    back: () => this.#seek((this.app.state.run?.time_s ?? 0) - SKIP_S),
    on: () => this.#seek((this.app.state.run?.time_s ?? 0) + SKIP_S),
    faster: () => this.#changeRate(1),
    slower: () => this.#changeRate(-1),
    start: () => this.#seek(0),
    takeOver: async () => {
      await this.app.setMode("drive");
      await this.app.mode.commands.takeOver(false);
    },
  };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.#showTime = app.turns.follow(this.#slider, (timeS) => app.mode === this && this.#seek(timeS));
    this.#slider.onpointerdown = () => (this.#isScrubbed = true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#isScrubbed = false));
  }

  async enter() {
    this.app.panel.clearEvents();
    this.app.panel.showTab("events");
    // Just past the start, so that a ride does not open with a wait at the first semaphore.
    await this.goTo(Math.max(this.app.state.at_m, 0.01));
    await this.listEvents();
    this.isRunning = true;
  }

  reloaded() {}

  halt() {
    this.isRunning = false;
  }

  /** Works out the run of a route that has just been opened, so that any seek is soon done. */
  async record() {
    clearTimeout(this.#recordTimer);
    const endMs = performance.now() + SLICE_MS;
    do this.#recorded = await this.app.core.run("record");
    while (!this.#recorded.is_over && performance.now() < endMs);
    this.#slider.max = String(this.#recorded.time_s);
    if (!this.#recorded.is_over) this.#recordTimer = setTimeout(() => void this.app.turns.take(() => this.app.route && this.record()));
    if (this.app.modeName !== "drive") await this.listEvents();
    if (this.app.modeName === "ride") this.app.wake();
  }

  /** Adds the events that have been worked out since the last call. */
  async listEvents() {
    const { app } = this;
    const goTo = async (/** @type {RunEvent} */ event) => {
      if (app.modeName !== "ride") await app.setMode("ride");
      await this.#seek(event.time_s);
    };
    app.panel.addEvents(await app.core.run("events", { first: app.panel.eventCount }), (event) => app.act(() => goTo(event)));
  }

  /** @param {File} file */
  async openRunFile(file) {
    // One byte past the limit is enough for the core to refuse it.
    const bytes = new Uint8Array(await file.slice(0, (256 << 20) + 1).arrayBuffer());
    this.app.act(async () => {
      await this.app.core.run("rideRunFile", { name: file.name }, bytes);
      this.app.setProblem(null);
      await this.app.setMode("ride");
      await this.#seek(0);
      await this.record();
    });
  }

  /** @param {number} atM */
  async goTo(atM) {
    await this.app.core.run("rideAt", { at_m: atM });
    this.app.jumped();
  }

  /** @param {number} elapsedS */
  advance(elapsedS) {
    return this.isRunning && !this.#isScrubbed ? elapsedS * Number(this.#rate.value) : 0;
  }

  /** @param {State} state */
  async show({ run }) {
    if (!run) return;
    this.isRunning &&= !run.is_over;
    if (run.event_count > this.app.panel.eventCount) await this.listEvents();
    this.app.panel.followEvents(run.event_count);
    if (!this.#isScrubbed) this.#showTime(run.time_s);
    this.#slider.ariaValueText = clock(run.time_s);
    const total = clock(this.#recorded.time_s);
    // Padded with figure spaces, so that the slider beside it keeps its length.
    setText("#time-shown", `${clock(run.time_s).padStart(total.length, "\u2007")} / ${total}`);
    setText("#ride [data-command=pause] span", text(this.isRunning ? "pause" : "play"));
    /** @type {Verdict | null} */
    const verdict = run.is_over ? await this.app.core.run("verdict") : null;
    this.app.setNotice(verdict ? `${verdict.outcome} · ${text("points", { points: points(verdict.points) })}` : "");
  }

  /** @param {number} timeS */
  async #seek(timeS) {
    // The slider rounds its end, which must still be the run's.
    const isEnd = this.#recorded.is_over && timeS > this.#recorded.time_s - 1e-3;
    await this.app.core.run("seek", { time_s: isEnd ? this.#recorded.time_s : Math.max(timeS, 0) });
    this.app.jumped();
    await this.app.tick(0);
  }

  /** @param {number} steps */
  #changeRate(steps) {
    this.#rate.selectedIndex = clamp(this.#rate.selectedIndex + steps, 0, this.#rate.length - 1);
  }
}

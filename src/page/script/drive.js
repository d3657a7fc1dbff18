// Drive: the user's own run, and its verdict.

import { askToDiscard } from "page/discard.js";
import { make, one, setPressed, setText } from "page/dom.js";
import { clock, decimal, km, points, text } from "page/texts.js";

/** @import { App, Mode } from "page/app.js" */
/** @import { Run, State, Verdict } from "page/replies.js" */

const RUN_FILE = "drive.run";

/** @implements {Mode} */
export class Drive {
  #isPaused = false;
  #isOver = false;
  #showsHint = true;

  keys = {
    ArrowUp: "faster", KeyW: "faster", ArrowDown: "slower", KeyS: "slower", ArrowRight: "moreBrake", KeyD: "moreBrake",
    ArrowLeft: "lessBrake", KeyA: "lessBrake", Backspace: "emergency", Space: "acknowledge", KeyH: "horn",
    KeyP: "pause", KeyR: "again", KeyX: "end", F9: "stop", F10: "jumpTo110",
  };

  /** @type {Mode["commands"]} */
  commands = {
    faster: () => this.#act({ faster: 1 }),
    slower: () => this.#act({ faster: -1 }),
    moreBrake: () => this.#act({ brake: 1 }),
    lessBrake: () => this.#act({ brake: -1 }),
    emergency: () => this.#act({ brake: 10 }),
    acknowledge: () => this.#act("acknowledge"),
    horn: () => this.#act("horn"),
    stop: () => this.#act({ speed: 0 }),
    jumpTo110: () => this.#act({ speed: 110 }),
    end: async () => {
      await this.#act("end");
      // If it was over already, this shows the verdict again.
      this.#isOver = false;
    },
    pause: () => (this.#isPaused = !this.#isPaused),
    again: () => this.#replace(() => this.#begin("startAgainHere")),
    takeOver: () => this.#replace(() => this.#begin("takeOver")),
    // The verdict's own buttons stand beside the one that saves, and so need no question.
    fromHere: () => this.#begin("startAgainHere"),
    fromStart: () => this.goTo(0),
    saveRun: () => this.#save(),
  };

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    addEventListener("beforeunload", (event) => {
      if (!app.route || !app.state.has_unsaved_drive) return;
      this.halt();
      event.preventDefault();
    });
  }

  get isRunning() {
    return !this.#isPaused && !this.#isOver;
  }

  /** An unsaved drive comes back paused, or with its verdict. */
  async enter() {
    const { app } = this;
    const { at_m, run, has_unsaved_drive } = app.state;
    app.panel.showTab("events");
    await this.#begin(has_unsaved_drive ? "resumeDrive" : "drive");
    if (!has_unsaved_drive) return;
    this.halt();
    const hasLookedAway = !run && Math.abs(at_m - app.state.at_m) >= 1;
    if (hasLookedAway) await this.#replace(() => this.goTo(at_m));
  }

  reloaded() {
    this.#isOver = false;
    this.app.hideCard("#verdict");
  }

  halt() {
    this.#isPaused = true;
  }

  /** @param {number} atM */
  async goTo(atM) {
    await this.app.core.run("look", { at_m: atM });
    await this.#begin("startAgainHere");
  }

  /** @param {number} elapsedS */
  advance(elapsedS) {
    return this.isRunning ? elapsedS : 0;
  }

  /** @param {State} state */
  async show({ run }) {
    if (!run) return;
    const { core, panel } = this.app;
    if (run.event_count > panel.eventCount) panel.addEvents(await core.run("events", { first: panel.eventCount }), null);
    panel.followEvents(run.event_count);
    setPressed("#drive [data-command=pause]", this.#isPaused);
    one("[data-command=acknowledge]").classList.toggle("urgent", run.cab.lamps.includes(true));
    one("[data-command=horn]").classList.toggle("urgent", run.cab.notice === "horn");
    one("#drive [data-command=again]").classList.toggle("urgent", run.cab.notice === "stranded");
    this.#showNotice(run);
    if (run.is_over && !this.#isOver) this.#showVerdict(await core.run("verdict"));
    this.#isOver = run.is_over;
  }

  /** @param {string} request */
  async #begin(request) {
    await this.app.core.run(request);
    this.app.panel.clearEvents();
    this.app.jumped();
    this.reloaded();
    this.#isPaused = false;
    this.#showsHint = true;
    await this.app.tick(0);
  }

  /**
   * Asks first, if the drive would be lost.
   * @param {() => Promise<void>} beginAnother
   */
  async #replace(beginAnother) {
    if (!this.app.state.has_unsaved_drive) return beginAnother();
    this.halt();
    askToDiscard((wantsSaving) => this.app.act(async () => {
      if (wantsSaving) await this.#save();
      await beginAnother();
    }));
  }

  /**
   * Touching a control ends a pause.
   * @param {string | object} action
   */
  async #act(action) {
    await this.app.core.run("act", { action });
    this.#isPaused = false;
  }

  /** @param {Run} run */
  #showNotice({ cab, is_over }) {
    this.#showsHint &&= cab.speed_kmh === 0;
    // Standing in a stop zone is what it asks for, and a drive that begins before one has not stopped short.
    const isNeedless = cab.speed_kmh === 0 && (cab.notice === "stop-zone" || (cab.notice === "pull-up" && this.#showsHint));
    const notice = isNeedless ? null : cab.notice === "stranded" ? `${cab.notice_text} ${text("stranded")}` : cab.notice_text;
    if (is_over) this.app.setNotice("");
    else if (this.#isPaused) this.app.setNotice(text("paused"));
    else if (notice) this.app.setNotice(notice, true);
    else this.app.setNotice(this.#showsHint ? text("drive-hint") : "");
  }

  /** @param {Verdict} run */
  #showVerdict(run) {
    setText("#outcome", run.outcome);
    setText("#result", text("result", { distance: km(run.distance_m), time: clock(run.time_s), points: points(run.points) }));
    const lines = run.penalties.map((it) => `${km(it.at_m)}: ${it.title}, ${text("points", { points: decimal(it.points, 1) })}`);
    one("#penalties").replaceChildren(...lines.map((line) => make("li", "", line)));
    setText("#replay-command", `mechanik replay ${text("route-word")} --run ${RUN_FILE}${this.app.route?.replay_flags ?? ""}`);
    one("#verdict").hidden = false;
    one("#verdict").focus({ preventScroll: true });
    this.app.cab.forget();
  }

  /** A drive that is not over is ended first, so that its run file ends there too. */
  async #save() {
    await this.app.core.run("act", { action: "end" });
    /** @type {Verdict} */
    const { run_file } = await this.app.core.run("verdict");
    const href = URL.createObjectURL(new Blob([run_file], { type: "application/octet-stream" }));
    Object.assign(make("a", ""), { href, download: RUN_FILE }).click();
    await this.app.core.run("driveSaved");
    await this.app.tick(0);
  }
}

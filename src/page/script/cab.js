// The cab's instruments, and each penalty as it comes.

import { make, one, setText } from "page/dom.js";
import { clock, decimal, distance, points, text } from "page/texts.js";

/** @import { Cab, Penalty, Run } from "page/replies.js" */

/** Of the run's own time, so that a pause leaves it to be read. */
const PENALTY_SHOWN_S = 4;

export class CabPanel {
  /** @type {number | null} */
  #penaltyCount = null;
  /** @type {Map<string, { penalty: Penalty, untilS: number }>} By title. */
  #shown = new Map();
  #lamps = "";

  /** Don't announce existing penalties. */
  forget() {
    this.#penaltyCount = null;
    this.#shown.clear();
    one("#penalty").hidden = true;
  }

  /**
   * @param {Run | null} run
   * @param {string | null} station The name of the next stop.
   */
  show(run, station) {
    one("#cab").hidden = !run;
    if (!run) return this.forget();
    const { cab } = run;
    setText("#speed", cab.speed_kmh.toFixed(0));
    one("#speed").classList.toggle("over", cab.speed_kmh > cab.limit_kmh + 0.05);
    setText("#limit", cab.limit_kmh.toFixed(0));
    showAhead(cab, station);
    this.#showSignalLamps(cab.signal?.lamps ?? []);
    gauge("power", cab.power, 6, 0);
    gauge("brake", cab.brake, 10, 0);
    gauge("pipe", cab.pipe_bar, 5, 1);
    gauge("cylinder", cab.cylinder_bar, 4, 1);
    one("#shp").classList.toggle("lit", cab.lamps[0]);
    one("#vigilance").classList.toggle("lit", cab.lamps[1]);
    setText("#clock", clock(run.time_s));
    setText("#points", text("points", { points: points(cab.penalty_points) }));
    this.#showPenalties(run);
  }

  /** @param {string[]} colours */
  #showSignalLamps(colours) {
    if (this.#lamps === colours.join()) return;
    this.#lamps = colours.join();
    const lamps = colours.map((colour) => {
      const lamp = make("i", "");
      lamp.style.background = colour;
      return lamp;
    });
    one("#signal-lamps").replaceChildren(...lamps);
  }

  /**
   * A penalty shows for as long as it grows, and a little longer.
   * @param {Run} run
   */
  #showPenalties({ running_penalties: running, last_penalty: last, penalty_count: count, time_s, is_over }) {
    const isNew = count > (this.#penaltyCount ?? Infinity);
    this.#penaltyCount = count;
    for (const penalty of isNew && last ? [last, ...running] : running) this.#shown.set(penalty.title, { penalty, untilS: time_s + PENALTY_SHOWN_S });
    for (const [title, { untilS }] of this.#shown) if (untilS < time_s || is_over) this.#shown.delete(title);
    showPenalty([...this.#shown.values()].map((it) => it.penalty));
  }
}

/** @param {Penalty[]} penalties */
function showPenalty(penalties) {
  setText("#penalty-title", penalties.map((it) => it.title).join(" · "));
  const sum = Math.round(10 * penalties.reduce((total, it) => total + it.points, 0)) / 10;
  setText("#penalty-points", text("points", { points: `+${points(sum)}` }));
  one("#penalty").hidden = penalties.length === 0;
}

/**
 * @param {Cab} cab
 * @param {string | null} station
 */
function showAhead({ signal, lower_limit, stop_m, stop_within_m, no_current_m, horn_m }, station) {
  const ahead = (/** @type {number | null} */ metres, /** @type {string} */ what) => (metres ? `${distance(metres)} · ${what}` : null);
  const inZone = station ? text("at-station", { name: station }) : text("in-stop-zone");
  const owed = stop_within_m === null ? inZone : text("stop-within", { distance: distance(stop_within_m) });
  const rows = {
    signal: signal && `${distance(signal.distance_m)} · ${signal.name}: ${signal.meaning}`,
    stop: stop_m === 0 ? owed : ahead(stop_m, station ?? text("stop-zone")),
    "lower-limit": lower_limit && ahead(lower_limit[1], text("lower-limit", { kmh: lower_limit[0] })),
    "no-current": no_current_m === 0 ? text("no-current") : ahead(no_current_m, text("no-current")),
    "horn-ahead": ahead(horn_m, text("horn-section")),
  };
  for (const [id, words] of Object.entries(rows)) setText(`#${id}`, words ?? "");
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} full
 * @param {number} decimals
 */
function gauge(name, value, full, decimals) {
  setText(`#${name}`, decimal(Math.max(value, 0), decimals));
  one(`#${name}-bar`).style.setProperty("--filled", `${Math.round((100 * value) / full)}%`);
}

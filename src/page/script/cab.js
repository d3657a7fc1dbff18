// The cab's instruments, and each penalty as it comes.

import { make, one, setText } from "page/dom.js";
import { clock, decimal, distance, points, text } from "page/texts.js";

/** @import { Run } from "page/replies.js" */

const PENALTY_SHOWN_MS = 4000;

export class CabPanel {
  /** @type {number | null} */
  #penaltyCount = null;
  #penaltyTimer = 0;
  #lamps = "";

  /** Don't announce existing penalties. */
  forget() {
    this.#penaltyCount = null;
    one("#penalty").hidden = true;
  }

  /**
   * @param {Run | null} run
   * @param {string | null} station The name of the next stop.
   */
  show(run, station) {
    one("#cab").hidden = !run;
    if (!run) return;
    const { cab } = run;
    setText("#speed", cab.speed_kmh.toFixed(0));
    one("#speed").classList.toggle("over", cab.speed_kmh > cab.limit_kmh + 0.05);
    setText("#limit", cab.limit_kmh.toFixed(0));
    setText("#lower-limit", cab.lower_limit ? text("lower-limit", { kmh: cab.lower_limit[0], distance: distance(cab.lower_limit[1]) }) : "\u00a0");
    setText("#signal", cab.signal ? `${distance(cab.signal.distance_m)} · ${cab.signal.name}: ${cab.signal.meaning}` : "–");
    this.#showSignalLamps(cab.signal?.lamps ?? []);
    const inZone = station ? text("at-station", { name: station }) : text("in-stop-zone");
    setText("#stop", cab.stop_m ? `${distance(cab.stop_m)} · ${station ?? text("stop-zone")}` : cab.stop_m === 0 ? inZone : "–");
    gauge("power", cab.power, 6, 0);
    gauge("brake", cab.brake, 10, 0);
    gauge("pipe", cab.pipe_bar, 5, 1);
    gauge("cylinder", cab.cylinder_bar, 4, 1);
    one("#shp").classList.toggle("lit", cab.lamps[0]);
    one("#vigilance").classList.toggle("lit", cab.lamps[1]);
    setText("#clock", clock(run.time_s));
    setText("#points", text("points", { points: points(cab.penalty_points) }));
    if (run.penalty_count > (this.#penaltyCount ?? Infinity)) this.#announce(run.last_penalty ?? "");
    this.#penaltyCount = run.penalty_count;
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

  /** @param {string} words */
  #announce(words) {
    Object.assign(one("#penalty"), { textContent: words, hidden: false });
    clearTimeout(this.#penaltyTimer);
    this.#penaltyTimer = setTimeout(() => (one("#penalty").hidden = true), PENALTY_SHOWN_MS);
  }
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

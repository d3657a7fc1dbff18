// The scenery's canvas. While the camera moves, its resolution is what the machine can keep up.

import { one } from "page/dom.js";

/** @import { Core, Head, Size } from "page/core.js" */
/** @import { State } from "page/replies.js" */

/** Of the 16.7 ms in a frame, this much may go to drawing. */
const BUDGET_MS = 11;
/** One step down in resolution, for each side. */
const STEP = 0.85;
const MOST_STEPS = 12;
/** A lamp of 20 cm gets two pixels in a picture so many times as wide as its distance. Frames give way to that. */
const LAMP_PX_PER_M = 20;
const MOST_LAMP_WIDTH_PX = 960;
const SIGNAL_SIGHT_M = 120;
const MOST_PIXELS = 2560 * 1440;
/** After so long without motion the picture is drawn again in full. */
const SETTLE_MS = 150;

export class Picture {
  /** @type {HTMLCanvasElement} */
  canvas = one("#view");
  /** @type {Size | null} The size that the address asks for. */
  #fixedSize = null;
  /** @type {Size} In CSS pixels. */
  #room = one("#stage").getBoundingClientRect();
  #steps = 0;
  #costMs = 0;
  #drawn = "";
  #camera = "";
  #movedAtMs = -Infinity;
  #settleTimer = 0;

  /**
   * @param {Core} core
   * @param {() => void} wake Asks for another frame.
   */
  constructor(core, wake) {
    this.core = core;
    this.wake = wake;
    new ResizeObserver(([{ contentRect }]) => {
      this.#room = contentRect;
      wake();
    }).observe(one("#stage"));
  }

  /** @param {Size | null} size */
  fixSize(size) {
    this.#fixedSize = size;
    one("#stage").classList.toggle("fixed-size", size !== null);
  }

  /** Makes the next frame draw, as it must for another route. */
  forget() {
    this.#drawn = this.#camera = "";
  }

  get isSettled() {
    return performance.now() - this.#movedAtMs >= SETTLE_MS;
  }

  /** The size of the picture at rest. */
  get fullSize() {
    const { width, height } = this.#room;
    return this.#fixedSize ?? scaled(this.#room, Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height || 1))));
  }

  /** How many CSS pixels one pixel of the picture at rest takes. */
  get zoom() {
    const { width, height } = this.fullSize;
    return Math.min(this.#room.width / width, this.#room.height / height);
  }

  /**
   * The pixel of the picture at rest that is under the pointer, if any is.
   * @param {MouseEvent} event
   */
  pixelAt({ offsetX, offsetY }) {
    const { width, height } = this.fullSize;
    const x = Math.floor((offsetX - this.#room.width / 2) / this.zoom + width / 2);
    const y = Math.floor((offsetY - this.#room.height / 2) / this.zoom + height / 2);
    return x >= 0 && x < width && y >= 0 && y < height ? [x, y] : null;
  }

  /**
   * Sets the painters to work, unless the canvas shows just this already.
   * @param {State} state
   * @param {Head} head
   * @param {number} signalM How far ahead the next semaphore is.
   * @returns {Promise<{ painted?: Promise<void> }>}
   */
  async begin(state, head, signalM) {
    const camera = [state.at_m, head.turn_deg, head.rise_m].join();
    if (this.#camera && camera !== this.#camera) this.#movedAtMs = performance.now();
    this.#camera = camera;
    const isMoving = !this.isSettled;
    clearTimeout(this.#settleTimer);
    if (isMoving) this.#settleTimer = setTimeout(this.wake, SETTLE_MS);

    const adapts = isMoving && !this.#fixedSize;
    const leastWidth = signalM < SIGNAL_SIGHT_M ? Math.min(signalM * LAMP_PX_PER_M, MOST_LAMP_WIDTH_PX) : 0;
    const size = adapts ? scaled(this.fullSize, Math.max(STEP ** this.#steps, Math.min(leastWidth / this.fullSize.width, 1))) : this.fullSize;
    const wanted = [camera, state.lamps_key, size.width, size.height, this.core.isNearest].join();
    if (wanted === this.#drawn) return {};
    const { bytes } = await this.core.picture(size, head, "scenery");
    this.#drawn = wanted;
    return { painted: this.#paint(bytes, size, adapts) };
  }

  /**
   * @param {Uint8Array} parcel
   * @param {Size} size
   * @param {boolean} adapts
   */
  async #paint(parcel, size, adapts) {
    // The wait for this thread does not count, since a coarser picture would not shorten it.
    const { costMs, put } = await this.core.painters.paint(parcel);
    const startMs = performance.now();
    resize(this.canvas, size);
    const context = this.canvas.getContext("2d", { alpha: false });
    if (context) put(context);
    if (adapts) this.#adapt(costMs + performance.now() - startMs);
  }

  /** @param {number} costMs */
  #adapt(costMs) {
    // Smoothed and capped, so that one slow frame changes little.
    this.#costMs += (Math.min(costMs, 4 * BUDGET_MS) - this.#costMs) / 8;
    const area = STEP * STEP;
    if (this.#costMs > BUDGET_MS && this.#steps < MOST_STEPS) {
      this.#steps++;
      this.#costMs *= area;
    } else if (this.#costMs / area < 0.8 * BUDGET_MS && costMs < this.#costMs * 1.5 && this.#steps > 0) {
      this.#steps--;
      this.#costMs /= area;
    }
  }
}

/**
 * Setting a canvas's size clears it and is slow, even if that size is the same.
 * @param {HTMLCanvasElement} canvas
 * @param {Size} size
 */
export function resize(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/**
 * @param {Size} size
 * @param {number} factor
 */
function scaled({ width, height }, factor) {
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}

// The workers that draw the scenery, one for each core. They take a frame's bands in turn.
//
// They share no memory, which a browser allows only to a page from a specially set up server.

import { Thread } from "page/thread.js";

/** As in the rasterizer. */
const BAND_ROWS = 16;
/** Each has its own copy of the bitmaps in use, and more would gain little. */
const MOST_PAINTERS = 6;

export class Painters {
  threads = Array.from({ length: Math.min(navigator.hardwareConcurrency || 1, MOST_PAINTERS) }, () => new Thread());
  /** @type {ArrayBuffer[]} Those of the last frame. New ones would cost a page fault for each 4 KiB. */
  #spares = [];

  /** @param {WebAssembly.Module} module */
  start(module) {
    return Promise.all(this.threads.map((thread) => thread.start(module)));
  }

  /**
   * @param {Uint8Array} parcel What is in view, from the core. None may be left out, since it has each bitmap only once.
   * @returns The slowest painter's time, and a function that puts the frame on a canvas of its size.
   */
  async paint(parcel) {
    const of = this.threads.length;
    const shares = await Promise.all(this.threads.map((thread, first) => thread.ask({ do: "paint", first, of }, parcel, this.#spares.pop())));
    const put = (/** @type {CanvasRenderingContext2D} */ context) => {
      shares.forEach(({ bytes }, first) => {
        this.#spares.push(bytes.buffer);
        if (!bytes.length) return;
        const image = new ImageData(new Uint8ClampedArray(bytes.buffer, 0, bytes.length), context.canvas.width);
        for (let row = 0; row < image.height; row += BAND_ROWS) {
          context.putImageData(image, 0, row * of + first * BAND_ROWS - row, 0, row, image.width, BAND_ROWS);
        }
      });
    };
    return { costMs: Math.max(...shares.map((share) => share.costMs)), put };
  }
}

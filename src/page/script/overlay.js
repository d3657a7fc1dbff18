// What is drawn over the scenery: the markers' posts, and the line round the chosen record.

import { clamp, one } from "page/dom.js";
import { resize } from "page/picture.js";

/** @import { Head } from "page/core.js" */
/** @import { Post, State } from "page/replies.js" */
/** @import { Picture } from "page/picture.js" */
/** @typedef {{ record: number, left: number, top: number, right: number, bottom: number }} Box */

/** @type {Record<string, string>} As on the map, but lighter, to stand under black text. */
const COLOURS = { "'z_z": "#9cc3ff", "'z_s": "#dcb0f7", "'z_jb": "#7fe3e6", "'z_shp": "#ffd23f", "'z_p": "#ff9f97" };
const OTHER_COLOUR = "#e8ebf0";
const MOST_STACKED_LABELS = 4;

export class Overlay {
  /** @type {HTMLCanvasElement} */
  #canvas = one("#overlay");
  showsPosts = false;
  /** @type {number | null} The index of the record that is outlined. */
  chosen = null;
  /** @type {Box[]} The labels and posts that can be clicked. */
  #boxes = [];
  #drawn = "";

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
  }

  forget() {
    this.#drawn = "";
  }

  /** @param {number[]} pixel */
  recordAt([x, y]) {
    return this.#boxes.find((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom)?.record;
  }

  /**
   * @param {State} state
   * @param {Head} head
   * @returns {Promise<() => void>} Draws it, which waits for the scenery under it.
   */
  async prepare(state, head) {
    const { core, fullSize: size, isSettled } = this.picture;
    // An outline costs more than the scenery, so it waits for the camera to rest.
    const outlined = isSettled ? this.chosen : null;
    const hasPosts = this.showsPosts && !state.run;
    const wanted = [state.at_m, head.turn_deg, head.rise_m, size.width, size.height, outlined, hasPosts].join();
    if (wanted === this.#drawn) return () => {};
    this.#drawn = wanted;
    const outline = outlined === null ? null : await core.picture(size, head, { outline: outlined });
    const posts = hasPosts ? await core.picture(size, head, "posts") : null;
    return () => {
      this.#canvas.hidden = !outline && !posts;
      this.#boxes = [];
      const context = this.#canvas.getContext("2d");
      if (this.#canvas.hidden || !context) return;
      resize(this.#canvas, size);
      context.clearRect(0, 0, size.width, size.height);
      if (outline?.reply) context.putImageData(new ImageData(new Uint8ClampedArray(outline.bytes.buffer), size.width), 0, 0);
      if (posts) this.#drawPosts(context, posts.reply);
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Post[]} posts Nearest first, which is the order in which they get room for a label.
   */
  #drawPosts(context, posts) {
    const unit = 1 / this.picture.zoom;
    context.font = `600 ${12 * unit}px system-ui, sans-serif`;
    context.textBaseline = "middle";
    /** @type {Box[]} */
    const labels = [];
    const placed = posts.map((post) => {
      const box = this.#roomForLabel(post, context.measureText(post.label).width + 10 * unit, 18 * unit, labels);
      if (box) labels.push(box);
      return { post, box };
    });
    for (const { post, box } of placed.reverse()) {
      const width = clamp((post.foot - post.top) / 20, 2.5 * unit, 9 * unit);
      const top = box?.bottom ?? post.top;
      context.fillStyle = "#000a";
      context.fillRect(post.x - width / 2 - unit, top, width + 2 * unit, post.foot - top);
      context.fillStyle = COLOURS[post.tag] ?? OTHER_COLOUR;
      context.fillRect(post.x - width / 2, top, width, post.foot - top);
      this.#boxes.unshift({ record: post.record, left: post.x - width, right: post.x + width, top, bottom: post.foot });
    }
    for (const { post, box } of placed) {
      if (!box) continue;
      context.fillStyle = COLOURS[post.tag] ?? OTHER_COLOUR;
      context.beginPath();
      context.roundRect(box.left, box.top, box.right - box.left, box.bottom - box.top, 4 * unit);
      context.fill();
      context.fillStyle = "#111";
      context.fillText(post.label, box.left + 5 * unit, (box.top + box.bottom + unit) / 2);
    }
    this.#boxes.unshift(...labels);
  }

  /**
   * The lowest place over a post that touches no other label.
   * @param {Post} post
   * @param {number} width
   * @param {number} height
   * @param {Box[]} taken
   */
  #roomForLabel(post, width, height, taken) {
    const left = clamp(post.x - width / 2, 0, this.#canvas.width - width);
    for (let level = 1; level <= MOST_STACKED_LABELS; level++) {
      const top = post.top - level * height * 1.15;
      const box = { record: post.record, left, top, right: left + width, bottom: top + height };
      const touches = (/** @type {Box} */ other) =>
        other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom;
      if (!taken.some(touches)) return box;
    }
    return null;
  }
}

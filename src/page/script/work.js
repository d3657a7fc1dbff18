// The user's edits of the open route, and their history.

/** @import { Core } from "page/core.js" */
/** @import { Document } from "page/replies.js" */
/** @typedef {Map<Document, Uint8Array>} Texts Each as it would be saved. One is never changed, only replaced. */
/** @typedef {{ edits: Texts, bases: Texts, isUnsaved: boolean }} Kept What outlasts a reload. */

/** Older steps are forgotten past this many bytes. */
const MOST_HISTORY_BYTES = 200e6;
/** Keystrokes that follow each other sooner than this are one step. */
const TYPING_MS = 1500;

/**
 * @param {Uint8Array} a
 * @param {Uint8Array | undefined} b
 */
function isSame(a, b) {
  return a.length === b?.length && a.every((byte, index) => byte === b[index]);
}

export class Work {
  /** @type {Texts} */
  edits = new Map();
  /** @type {Texts} The files' own texts when the edits were made. */
  #bases = new Map();
  /** @type {Texts | null} The edits as they were last downloaded. None for a plan that no file has yet. */
  #saved = this.edits;
  /** @type {Texts[]} */
  #undone = [];
  /** @type {Texts[]} */
  #done = [];
  #typedAtMs = -Infinity;

  /**
   * @param {Core} core
   * @param {Partial<Kept>} [kept]
   */
  constructor(core, { edits, bases, isUnsaved = false } = {}) {
    this.core = core;
    if (edits?.size && bases) [this.#done, this.edits, this.#bases] = [[this.edits], edits, bases];
    this.#saved = isUnsaved ? null : this.edits;
  }

  get isUnsaved() {
    return this.edits !== this.#saved;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @returns {Kept} */
  get kept() {
    return { edits: this.edits, bases: this.#bases, isUnsaved: this.isUnsaved };
  }

  markSaved() {
    this.#saved = this.edits;
  }

  /** Tells the core of the edits, for its next opening. */
  use() {
    return this.core.workshop("use", { lengths: [...this.edits].map(([document, bytes]) => [document, bytes.length]) }, [...this.edits.values()]);
  }

  /**
   * @param {Texts} texts
   * @param {boolean} isTyped
   */
  async change(texts, isTyped = false) {
    const edits = new Map([...this.edits, ...texts]);
    for (const [document, bytes] of texts) {
      const base = this.#bases.get(document) ?? (await this.#original(document));
      if (base) this.#bases.set(document, base);
      if (isSame(bytes, base)) edits.delete(document);
    }
    if (!isTyped || performance.now() - this.#typedAtMs > TYPING_MS) this.#done.push(this.edits);
    this.#typedAtMs = isTyped ? performance.now() : -Infinity;
    [this.edits, this.#undone] = [edits, []];
    const size = [...edits.values()].reduce((sum, bytes) => sum + bytes.length, 1);
    this.#done = this.#done.slice(-Math.ceil(MOST_HISTORY_BYTES / size));
  }

  undo() {
    this.#step(this.#done, this.#undone);
  }

  redo() {
    this.#step(this.#undone, this.#done);
  }

  /**
   * @param {Texts[]} from
   * @param {Texts[]} to
   */
  #step(from, to) {
    const edits = from.pop();
    if (!edits) return;
    to.push(this.edits);
    [this.edits, this.#typedAtMs] = [edits, -Infinity];
  }

  /** @param {Document} document */
  async #original(document) {
    const { reply: exists, bytes } = await this.core.workshop("original", { document });
    return exists ? bytes : undefined;
  }

  /**
   * Carries the edits over to what has been saved in the files since they were made.
   * @returns {Promise<{ hasChanged: boolean, clash?: Document }>} Where both changed one line, all stays as it is.
   */
  async followFiles() {
    const before = this.edits;
    for (const [document, base] of this.#bases) {
      const saved = await this.#original(document);
      if (!saved || isSame(saved, base)) continue;
      const carried = async (/** @type {Texts} */ texts) => {
        const own = texts.get(document);
        if (!own) return texts;
        const { reply: isClean, bytes: merged } = await this.core.workshop("merge", { lengths: [base.length, own.length] }, [base, own, saved]);
        if (!isClean) return null;
        const all = new Map(texts);
        return isSame(merged, saved) && all.delete(document) ? all : all.set(document, merged);
      };
      const edits = await carried(this.edits);
      if (!edits) return { hasChanged: this.edits !== before, clash: document };
      if (!this.isUnsaved || !edits.size) this.#saved = edits;
      this.edits = edits;
      const allCarried = async (/** @type {Texts[]} */ steps) => (await Promise.all(steps.map(carried))).flatMap((texts) => texts ?? []);
      [this.#done, this.#undone] = [await allCarried(this.#done), await allCarried(this.#undone)];
      this.#bases.set(document, saved);
    }
    return { hasChanged: this.edits !== before };
  }

  /**
   * Ends a clash. The other text is then one step back in the history.
   * @param {Document} document
   * @param {boolean} keepsOwn
   */
  async settle(document, keepsOwn) {
    const [own, saved] = [this.edits, new Map(this.edits)];
    saved.delete(document);
    this.#bases.set(document, (await this.#original(document)) ?? new Uint8Array());
    [this.#done, this.edits, this.#undone] = keepsOwn ? [[saved], own, []] : [[own], saved, []];
    if (!this.edits.size) this.markSaved();
  }
}

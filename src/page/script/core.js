// The crate's `web` front, in a worker. replies.d.ts has the shapes of its replies.

import { embeddedBytes } from "page/dom.js";
import { pieces } from "page/lzma.js";
import { Painters } from "page/painters.js";
import { language } from "page/texts.js";
import { Thread } from "page/thread.js";

/** @import { Problem } from "page/replies.js" */
/** @import { Answer } from "page/thread.js" */
/** @typedef {{ turn_deg: number, rise_m: number }} Head */
/** @typedef {{ width: number, height: number }} Size */

/** The core refused a request, and says why. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export class Core {
  #thread = new Thread();
  painters = new Painters();
  #module = compile([this.#thread, ...this.painters.threads]);
  /** Whether pictures are drawn without mipmaps. */
  isNearest = false;

  /** Starts, or forgets everything. After a crash, nothing else is possible. */
  async start() {
    const module = await this.#module;
    await Promise.all([this.#thread.start(module), this.ask({ do: "speak", language }), this.painters.start(module)]);
  }

  /**
   * @param {object} request
   * @param {Uint8Array} [bytes]
   */
  ask(request, bytes) {
    return this.#thread.ask(request, bytes);
  }

  /**
   * A request to the session: looking, riding or driving.
   * @param {string} name
   * @param {object} fields
   * @param {Uint8Array} [bytes]
   */
  async run(name, fields = {}, bytes) {
    return accepted(await this.ask({ do: "run", request: { do: name, ...fields } }, bytes)).reply;
  }

  /**
   * A request that edits, makes or exports a route.
   * @param {string} name
   * @param {object} fields
   * @param {Uint8Array[]} parts They come with it, one after another.
   */
  async workshop(name, fields = {}, parts = []) {
    const answer = await this.ask({ do: "workshop", request: { do: name, ...fields } }, joined(parts));
    return name === "import" ? answer : accepted(answer);
  }

  /**
   * @param {Size} size
   * @param {Head} head
   * @param {string | object} wanted
   */
  async picture({ width, height }, head, wanted) {
    return accepted(await this.ask({ do: "picture", request: { width, height, head, is_nearest: this.isNearest, wanted } }));
  }
}

/** @param {Thread[]} threads They unpack a piece each. */
async function compile(threads) {
  const unpacked = pieces(embeddedBytes("module-data")).map((piece, index) => threads[index].unpack(piece));
  return WebAssembly.compile(joined(await Promise.all(unpacked)));
}

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
  return bytes;
}

/** @param {Answer} answer */
function accepted(answer) {
  if (answer.reply?.problem) throw new Refusal(answer.reply.problem);
  return answer;
}

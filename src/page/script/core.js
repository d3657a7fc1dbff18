// The crate's `web` front. replies.d.ts has the shapes of its replies.

import { embeddedBytes } from "page/dom.js";
import { unpack } from "page/lzma.js";
import { language } from "page/texts.js";

/** @import { Problem } from "page/replies.js" */
/** @typedef {{ turn_deg: number, rise_m: number }} Head */
/** @typedef {{ width: number, height: number }} Size */

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, answer(length: number): number }} Exports */

/** The core refused a request, and says why. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export class Core {
  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.module = module;
    /** @type {Exports | null} */
    this.exports = null;
    /** The bytes of the last reply. They last until the next request. */
    this.bytes = new Uint8ClampedArray();
    /** Whether pictures are drawn without mipmaps. */
    this.isNearest = false;
  }

  static async load() {
    const core = new Core(await WebAssembly.compile(unpack(embeddedBytes("module-data"))));
    await core.restart();
    return core;
  }

  /** Forgets everything. After a trap, such as running out of memory, nothing else is possible. */
  async restart() {
    this.exports = null;
    // The zip crate links glue for random numbers, which only writing an encrypted zip would call.
    /** @type {WebAssembly.Imports} */
    const unused = {};
    for (const { module, name } of WebAssembly.Module.imports(this.module)) {
      (unused[module] ??= {})[name] = () => {
        throw new WebAssembly.RuntimeError(`${name} was called`);
      };
    }
    this.exports = /** @type {Exports} */ ((await WebAssembly.instantiate(this.module, unused)).exports);
    this.ask({ do: "speak", language });
  }

  /**
   * @param {object} request
   * @param {Uint8Array} bytes
   * @returns {any} The reply, which each caller gives its type.
   */
  ask(request, bytes = new Uint8Array()) {
    if (!this.exports) throw new Error("the core is restarting");
    const { memory, reserve, answer } = this.exports;
    const json = new TextEncoder().encode(JSON.stringify(request));
    // Each call may grow the memory, which replaces its buffer. Addresses are unsigned.
    const input = reserve(json.length + bytes.length) >>> 0;
    new Uint8Array(memory.buffer).set(json, input);
    new Uint8Array(memory.buffer).set(bytes, input + json.length);
    const output = answer(json.length) >>> 0;
    const [text, textLength, data, dataLength] = new Uint32Array(memory.buffer, output, 4);
    this.bytes = new Uint8ClampedArray(memory.buffer, data, dataLength);
    return JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, text, textLength)));
  }

  /**
   * A request to the session: looking, riding or driving.
   * @param {string} name
   * @param {object} fields
   * @param {Uint8Array} [bytes]
   */
  run(name, fields = {}, bytes) {
    return accepted(this.ask({ do: "run", request: { do: name, ...fields } }, bytes));
  }

  /**
   * A request that edits, makes or exports a route.
   * @param {string} name
   * @param {object} fields
   * @param {Uint8Array[]} parts They come with it, one after another.
   */
  workshop(name, fields = {}, parts = []) {
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
    const reply = this.ask({ do: "workshop", request: { do: name, ...fields } }, bytes);
    return name === "import" ? reply : accepted(reply);
  }

  /** A copy of the last reply's bytes, which outlasts the next request. */
  takeBytes() {
    return new Uint8Array(this.bytes);
  }

  /**
   * @param {Size} size
   * @param {Head} head
   * @param {string | object} wanted
   */
  picture({ width, height }, head, wanted) {
    return accepted(this.ask({ do: "picture", request: { width, height, head, is_nearest: this.isNearest, wanted } }));
  }
}

/** @param {any} reply */
function accepted(reply) {
  if (reply?.problem) throw new Refusal(reply.problem);
  return reply;
}

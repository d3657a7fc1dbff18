// The crate's `web` front, and the shapes of its replies.

import { embedded } from "page/dom.js";

/** @typedef {{ message: string, help: string | null }} Problem */
/** @typedef {{ turn_deg: number, rise_m: number }} Head */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ number: number, gain: number, pitch: number }} Cue */
/** @typedef {{ time_s: number, at_m: number, text: string, weight: string }} RunEvent */
/** @typedef {{ record: number, tag: string, label: string, x: number, top: number, foot: number }} Post */
/** @typedef {{ record: number, line: number, noun: string, source: string, at_m: number, fields: string[][] }} Details */
/**
 * @typedef {{ rule: string, severity: string, file: string, line: number, is_in_route: boolean,
 *   message: string, help: string | null, at_m: number | null }} Finding
 * @typedef {{ counts: number[], lacks_files: boolean, list: Finding[] }} Findings
 */
/**
 * @typedef {{ from_m: number, to_m: number, name: string | null }} Station
 * @typedef {{ title: string, from_m: number, length_m: number, at_m: number, has_run_file: boolean, replay_flags: string,
 *   plan: string, strip: string, signals: number[], stations: Station[], guessed_encoding: string | null,
 *   stand_ins: [kind: string, files: string[]][] }} Route
 * @typedef {{ wanted?: string[], problem?: Problem, names?: string[] | null, is_broken?: boolean,
 *   route?: Route, findings?: Findings | null }} Opened
 */
/**
 * @typedef {{ name: string, meaning: string, lamps: string[], distance_m: number }} SignalAhead
 * @typedef {{ speed_kmh: number, limit_kmh: number, lower_limit: number[] | null, pipe_bar: number,
 *   cylinder_bar: number, power: number, brake: number, lamps: boolean[], signal: SignalAhead | null,
 *   stop_m: number | null, notice: string | null, penalty_points: number }} Cab
 * @typedef {{ time_s: number, is_over: boolean, event_count: number, penalty_count: number,
 *   last_penalty: string | null, cab: Cab, started: (Cue | "horn")[], loops: Cue[], is_buzzing: boolean }} Run
 * @typedef {{ at_m: number, lamps_key: number, train: string, run: Run | null }} State
 */
/**
 * @typedef {{ kind: string, points: number, at_m: number }} Penalty
 * @typedef {{ points: number, run_file: string,
 *   run: { outcome: string, time_s: number, distance_m: number, penalties: Penalty[] } }} Verdict
 */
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
    const core = new Core(await WebAssembly.compile(await embedded("module-data", "gzip").arrayBuffer()));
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

// A worker, as calls that are answered in the order in which they were made.

/** @import { Message } from "page/worker.js" */
/** @typedef {{ reply: any, bytes: Uint8Array<ArrayBuffer>, costMs: number }} Answer Each caller gives the reply its type. */

/**
 * From a disk, a browser starts no worker that is a module or a file, but this one can import a module.
 * It also keeps the messages in order, and answers each with a result or a crash.
 */
const STARTER = `
  const script = import(${JSON.stringify(import.meta.resolve("page/worker.js"))});
  let queue = Promise.resolve();
  onmessage = onmessageerror = (event) => {
    queue = queue.then(async () => (await script).receive(event)).catch((error) => postMessage({ crash: error.message }));
  };`;
const starterUrl = URL.createObjectURL(new Blob([STARTER], { type: "text/javascript" }));

/** The module trapped or ran out of memory. Nothing more can be asked of it until it is restarted. */
export class Crash extends Error {}

export class Thread {
  #worker = new Worker(starterUrl);
  /** @type {{ resolve(value: any): void, reject(error: Error): void }[]} */
  #waiting = [];
  /** @type {Crash | null} Why the worker did not start. */
  #failure = null;

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      const call = this.#waiting.shift();
      if ("crash" in data) call?.reject(new Crash(data.crash));
      else call?.resolve(data);
    };
    const fail = (/** @type {Event} */ event) => {
      const failure = (this.#failure = new Crash(event instanceof ErrorEvent ? event.message : event.type));
      for (const call of this.#waiting.splice(0)) call.reject(failure);
    };
    for (const type of ["error", "messageerror"]) this.#worker.addEventListener(type, fail);
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} packed
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  async unpack(packed) {
    return (await this.#call({ packed, unpacker: import.meta.resolve("page/lzma.js") }, [packed.buffer])).bytes;
  }

  /**
   * Gives it a new instance, which knows nothing.
   * @param {WebAssembly.Module} module
   */
  start(module) {
    return this.#call({ module });
  }

  /**
   * @param {object} request
   * @param {Uint8Array} bytes
   * @param {ArrayBuffer} [spare] It is given away, and may come back with the reply's bytes.
   * @returns {Promise<Answer>}
   */
  async ask(request, bytes = new Uint8Array(), spare) {
    const answer = await this.#call({ json: JSON.stringify(request), bytes, spare }, spare && [spare]);
    return { ...answer, reply: JSON.parse(answer.json) };
  }

  /**
   * @param {Message} message
   * @param {Transferable[]} transfer
   * @returns {Promise<any>}
   */
  #call(message, transfer = []) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#worker.postMessage(message, transfer);
      this.#waiting.push({ resolve, reject });
    });
  }
}

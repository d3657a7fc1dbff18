// Runs in each worker: an instance of the module, which answers the page's messages one by one.
//
// The import map does not reach a worker, so this imports nothing by name.

/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, answer(length: number): number }} Exports */
/** @typedef {{ json: string, bytes: Uint8Array, spare?: ArrayBuffer }} Request A spare buffer may be used for the reply's bytes. */
/** @typedef {{ packed: Uint8Array<ArrayBuffer>, unpacker: string } | { module: WebAssembly.Module } | Request} Message */

/** @type {Exports} */
let exports;

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  // The zip crate links glue for random numbers, which only writing an encrypted zip would call.
  /** @type {WebAssembly.Imports} */
  const unused = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (unused[from] ??= {})[name] = () => {
      throw new WebAssembly.RuntimeError(`${name} was called`);
    };
  }
  exports = /** @type {Exports} */ ((await WebAssembly.instantiate(module, unused)).exports);
}

/** @param {Request} request */
function answer({ json, bytes, spare }) {
  const { memory, reserve, answer } = exports;
  const request = new TextEncoder().encode(json);
  // Each call may grow the memory, which replaces its buffer. Addresses are unsigned.
  const input = reserve(request.length + bytes.length) >>> 0;
  new Uint8Array(memory.buffer).set(request, input);
  new Uint8Array(memory.buffer).set(bytes, input + request.length);
  const output = answer(request.length) >>> 0;
  const [text, textLength, data, dataLength] = new Uint32Array(memory.buffer, output, 4);
  const copy = spare && spare.byteLength >= dataLength ? new Uint8Array(spare, 0, dataLength) : new Uint8Array(dataLength);
  copy.set(new Uint8Array(memory.buffer, data, dataLength));
  return { json: new TextDecoder().decode(new Uint8Array(memory.buffer, text, textLength)), bytes: copy };
}

/** @param {Message} message */
async function handle(message) {
  if ("packed" in message) {
    const { unpack } = await import(message.unpacker);
    const bytes = unpack(message.packed);
    postMessage({ bytes }, { transfer: [bytes.buffer] });
  } else if ("module" in message) {
    await instantiate(message.module);
    postMessage({});
  } else {
    const [startMs, reply] = [performance.now(), answer(message)];
    postMessage({ ...reply, costMs: performance.now() - startMs }, { transfer: [reply.bytes.buffer] });
  }
}

/** @param {MessageEvent<Message>} event */
export function receive({ data }) {
  return handle(data);
}

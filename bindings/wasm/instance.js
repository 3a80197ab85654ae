// One instance of the WebAssembly module. src/frontends/wasm is its other side.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {(message: object, payload?: Uint8Array) => void} Call */

export async function compile() {
  // Not every host gives the file the type that streaming compilation asks for.
  const response = await fetch(new URL("fivefold.wasm", import.meta.url));
  if (!response.ok) throw new Error(`fivefold.wasm: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {WebAssembly.Module} module */
export function newSearcher(module) {
  const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/** @param {WebAssembly.Module} module @param {(event: any, payload: Bytes) => void} onEvent @returns {Promise<Call>} */
export async function instantiate(module, onEvent) {
  let panic = "";
  /** @param {number} start @param {number} length */
  const copy = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length).slice();
  const host = {
    now: () => performance.now(),
    random_word: () => crypto.getRandomValues(new Uint32Array(1))[0],
    /** @param {number[]} at */
    emit(...[json, jsonLength, payload, payloadLength]) {
      const event = JSON.parse(new TextDecoder().decode(copy(json, jsonLength)));
      if (event.event === "panic") panic = event.text;
      else onEvent(event, copy(payload, payloadLength));
    },
  };
  const instance = await WebAssembly.instantiate(module, { host });
  const exports = /** @type {{ memory: WebAssembly.Memory, reserve(length: number): number, call(): void }} */ (
    instance.exports
  );
  return (message, payload = new Uint8Array()) => {
    const json = new TextEncoder().encode(`${JSON.stringify(message)}\0`);
    const start = exports.reserve(json.length + payload.length) >>> 0;
    const memory = new Uint8Array(exports.memory.buffer);
    memory.set(json, start);
    memory.set(payload, start + json.length);
    try {
      exports.call();
    } catch (cause) {
      throw new Error(panic || `${cause}: the memory may have run out`, { cause });
    }
  };
}

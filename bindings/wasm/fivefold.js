// fivefold in a page, with no server. docs/site.md describes this module, and fivefold.d.ts has its types.

/** @import * as api from "./fivefold.js" */
import { compile, newSearcher } from "./instance.js";

/** @type {typeof api.open} */
export function open(onReply, { keep = false, onFailure = reportError } = {}) {
  const worker = new Worker(new URL("room-worker.js", import.meta.url), { type: "module" });
  const close = () => worker.terminate();
  /** @param {string} why */
  const fail = (why) => {
    close();
    onFailure(new Error(why));
  };
  worker.onerror = ({ message }) => fail(message ?? "the worker cannot be loaded");
  worker.onmessage = ({ data: { reply, failure } }) => {
    if (failure) return fail(failure);
    const end = reply.indexOf(0);
    const json = new TextDecoder().decode(end < 0 ? reply : reply.subarray(0, end));
    onReply(JSON.parse(json), end < 0 ? undefined : reply.subarray(end + 1));
  };
  worker.postMessage({ keep });
  return { send: (request, file) => worker.postMessage({ request, file }), close };
}

/** @type {typeof api.createEngine} */
export function createEngine() {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  const closing = new AbortController();

  /** @param {object} query @param {AbortSignal} signal */
  async function answer(query, signal) {
    const compiled = await (module ??= compile());
    signal.throwIfAborted();
    const own = (worker ??= newSearcher(compiled));
    const over = new AbortController();
    return new Promise((resolve, reject) => {
      /** @param {unknown} cause */
      const abandon = (cause) => {
        own.terminate();
        worker = undefined;
        reject(cause);
      };
      signal.addEventListener("abort", () => abandon(signal.reason), { signal: over.signal });
      own.onerror = () => abandon(new Error("the worker cannot be loaded"));
      own.onmessage = ({ data: { failure, finding } }) => {
        if (failure) abandon(new Error(failure));
        const found = finding && JSON.parse(new TextDecoder().decode(finding));
        if (found?.error) reject(new Error(found.error));
        else if (found) resolve(found);
      };
      own.postMessage({ call: "query", payload: new TextEncoder().encode(JSON.stringify(query)) });
    }).finally(() => over.abort());
  }

  /** @param {string} task */
  const asking =
    (task) =>
    (/** @type {string} */ moves, /** @type {api.Options} */ { signal, ...options } = {}) => {
      const either = AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]);
      const turn = queue.then(() => answer({ ...options, task, moves }, either));
      queue = turn.catch(() => {});
      return turn;
    };

  return {
    analyze: asking("analyze"),
    solve: asking("solve"),
    review: asking("review"),
    balance: asking("balance"),
    referee: asking("referee"),
    swaps: asking("swaps"),
    tournament: asking("tournament"),
    close() {
      closing.abort();
      worker?.terminate();
    },
  };
}

// Does a job of doors.py through a server's WebSocket or a site's WebAssembly, and prints its seconds.

import { readFile } from "node:fs/promises";
import * as timers from "node:timers";
import { pathToFileURL } from "node:url";
import * as threads from "node:worker_threads";

/** @typedef {{ task: string, games: string[], limits: object, file?: string }} Job */
/** @typedef {(message: object, file?: Uint8Array) => void} Send */

// What the site's scripts expect of a browser. Each of its workers starts in this file too.
Object.assign(globalThis, {
  reportError: console.error,
  setTimeout: (/** @type {() => void} */ call, /** @type {number} */ delay) => Number(timers.setTimeout(call, delay)),
  fetch: async (/** @type {URL} */ url) => new Response(await readFile(url)),
  Worker: class extends threads.Worker {
    /** @param {URL} url */
    constructor(url) {
      super(new URL(import.meta.url), { workerData: url.href });
      this.on("message", (data) => Reflect.get(this, "onmessage")?.({ data }));
    }
  },
});

/** Runs a job in a room. @param {Job} job @param {(onReply: (reply: any) => void) => Promise<Send>} connect */
async function inRoom({ task, games, limits, file }, connect) {
  /** @type {(reply: any) => void} */
  let listener = () => {};
  const send = await connect((reply) => listener(reply));
  /** @param {object} message @param {(reply: any) => boolean} isLast @param {Uint8Array} [bytes] */
  const ask = (message, isLast, bytes) => new Promise((resolve, reject) => {
    listener = (reply) => (reply.type === "error" ? reject(new Error(reply.message)) : isLast(reply) && resolve(reply));
    send(message, bytes);
  });
  const is = (/** @type {string} */ type) => (/** @type {any} */ reply) => reply.type === type;
  await ask({ type: "ping" }, is("pong"));
  const start = performance.now();
  if (file) {
    await ask({ type: "study" }, is("state"), await readFile(file));
    await (task === "book" ? ask({ type: "book" }, is("notice")) : ask({ type: "save" }, is("record")));
  }
  for (const record of games ?? []) {
    await ask({ type: "study", record }, is("state"));
    if (task === "analyze") await ask({ type: "analyze", ...limits }, (reply) => reply.done);
    if (task === "solve") await ask({ type: "prove", ...limits }, is("proof"));
    if (task === "review") {
      const reviews = (/** @type {any} */ reply) => (reply.progress ?? reply).review;
      await ask({ type: "review", ...limits }, reviews);
      await ask({ type: "ping" }, (reply) => reviews(reply) === null);
    }
  }
  return performance.now() - start;
}

/** @param {Job} job @param {string} address */
function onServer(job, address) {
  return inRoom(job, async (onReply) => {
    const socket = new WebSocket(address);
    socket.onmessage = ({ data }) => onReply(JSON.parse(data));
    await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
    return (message, file) => socket.send(file ?? JSON.stringify(message));
  });
}

/** @param {Job} job @param {string} folder */
async function onSite(job, folder) {
  const { createEngine, open } = await import(pathToFileURL(`${folder}/fivefold.js`).href);
  if (job.file) {
    return inRoom(job, async (onReply) => {
      const room = open(onReply);
      return (message, file) => room.send(message, file && new Uint8Array(file).buffer);
    });
  }
  const engine = createEngine();
  await engine.referee("");
  const start = performance.now();
  for (const game of job.games) await engine[job.task](game, job.limits);
  return performance.now() - start;
}

if (threads.parentPort) {
  const port = threads.parentPort;
  Object.assign(globalThis, { onmessage: null, postMessage: port.postMessage.bind(port) });
  await import(threads.workerData);
  port.on("message", (data) => Reflect.get(globalThis, "onmessage")({ data }));
} else {
  const [job, place] = process.argv.slice(2);
  setTimeout(() => { throw new Error("no answer in ten minutes"); }, 600_000);
  console.log((await (place.startsWith("ws:") ? onServer : onSite)(JSON.parse(job), place)) / 1000);
  process.exit();
}

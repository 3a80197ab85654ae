// Holds the room, and does for it what the server would: its clock, its searches and its storage.

/** @import { Bytes, Call } from "./instance.js" */
import { compile, instantiate, newSearcher } from "./instance.js";
import { load, prune, store } from "./storage.js";

const TICK_MS = 100;
const TICKS_BETWEEN_STORES = 10;
/** A tab that is being reloaded lets go of its game within this time. */
const LOCK_WAIT_MS = 1500;

/** A job that runs, or waits for its time. Ending one means ending its worker.
 * @type {Record<string, { worker?: Worker, job?: { timer: number, isRunning: boolean } }>} */
const lanes = { Foreground: {}, Background: {} };
/** @type {WebAssembly.Module} */
let module;
/** @type {Call} */
let call;
let keeps = false;
/** The game that this tab may write to, and how to let go of it. @type {{ game: string, release: () => void } | undefined} */
let held;

/** Calls wait for each other, and for the start and for any game that is being loaded. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Promise<void> | undefined} */
let loading;

/** @param {() => unknown} task */
function inTurn(task) {
  queue = queue.then(task).then(() => loading).catch((cause) => postMessage({ failure: String(cause) }));
}

/** @param {object} reply */
const send = (reply) => postMessage({ reply: new TextEncoder().encode(JSON.stringify(reply)) });

/** @param {string} name */
function cancel(name) {
  const lane = lanes[name];
  clearTimeout(lane.job?.timer);
  if (lane.job?.isRunning) {
    lane.worker?.terminate();
    lane.worker = undefined;
  }
  lane.job = undefined;
}

/** @param {{ lane: string, delay: number, id: unknown }} event @param {Bytes} payload */
function run({ lane: name, delay, id }, payload) {
  cancel(name);
  const lane = lanes[name];
  const begin = () => {
    const worker = (lane.worker ??= newSearcher(module));
    /** @param {string} text */
    const fail = (text) => inTurn(() => {
      if (lane.job !== job) return;
      cancel(name);
      call({ call: "failed", lane: name, text });
    });
    worker.onerror = () => fail("The search cannot start");
    worker.onmessage = ({ data }) => {
      if (data.number !== job.timer) return;
      if (data.failure) return fail(data.failure);
      if (data.is_last) job.isRunning = false;
      if (data.finding) inTurn(() => lane.job === job && call({ call: "finding", id }, data.finding));
    };
    job.isRunning = true;
    worker.postMessage({ number: job.timer, call: "search", payload });
  };
  const job = { timer: setTimeout(begin, delay), isRunning: false };
  lane.job = job;
}

/** Two tabs that wrote to one game would undo each other's work. Says whether this one may.
 * @param {string} game @returns {Promise<boolean>} */
function hold(game) {
  if (!keeps || !navigator.locks || held?.game === game) return Promise.resolve(true);
  return new Promise((answer) => {
    const keep = () => new Promise((release) => {
      held?.release();
      held = { game, release: () => release(undefined) };
      answer(true);
    });
    navigator.locks.request(game, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, keep).catch(() => answer(false));
  });
}

/** @param {{ game: string, id: unknown }} event */
async function bringBack({ game, id }) {
  const [stored, sgf] = keeps ? await load(game).catch(() => []) : [];
  const copy = stored !== undefined && !(await hold(game));
  loading = undefined;
  call({ call: "loaded", game, id, stored, copy }, sgf);
}

let hasWarned = false;

/** @param {unknown} cause */
function warn(cause) {
  if (!hasWarned) send({ type: "notice", text: `The browser cannot store this (${cause}). Download it to keep it.` });
  hasWarned = true;
}

/** @param {any} event @param {Bytes} payload */
function onEvent(event, payload) {
  switch (event.event) {
    case "reply":
      return postMessage({ reply: payload }, { transfer: [payload.buffer] });
    case "run":
      return run(event, payload);
    case "cancel":
      return cancel(event.lane);
    case "enter":
      return void hold(event.game);
    case "load":
      return void (loading = bringBack(event));
    case "store":
      return void (keeps && store(event.game, event.stored, payload).catch(warn));
  }
}

/** @param {boolean} keep */
async function start(keep) {
  keeps = keep;
  module = await compile();
  call = await instantiate(module, onEvent);
  call({ call: "hello" });
  let ticks = 0;
  setInterval(() => inTurn(() => call({ call: "tick", store_analysis: keeps && ++ticks % TICKS_BETWEEN_STORES === 0 })), TICK_MS);
  if (keeps) prune().catch(() => {});
}

onmessage = ({ data }) => {
  if ("keep" in data) return inTurn(() => start(data.keep));
  const json = JSON.stringify(data.request);
  inTurn(async () => {
    const parts = data.file ? [json, "\0", data.file] : [json];
    call({ call: data.file ? "binary" : "text" }, new Uint8Array(await new Blob(parts).arrayBuffer()));
  });
};

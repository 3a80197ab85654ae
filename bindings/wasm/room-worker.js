// Holds the room, and does for it what the server would: its clock, its searches and its storage.

/** @import { Bytes, Call } from "./instance.js" */
/** @import { Update } from "./storage.js" */
import { compile, instantiate, newSearcher } from "./instance.js";
import { list, load, remove, store } from "./storage.js";

const TICK_MS = 100;
const TICKS_BETWEEN_STORES = 10;
const RETRY_MS = 3000;
/** A tab that is being reloaded lets go of its game within this time. */
const LOCK_WAIT_MS = 1500;

/** For each priority, the job that runs or waits for its time. Ending one means ending its worker.
 * @type {Record<string, { worker?: Worker, job?: { timer: number, isRunning: boolean } }>} */
const slots = { Foreground: {}, Background: {}, Long: {} };
/** @type {WebAssembly.Module} */
let module;
/** @type {Call} */
let call;
let keeps = false;
/** The game that this tab may write to, and how to let go of it. @type {{ game: string, release: () => void } | undefined} */
let held;

/** Calls wait for each other, and for the start and for what is being read. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Promise<void> | undefined} */
let loading;

/** @param {() => unknown} task */
function inTurn(task) {
  queue = queue
    .then(task)
    .then(() => loading)
    .catch((cause) => postMessage({ failure: String(cause) }));
}

/** Reading, writing and replies keep their order, so what the page shows has been stored. @type {Promise<unknown>} */
let outgoing = Promise.resolve();

/** @param {() => unknown} task */
const afterStoring = (task) =>
  (outgoing = outgoing.then(task).catch((cause) => postMessage({ failure: String(cause) })));

/** @param {object} reply */
const send = (reply) => postMessage({ reply: new TextEncoder().encode(JSON.stringify(reply)) });

/** @param {unknown} id @param {string} text */
const refuse = (id, text) =>
  send({ type: "error", id, code: "refused", message: text, phrase: { id: "verbatim", args: { text } } });

/** @param {string} name */
function cancel(name) {
  const slot = slots[name];
  clearTimeout(slot.job?.timer);
  if (slot.job?.isRunning) {
    slot.worker?.terminate();
    slot.worker = undefined;
  }
  slot.job = undefined;
}

/** @param {{ priority: string, delay: number, id: unknown }} event @param {Bytes} payload */
function run({ priority: name, delay, id }, payload) {
  cancel(name);
  const slot = slots[name];
  const begin = () => {
    const worker = (slot.worker ??= newSearcher(module));
    /** @param {string} text */
    const fail = (text) =>
      inTurn(() => {
        if (slot.job !== job) return;
        cancel(name);
        call({ call: "failed", priority: name, text });
      });
    worker.onerror = () => fail("The search cannot start");
    worker.onmessage = ({ data }) => {
      if (data.number !== job.timer) return;
      if (data.failure) return fail(data.failure);
      if (data.is_last) job.isRunning = false;
      if (data.finding) inTurn(() => slot.job === job && call({ call: "output", id }, data.finding));
    };
    job.isRunning = true;
    worker.postMessage({ number: job.timer, call: "search", payload });
  };
  const job = { timer: setTimeout(begin, delay), isRunning: false };
  slot.job = job;
}

/** Two tabs that wrote to one game would undo each other's work. Says whether this one may.
 * @param {string} game @returns {Promise<boolean>} */
function hold(game) {
  if (!keeps || !navigator.locks || held?.game === game) return Promise.resolve(true);
  return new Promise((answer) => {
    const keep = () =>
      new Promise((release) => {
        held?.release();
        held = { game, release: () => release(undefined) };
        answer(true);
      });
    navigator.locks.request(game, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, keep).catch(() => answer(false));
  });
}

/** The updates that have yet to be stored, by game. @type {Map<string, Update>} */
const unstored = new Map();
/** Why they have not been. @type {string | null} */
let fault = null;

/** @param {string} game @param {Update} update */
function keep(game, update) {
  afterStoring(() => {
    const earlier = unstored.get(game);
    const analysis = update.analysis ?? earlier?.analysis ?? null;
    const games = earlier && !update.sgf ? { sgf: earlier.sgf, edits: earlier.edits + update.edits } : {};
    unstored.set(game, { ...update, ...games, analysis });
    return storeAll();
  });
}

async function storeAll() {
  const hadFault = fault !== null;
  fault = null;
  for (const [game, update] of unstored) {
    try {
      await store(game, update);
      unstored.delete(game);
    } catch (cause) {
      fault =
        cause instanceof Error && cause.name === "QuotaExceededError" ? "the browser's storage is full" : String(cause);
    }
  }
  const now = fault;
  if (now || hadFault) inTurn(() => call({ call: "written", fault: now }));
}

/** @param {{ game: string, id: unknown }} event */
async function bringBack({ game, id }) {
  await outgoing;
  if (unstored.has(game)) {
    return refuse(id, `That is waiting to be stored: ${fault}`);
  }
  const { stored, sgf } = keeps ? await load(game).catch(() => ({ stored: undefined, sgf: undefined })) : {};
  const copy = stored !== undefined && !(await hold(game));
  call({ call: "loaded", game, id, stored, copy }, sgf);
}

/** @param {{ answers: boolean, id?: unknown }} purpose */
async function takeInventory(purpose) {
  await outgoing;
  call({ call: "inventory", rooms: keeps ? await list().catch(() => []) : [], ...purpose });
}

/** @param {{ game: string, id: unknown }} event */
async function deleteGame({ game, id }) {
  await outgoing;
  try {
    const locks = await navigator.locks?.query();
    if (locks?.held?.some(({ name }) => name === game)) throw new Error("it is open in another tab");
    unstored.delete(game);
    await remove(game);
    await takeInventory({ answers: false });
    send({ type: "deleted", id, game });
  } catch (cause) {
    refuse(id, `Cannot delete it: ${cause instanceof Error ? cause.message : cause}`);
  }
}

/** @param {any} event @param {Bytes} payload */
function onEvent(event, payload) {
  switch (event.event) {
    case "reply":
      return void afterStoring(() => postMessage({ reply: payload }, { transfer: [payload.buffer] }));
    case "run":
      return run(event, payload);
    case "cancel":
      return cancel(event.priority);
    case "enter":
      return void hold(event.game);
    case "load":
      return void (loading = bringBack(event));
    case "list":
      return void (loading = takeInventory({ answers: true, id: event.id }));
    case "delete":
      return void (loading = deleteGame(event));
    case "discard":
      return void afterStoring(() => remove(event.game).catch(() => {}));
    case "store":
      return void (keeps && keep(event.game, { ...event, sgf: payload.length > 0 ? payload : undefined }));
  }
}

async function start() {
  module = await compile();
  call = await instantiate(module, onEvent);
  if (keeps) await takeInventory({ answers: false });
  call({ call: "hello" });
  let ticks = 0;
  setInterval(
    () => inTurn(() => call({ call: "tick", store_analysis: keeps && ++ticks % TICKS_BETWEEN_STORES === 0 })),
    TICK_MS,
  );
  setInterval(() => fault && afterStoring(storeAll), RETRY_MS);
}

onmessage = ({ data }) => {
  if ("keep" in data)
    return inTurn(() => {
      keeps = data.keep;
      return start();
    });
  const json = JSON.stringify(data.request);
  inTurn(async () => {
    const parts = data.file ? [json, "\0", data.file] : [json];
    call({ call: data.file ? "binary" : "text" }, new Uint8Array(await new Blob(parts).arrayBuffer()));
  });
};

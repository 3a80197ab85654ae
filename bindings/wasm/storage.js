// The rooms in IndexedDB. Each has a head, its games as SGF, a journal of later edits, and its analysis.

/** @import { Bytes } from "./instance.js" */
/** @typedef {{ game: string, version: number, head: string, time: number }} Head */
/** What has changed in a room. New games replace the old ones and their journal.
 * @typedef {{ version: number, head: string, sgf?: Bytes, edits: string, analysis: string | null }} Update */

const STORES = ["heads", "games", "edits", "analyses"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }),
  );

/** @param {IDBTransaction} transaction */
const completion = (transaction) =>
  new Promise((oncomplete, reject) =>
    Object.assign(transaction, { oncomplete, onabort: () => reject(transaction.error) }),
  );

/** The keys of a room's journal: its name and a number. @param {string} game */
const journalOf = (game) => IDBKeyRange.bound([game, 0], [game, Infinity]);

/** @type {IDBDatabase | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function open(mode) {
  if (!database) {
    const request = indexedDB.open("fivefold", 2);
    // Version 1 had only the heads and the games.
    request.onupgradeneeded = () => {
      for (const name of STORES)
        if (!request.result.objectStoreNames.contains(name)) request.result.createObjectStore(name);
    };
    database = await result(request);
    database.onclose = () => (database = undefined);
  }
  const transaction = database.transaction(STORES, mode);
  const [heads, games, edits, analyses] = STORES.map((name) => transaction.objectStore(name));
  return { transaction, heads, games, edits, analyses };
}

/** @param {string} game @param {Update} update */
export async function store(game, { version, head, sgf, edits: lines, analysis }) {
  const { transaction, heads, games, edits, analyses } = await open("readwrite");
  heads.put({ version, head, time: Date.now() }, game);
  if (analysis) analyses.put(analysis, game);
  if (sgf) {
    games.put(sgf, game);
    edits.delete(journalOf(game));
  }
  if (lines) {
    const last = edits.openKeyCursor(journalOf(game), "prev");
    last.onsuccess = () => {
      const key = last.result?.key;
      edits.put(lines, [game, Array.isArray(key) ? Number(key[1]) + 1 : 0]);
    };
  }
  await completion(transaction);
}

/** @param {string} game @returns {Promise<{ stored?: object, sgf?: Bytes }>} */
export async function load(game) {
  const { heads, games, edits, analyses } = await open("readonly");
  const requests = [heads.get(game), games.get(game), edits.getAll(journalOf(game)), analyses.get(game)];
  const [head, sgf, lines, analysis = ""] = await Promise.all(requests.map(result));
  return head ? { stored: { head: { ...head, game }, edits: lines.join(""), analysis }, sgf } : {};
}

/** @returns {Promise<Head[]>} */
export async function list() {
  const { heads } = await open("readonly");
  const [names, all] = await Promise.all([result(heads.getAllKeys()), result(heads.getAll())]);
  return all.map((head, i) => ({ ...head, game: names[i] }));
}

/** @param {string} game */
export async function remove(game) {
  const { transaction, heads, games, edits, analyses } = await open("readwrite");
  for (const part of [heads, games, analyses]) part.delete(game);
  edits.delete(journalOf(game));
  await completion(transaction);
}

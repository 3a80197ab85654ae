// The rooms in IndexedDB: a head with a version, and the games as SGF.

/** @import { Bytes } from "./instance.js" */
/** @typedef {{ version: number, head: string, unsaved: boolean, time?: number }} Stored */

const MOST_ROOMS = 500;
const STORES = ["heads", "games"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function open(mode) {
  if (!database) {
    const request = indexedDB.open("fivefold", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    database = result(request);
  }
  const transaction = (await database).transaction(STORES, mode);
  return { transaction, heads: transaction.objectStore("heads"), games: transaction.objectStore("games") };
}

/** @param {string} game @param {Stored} stored @param {Bytes} sgf Empty if it has not changed. */
export async function store(game, stored, sgf) {
  const { transaction, heads, games } = await open("readwrite");
  heads.put({ ...stored, time: Date.now() }, game);
  if (sgf.length > 0) games.put(sgf, game);
  transaction.commit();
  await new Promise((oncomplete, reject) => Object.assign(transaction, { oncomplete, onabort: () => reject(transaction.error) }));
}

/** @param {string} game @returns {Promise<[Stored?, Bytes?]>} */
export async function load(game) {
  const { heads, games } = await open("readonly");
  return Promise.all([result(heads.get(game)), result(games.get(game))]);
}

/** Removes the rooms that were used longest ago, but no unsaved study. */
export async function prune() {
  const { heads, games } = await open("readwrite");
  if ((await result(heads.count())) <= MOST_ROOMS) return;
  const [names, all] = await Promise.all([result(heads.getAllKeys()), result(heads.getAll())]);
  const rooms = all.map((stored, i) => ({ ...stored, name: names[i] })).sort((a, b) => b.time - a.time);
  for (const { name, unsaved } of rooms.slice(MOST_ROOMS)) {
    if (!unsaved) for (const part of [heads, games]) part.delete(name);
  }
}

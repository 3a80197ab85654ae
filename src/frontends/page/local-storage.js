// What the browser remembers: settings, seats, and the games and studies that it has been at.

/** @import { Phrase } from "./messages.js" */
import { field } from "./dom.js";

/** In place of a token: this browser only watches the game. */
export const NO_SEAT = "none";

/** Stands in for the browser's storage where that is full or switched off. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return memory.get(key) ?? localStorage.getItem(`fivefold-1-${key}`) ?? undefined;
  } catch {
    return memory.get(key);
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`fivefold-1-${key}`, value);
    memory.delete(key);
  } catch {
    memory.set(key, value);
  }
}

/** Brings a control back as it was left. @param {string} id */
export function keepSetting(id) {
  const [control, kept] = [field(id), recall(id)];
  const isBox = control.type === "checkbox";
  if (kept !== undefined && isBox) control.checked = kept === "true";
  else if (kept !== undefined) control.value = kept;
  control.addEventListener("change", () => remember(id, String(isBox ? control.checked : control.value)));
}

const seats = () => new URLSearchParams(recall("seats"));

/** @param {string} game */
export const seatAt = (game) => seats().get(game);

/** @param {string} game @param {string} token */
export function keepSeat(game, token) {
  const all = seats();
  all.set(game, token);
  remember("seats", String(all));
}

/** `source` names the game and the moves that a study was copied from.
 * @typedef {{ game: string, isStudy: boolean, title: string, time: number, unsaved: boolean,
 *   isEmpty: boolean, isGuest?: boolean, earlier?: string[], phrases?: Phrase[], source?: string }} Visit */

/** The latest first. @returns {Visit[]} */
export const visits = () => JSON.parse(recall("recent") ?? "[]");

/** @param {string} game */
export function forget(game) {
  remember("recent", JSON.stringify(visits().filter((visit) => visit.game !== game)));
  remember("seats", String(new URLSearchParams([...seats()].filter(([other]) => other !== game))));
}

/** Of the rooms with an empty board, only the latest is worth coming back to. @param {Visit} visit */
export function noteVisit(visit) {
  const all = visits();
  const source = visit.source ?? all.find(({ game }) => game === visit.game)?.source;
  const others = all.filter(({ game, isEmpty }) => game !== visit.game && !(isEmpty && visit.isEmpty));
  remember("recent", JSON.stringify([{ ...visit, source }, ...others]));
}

// What the browser remembers: settings, seats, and the latest games and studies.

import { field } from "./dom.js";

const SEATS_KEPT = 500;
const RECENT_KEPT = 50;
/** In place of a token: this browser only watches the game. */
export const NO_SEAT = "none";

/** Stands in for the browser's storage where that is switched off. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`fivefold-1-${key}`) ?? memory.get(key);
  } catch {
    return memory.get(key);
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`fivefold-1-${key}`, value);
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
  const others = [...seats()].filter(([other]) => other !== game).slice(1 - SEATS_KEPT);
  remember("seats", String(new URLSearchParams([...others, [game, token]])));
}

/** `source` names the game and the moves that a study was copied from.
 * @typedef {{ game: string, isStudy: boolean, title: string, time: number, unsaved: boolean,
 *   isEmpty: boolean, source?: string }} Place */

/** The latest first. @returns {Place[]} */
export const recent = () => JSON.parse(recall("recent") ?? "[]");

/** @param {string} game */
export const forget = (game) => remember("recent", JSON.stringify(recent().filter((place) => place.game !== game)));

/** Unsaved work stays in the list, however old it is. @param {Place} place */
export function noteVisit(place) {
  const source = place.source ?? recent().find(({ game }) => game === place.game)?.source;
  const others = recent().filter(({ game, unsaved }, rank) => game !== place.game && (unsaved || rank < RECENT_KEPT));
  remember("recent", JSON.stringify([{ ...place, source }, ...others]));
}

// What the address carries, and what the browser remembers.
// A game's link is #game=ID. A position's is #rule=renju&size=15x15&moves=h8i9, with &at=N to look back.

/** @import { Request, State } from "./messages.js" */
import { label } from "./dom.js";

const SEATS_KEPT = 50;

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

const seats = () => new URLSearchParams(recall("seats"));

/** @param {string} game @param {string} token */
export function keepSeat(game, token) {
  const others = [...seats()].filter(([other]) => other !== game).slice(1 - SEATS_KEPT);
  remember("seats", String(new URLSearchParams([...others, [game, token]])));
}

/** @param {string} game @returns {Request} */
export function joining(game) {
  return { type: "join", game, token: seats().get(game), name: recall("name") };
}

/** @param {string} game */
export const gameLink = (game) => new URL(`#game=${game}`, location.href).href;

/** The fields that set up a state's rule, size and first `count` moves.
 * @param {State} state @param {number} count */
export function position(state, count) {
  const moves = [...state.moves, ...state.undone].slice(0, count).map(label).join("").toLowerCase();
  return { rule: state.rule, size: `${state.width}x${state.height}`, record: moves || undefined };
}

/** A link to the first `count` moves, which opens at move `at`.
 * @param {State} state @param {number} count */
export function positionLink(state, count, at = count) {
  const { rule, size, record } = position(state, count);
  const fields = new URLSearchParams({ rule, size, moves: record ?? "" });
  if (at < count) fields.set("at", String(at));
  return new URL(`#${fields}`, location.href).href;
}

/** The requests that open what the address names; none if it names nothing. @returns {Request[]} */
export function requestsForAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [game, moves, at] = [fields.get("game"), fields.get("moves"), fields.get("at")];
  if (game) return [joining(game)];
  if (moves === null) return [];
  const [rule, size] = [fields.get("rule"), fields.get("size")];
  /** @type {Request} */
  const study = { type: "study", rule, size, record: moves || undefined };
  return at === null ? [study] : [study, { type: "goto", moves: Number(at) }];
}

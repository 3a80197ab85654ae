// A move in a game is remembered until its room has answered, since a connection may die with it on the way.

/** @import { Point, State } from "./messages.js" */
import { t } from "./language.js";
import { ask, isYourTurn, same, say, store, tell } from "./store.js";

/** @param {State} state */
const placeOf = ({ stones, opening, turn }) => JSON.stringify([store.game, stones, opening.offers, turn]);

/** @param {Point} point @param {State} state */
export function playInGame(point, state) {
  ask({ type: "move", id: "move", ...point });
  if (!isYourTurn(state)) return;
  store.unconfirmed = { point, place: placeOf(state), game: store.game };
  if (!store.online) say(t("move-waits", { point }));
}

/** Sends the move again if the game still waits for it, and else says that it was lost.
 * @param {State} state @param {unknown} id @param {boolean} hasJustJoined */
export function followMove(state, id, hasJustJoined) {
  if (!store.unconfirmed || !(hasJustJoined || id === "move")) return;
  const { point, place, game } = store.unconfirmed;
  if (hasJustJoined && place === placeOf(state)) return tell({ type: "move", id: "move", ...point });
  store.unconfirmed = undefined;
  const hasArrived = [...state.stones, ...state.opening.offers].some((other) => same(other, point));
  if (hasJustJoined && game === store.game && !hasArrived) say(t("move-lost", { point }), true);
}

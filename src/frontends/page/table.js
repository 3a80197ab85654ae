// All that the page knows. The server's state is the truth; the rest is what is being looked at.

/** @import { Colour, Heat, Point, Proof, State, Thinking } from "./messages.js" */

export const table = {
  online: false,
  game: "",
  /** The game that study was entered from. */
  gameLeft: "",
  /** @type {State | undefined} */
  state: undefined,
  /** When the state's clocks were read. */
  stateTime: 0,
  /** How many moves are shown while the player looks back in a game. @type {number | undefined} */
  lookingAt: undefined,
  /** The latest search, and how many stones its position had.
   * @type {(Thinking & { stones: number }) | undefined} */
  thinking: undefined,
  /** @type {Heat["points"]} */
  heat: [],
  /** @type {Point[]} */
  hint: [],
  /** @type {Proof | "pending" | undefined} */
  proof: undefined,
  message: { text: "", isError: false },
};

/** The moves that can be stepped through. @param {State} state */
export const line = (state) =>
  state.mode === "study" ? [...state.moves, ...state.undone] : state.moves;

/** How many of them are on the board. @param {State} state */
export const shown = (state) => table.lookingAt ?? state.moves.length;

/** @param {State} state @param {Colour} colour */
export const playerOf = (state, colour) => state.players[colour === "black" ? 0 : 1];

/** @param {State} state */
export const isYourTurn = (state) => state.turn !== null && playerOf(state, state.turn.player).yours;

/** Whether a click on an empty point would be a move. @param {State} state */
export const canPlace = (state) =>
  table.online && table.lookingAt === undefined && isYourTurn(state) && state.turn?.task !== "choose";

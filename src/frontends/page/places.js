// Going from one game or study to another, and keeping the address and the Back button true.
// A room's link is #game=ID. A position's is #rule=renju&size=15x15&moves=h8i9, with &at=N to look back.

/** @import { Failure, Request, State } from "./messages.js" */
import { byId, capital, counted, dialog, field } from "./dom.js";
import { NO_SEAT, forget, keepSeat, noteVisit, recall, recent, seatAt } from "./memory.js";
import { COLOURS, after, ask, letter, onClick, onDraw, say, shown, stonesAt, table, tell } from "./table.js";

/** What the next room is a copy of. @type {string | undefined} */
let source;
/** The game that the last `join` was for. */
let wanted = "";

/** @param {string} game @param {string} id What its failure is known by. @returns {Request} */
export function joining(game, id = "join") {
  const seat = seatAt((wanted = game));
  return { type: "join", id, game, name: recall("name"), ...(seat === NO_SEAT ? { watch: true } : { token: seat }) };
}

/** @param {string} game */
export const gameLink = (game) => new URL(`#game=${game}`, location.href).href;

/** The fields that set up a place of the line: as moves if they alternate from the empty board, or else as SGF.
 * @param {State} state @param {number} at */
export function position(state, at) {
  const [stones, steps] = [stonesAt(state, at), state.line.slice(1, at + 1)];
  const toMove = at === state.at ? state.to_move : state.line[at + 1].colour;
  const alternates = stones.length === steps.length && toMove === after("black", at)
    && steps.every((step, i) => step.point && step.colour === after("black", i));
  const name = (/** @type {number} */ index) => letter(index).toLowerCase();
  const list = (/** @type {string} */ colour) =>
    stones.filter((stone) => stone.colour === colour).map(({ x, y }) => `[${name(x)}${name(y)}]`).join("");
  const setUp = COLOURS.filter(list).map((colour) => `A${capital(colour)[0]}${list(colour)}`).join("");
  const record = alternates
    ? stones.map(({ x, y }) => `${name(x)}${y + 1}`).join("")
    : `(;${setUp}PL[${toMove === "white" ? "W" : "B"}])`;
  return { rule: state.rule, size: `${state.width}x${state.height}`, record: record || undefined, rows: "top" };
}

/** @param {State} state */
export function positionLink(state) {
  const { rule, size, record } = position(state, shown(state));
  return new URL(`#${new URLSearchParams({ rule, size, moves: record ?? "" })}`, location.href).href;
}

/** Whether the player agrees to leave unsaved work, if there is any. @returns {Promise<boolean>} */
export function mayLeave() {
  if (!table.state?.study?.unsaved || table.state.role === "watcher") return Promise.resolve(true);
  const question = dialog("leave-dialog");
  question.returnValue = "";
  question.showModal();
  return new Promise((answer) => {
    question.onclose = () => {
      if (question.returnValue === "save") ask({ type: "save" });
      answer(question.returnValue !== "");
    };
  });
}

/** Opens what the address names, or else the place that this browser was at last. */
export async function openAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [game, moves, at] = [fields.get("game"), fields.get("moves"), fields.get("at")];
  if (game) {
    if (game !== table.game) tell(joining(game, "link"));
  } else if (moves === null) {
    if (!table.state) tell(recent()[0] ? joining(recent()[0].game, "last") : { type: "new" });
  } else if (await mayLeave()) {
    const [rule, size] = [fields.get("rule"), fields.get("size")];
    const then = at === null ? "link" : `link at ${at}`;
    tell({ type: "study", id: then, rule, size, record: moves || undefined, rows: "top" });
  } else {
    restoreAddress();
  }
}

/** A link that led nowhere leaves no entry for Back to stumble over. Our own entries have a state. */
function restoreAddress() {
  if (history.state === null && table.state) history.back();
  else history.replaceState({}, "", table.state ? gameLink(table.game) : location.pathname);
}

/** @param {string} game @param {string | null} token @param {unknown} id */
export function enter(game, token, id) {
  if (token) keepSeat(game, token);
  else if (seatAt(game)) keepSeat(game, NO_SEAT);
  const isNewEntry = table.state && location.hash.startsWith("#game=") && gameLink(game) !== location.href;
  history[isNewEntry ? "pushState" : "replaceState"]({}, "", gameLink(game));
  table.game = game;
  if (id !== "copy") source = undefined;
  if (String(id).startsWith("link at ")) tell({ type: "goto", moves: Number(String(id).slice(8)) });
}

/** Notes the room in the list of recent ones. @param {State} state */
export function noteState(state) {
  const names = state.players.map(({ name }, i) => name ?? capital(COLOURS[i])).join(" – ");
  const what = state.study ? state.study.title || "Study" : names;
  const title = `${what} · ${capital(state.rule)}, ${counted(state.stones.length, "stone")}`;
  const unsaved = Boolean(state.study?.unsaved) && state.role !== "watcher";
  const isEmpty = state.mode === "local" && state.line.length === 1 && state.stones.length === 0 && !state.can_undo;
  noteVisit({ game: table.game, isStudy: state.study !== null, title, time: Date.now(), unsaved, isEmpty, source });
}

/** The page is never left without a board, and a failed way out leaves the present game alone.
 * @param {Failure & { id?: unknown }} failure */
export function takeError({ code, message, id }) {
  const { state } = table;
  if (message.includes("fits no seat")) {
    keepSeat(wanted, NO_SEAT);
    say("Your seat has been freed, so you are watching.");
    return tell(joining(wanted, String(id)));
  }
  if (code === "no_game") forget(wanted);
  if (id !== "last" || code !== "no_game") say(message, true);
  if (id === "rejoin" && state && code === "no_game") {
    tell({ type: "study", ...position(state, state.at) });
    say("The server no longer has that game, so this is its last position.", true);
  } else if (id === "rejoin") {
    setTimeout(() => tell(joining(table.game, "rejoin")), 3000);
  } else if (id === "last") {
    tell({ type: "new" });
  } else if (String(id).startsWith("link")) {
    restoreAddress();
    if (!state) openAddress();
  }
}

/** @param {State} state */
function study(state) {
  const copied = `${table.game} ${JSON.stringify(state.moves)}`;
  const isEmpty = state.stones.length === 0;
  const earlier = recent().find((place) => place.isStudy && (isEmpty || place.source === copied));
  source = copied;
  ask(earlier && !state.study ? joining(earlier.game) : { type: "copy", id: "copy", at: shown(state) });
}

export function setUpPlaces() {
  addEventListener("hashchange", openAddress);
  onClick("study", (state) => {
    if (state.mode === "friend" && !state.result && state.role !== "watcher") say("You can study this game once it is over.");
    else if (!state.study || state.role === "watcher") study(state);
  });
  onClick("play", (state) => {
    const last = recent().find((place) => !place.isStudy);
    if (state.study) ask(last ? joining(last.game) : { type: "new" });
  });
  onDraw((state) => {
    byId("play").ariaPressed = String(!state.study);
    byId("study").ariaPressed = String(state.study !== null);
    field("invitation").value = gameLink(table.game);
  });
}

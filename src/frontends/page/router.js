// Going from one game or study to another, and keeping the address and the Back button true.
// A room's link is #game=ID. A position's is #rule=renju&size=15x15&moves=h8i9, with &at=N to look back.
// A set-up has &black=h8j10&white=i9&turn=white in place of the moves.

/** @import { Colour, Failure, Point, Request, State } from "./messages.js" */
import { byId, dialog, field } from "./dom.js";
import { NO_SEAT, forget, keepSeat, noteVisit, recall, remember, seatAt, visits } from "./local-storage.js";
import { after, ask, letter, onClick, onDraw, say, shown, stonesAt, store, tell } from "./store.js";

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

/** The fields that set up a place of the line: as moves if they alternate from the empty board, or else as stones.
 * @param {State} state @param {number} at */
export function position(state, at) {
  const [stones, steps] = [stonesAt(state, at), state.line.slice(1, at + 1)];
  const toMove = at === state.at ? state.to_move : state.line[at + 1].colour;
  const alternates =
    stones.length === steps.length &&
    toMove === after("black", at) &&
    steps.every((step, i) => step.point && step.colour === after("black", i));
  const board = { rule: state.rule, size: `${state.width}x${state.height}`, rows: "top" };
  if (alternates) return { ...board, record: pointNames(stones) || undefined, position: undefined };
  const [black, white] = ["black", "white"].map((colour) => stones.filter((stone) => stone.colour === colour));
  return { ...board, record: undefined, position: { black, white, to_move: toMove ?? "black" } };
}

/** Such as h8i9, with row 1 at the top. @param {Point[]} points */
const pointNames = (points) => points.map(({ x, y }) => `${letter(x).toLowerCase()}${y + 1}`).join("");

/** @param {string | null} names */
const namedPoints = (names) =>
  [...(names ?? "").toLowerCase().matchAll(/([a-z])(\d+)/g)].map(([, column, row]) => ({
    x: parseInt(column, 36) - 10,
    y: Number(row) - 1,
  }));

/** @param {State} state */
export function positionLink(state) {
  const { rule, size, record, position: setUp } = position(state, shown(state));
  const fields = new URLSearchParams({ rule, size });
  const stones = setUp
    ? { black: pointNames(setUp.black), white: pointNames(setUp.white), turn: setUp.to_move }
    : { moves: record ?? "" };
  for (const [name, value] of Object.entries(stones)) fields.set(name, value);
  return new URL(`#${fields}`, location.href).href;
}

/** Whether the player agrees to leave unsaved work, if there is any. @returns {Promise<boolean>} */
export function mayLeave() {
  const { study, storage_fault: fault, role } = store.state ?? {};
  if (!(study?.unsaved || fault) || role === "watcher") return Promise.resolve(true);
  byId("leave-kept").hidden = Boolean(fault);
  byId("leave-lost").hidden = !fault;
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
  const [game, moves, turn, at, key] = ["game", "moves", "turn", "at", "owner"].map((name) => fields.get(name));
  if (key) {
    remember("owner-key", key);
    tell({ type: "owner", key });
    // The key must not be copied along with the address.
    history.replaceState({}, "", store.state ? gameLink(store.game) : location.pathname);
  }
  if (game) {
    if (game !== store.game) tell(joining(game, "link"));
  } else if (moves === null && turn === null) {
    if (!store.state) tell(visits()[0] ? joining(visits()[0].game, "last") : { type: "new" });
  } else if (await mayLeave()) {
    const [rule, size] = [fields.get("rule"), fields.get("size")];
    const then = at === null ? "link" : `link at ${at}`;
    const [black, white] = [namedPoints(fields.get("black")), namedPoints(fields.get("white"))];
    const start = turn
      ? { position: { black, white, to_move: /** @type {Colour} */ (turn) } }
      : { record: moves || undefined };
    tell({ type: "study", id: then, rule, size, ...start, rows: "top" });
  } else {
    restoreAddress();
  }
}

/** Takes a link that led nowhere out of the history. Only the entries that we made have a state. */
function restoreAddress() {
  if (history.state === null && store.state) history.back();
  else history.replaceState({}, "", store.state ? gameLink(store.game) : location.pathname);
}

/** @param {string} game @param {string | null} token @param {unknown} id */
export function enter(game, token, id) {
  if (token) keepSeat(game, token);
  else if (seatAt(game)) keepSeat(game, NO_SEAT);
  const isNewEntry = store.state && location.hash.startsWith("#game=") && gameLink(game) !== location.href;
  history[isNewEntry ? "pushState" : "replaceState"]({}, "", gameLink(game));
  store.game = game;
  if (id !== "copy") source = undefined;
  if (String(id).startsWith("link at ")) tell({ type: "goto", moves: Number(String(id).slice(8)) });
  if (String(id).startsWith("earlier ")) tell({ type: "copy", earlier: Number(String(id).slice(8)) });
}

/** Notes the room in the list of Records. @param {State} state */
export function noteState(state) {
  const { title, study: isStudy, blank: isEmpty, earlier } = state.summary;
  const unsaved = Boolean(state.study?.unsaved) && state.role !== "watcher";
  noteVisit({
    game: store.game,
    title,
    isStudy,
    isEmpty,
    earlier,
    isGuest: state.role !== "host",
    time: Date.now(),
    unsaved,
    source,
  });
}

/** The page is never left without a board, and a failed way out leaves the present game alone.
 * @param {Failure & { id?: unknown }} failure */
export function takeError({ code, message, id }) {
  const { state } = store;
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
    setTimeout(() => tell(joining(store.game, "rejoin")), 3000);
  } else if (id === "last") {
    tell({ type: "new" });
  } else if (String(id).startsWith("link")) {
    restoreAddress();
    if (!state) openAddress();
  }
}

/** @param {State} state */
function study(state) {
  const copied = `${store.game} ${JSON.stringify(state.moves)}`;
  const isEmpty = state.stones.length === 0;
  const earlier = visits().find((visit) => visit.isStudy && (isEmpty || visit.source === copied));
  source = copied;
  ask(earlier && !state.study ? joining(earlier.game) : { type: "copy", id: "copy", at: shown(state) });
}

export function setUpRouter() {
  addEventListener("hashchange", openAddress);
  onClick("study", (state) => {
    if (state.mode === "friend" && !state.result && state.role !== "watcher")
      say("You can study this game once it is over.");
    else if (!state.study || state.role === "watcher") study(state);
  });
  onClick("play", (state) => {
    const last = visits().find((visit) => !visit.isStudy);
    if (state.study) ask(last ? joining(last.game) : { type: "new" });
  });
  onDraw((state) => {
    byId("play").ariaPressed = String(!state.study);
    byId("study").ariaPressed = String(state.study !== null);
    field("invitation").value = gameLink(store.game);
  });
}

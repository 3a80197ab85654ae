// Going from one game or study to another, and keeping the address and the Back button true.
// A room's link is #game=ID. A position's is #rule=renju&size=15x15&moves=h8i9, with &at=N to look back.
// A set-up has &black=h8j10&white=i9&turn=white in place of the moves, and &problem=1 poses the position as a drill.

/** @import { Colour, Failure, Point, Request, State } from "./messages.js" */
import { byId, dialog, field } from "./dom.js";
import { t, words } from "./language.js";
import { NO_SEAT, forget, keepSeat, noteVisit, recall, remember, seatAt, visits } from "./local-storage.js";
import { after, ask, friendsArePlaying, letter, onClick, onDraw, say, shown, stonesAt, store, tell } from "./store.js";

/** What the next room is a copy of. @type {string | undefined} */
let source;
/** The game that the last `join` was for. */
let wanted = "";
/** Whether the room that is being entered is to be posed as a problem, and how far that has come.
 * @type {"wanted" | "if shared" | "asked" | undefined} */
let posing;
/** What to do in the next room. @type {((state: State) => void) | undefined} */
let onArrival;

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

/** @param {State} state @param {boolean} isProblem */
export function positionLink(state, isProblem) {
  const { rule, size, record, position: setUp } = position(state, shown(state));
  const fields = new URLSearchParams({ rule, size });
  const stones = setUp
    ? { black: pointNames(setUp.black), white: pointNames(setUp.white), turn: setUp.to_move }
    : { moves: record ?? "" };
  for (const [name, value] of Object.entries(stones)) fields.set(name, value);
  if (isProblem) fields.set("problem", "1");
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
    const then = fields.has("problem") ? "link to a problem" : at === null ? "link" : `link at ${at}`;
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
  if (posing !== "asked") posing = id === "link to a problem" ? "wanted" : id === "link" ? "if shared" : undefined;
  if (String(id).startsWith("link at ")) tell({ type: "goto", moves: Number(String(id).slice(8)) });
  if (String(id).startsWith("earlier ")) tell({ type: "copy", earlier: Number(String(id).slice(8)) });
}

/** Whether the position was set up, and not played. @param {State} state */
export const isSetUp = ({ stones }) => stones.length > 0 && stones.every(({ number }) => number === null);

/** A problem is not shown until its drill has begun, since the study around it would give the answer away.
 * @param {State} state */
export function holdsBack(state) {
  const isShared = state.role === "watcher";
  if (!state.study || state.study.drill || (posing === "if shared" && !(isShared && isSetUp(state))))
    posing = undefined;
  if (posing && posing !== "asked") {
    posing = "asked";
    if (isShared) tell({ type: "copy" });
    tell({ type: "drill", action: "position" });
  }
  return posing !== undefined;
}

/** Notes the room in the list of kept games. @param {State} state */
export function noteState(state) {
  const { title, study: isStudy, blank: isEmpty, earlier, phrases } = state.summary;
  const unsaved = Boolean(state.study?.unsaved) && state.role !== "watcher";
  noteVisit({
    game: store.game,
    title,
    isStudy,
    isEmpty,
    earlier,
    phrases,
    isGuest: state.role !== "host",
    time: Date.now(),
    unsaved,
    source,
  });
  if (state.study && onArrival) {
    const act = onArrival;
    onArrival = undefined;
    act(state);
  }
}

/** The page is never left without a board, and a failed way out leaves the present game alone.
 * @param {Failure & { id?: unknown }} failure */
export function takeError({ code, phrase, id }) {
  const { state } = store;
  posing = onArrival = undefined;
  if (phrase.id === "no-seat") {
    keepSeat(wanted, NO_SEAT);
    say(t("seat-freed"));
    return tell(joining(wanted, String(id)));
  }
  if (code === "no_game") forget(wanted);
  if (id !== "last" || code !== "no_game") say(words(phrase), true);
  if (id === "rejoin" && state && code === "no_game") {
    tell({ type: "study", ...position(state, state.at) });
    say(t("game-gone"), true);
  } else if (id === "rejoin") {
    setTimeout(() => tell(joining(store.game, "rejoin")), 3000);
  } else if (id === "last") {
    tell({ type: "new" });
  } else if (String(id).startsWith("link")) {
    restoreAddress();
    if (!state) openAddress();
  }
}

/** Goes to the study of a game, which is made once. @param {State} state @param {(state: State) => void} [then] */
export function studyGame(state, then) {
  onArrival = then;
  const copied = `${store.game} ${JSON.stringify(state.moves)}`;
  const isEmpty = state.stones.length === 0;
  const earlier = visits().find((visit) => visit.isStudy && (isEmpty || visit.source === copied));
  source = copied;
  ask(earlier && !state.study ? joining(earlier.game) : { type: "copy", id: "copy", at: shown(state) });
}

export function setUpRouter() {
  addEventListener("hashchange", openAddress);
  onClick("study", (state) => {
    if (friendsArePlaying(state)) say(t("study-later"));
    else if (!state.study || state.role === "watcher") studyGame(state);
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

// All that the page knows. The room's state is the truth; the rest is what is being looked at.

/** @import { Aim, BookPage, Colour, Edit, Heat, Line, Point, Preparation, Remark, Request, Shape, State, Thinking } from "./messages.js" */
import { byId, field, setText } from "./dom.js";
import { t } from "./language.js";
import { send } from "./transport.js";

/** A line that is drawn on the board, from this place of the state's line.
 * @typedef {{ moves: Point[], from: number, colour: Colour }} Ghosts */

export const store = {
  online: false,
  game: "",
  /** Whether this browser may write to the book, and list and delete every room. */
  isOwner: false,
  fileBytes: 0,
  /** @type {State | undefined} */
  state: undefined,
  /** When the state's clocks were read. */
  stateTime: 0,
  /** The place in the line that is shown while the player looks back in a game. @type {number | undefined} */
  lookingAt: undefined,
  /** The engine's latest search in a game. @type {Thinking | undefined} */
  thinking: undefined,
  /** @type {Heat["points"]} */
  heat: [],
  /** @type {Point[]} */
  hint: [],
  /** What the coach has been asked for in this position, and its sentences. @type {Remark[]} */
  remarks: [],
  advice: "",
  /** The move that has been sent and not answered. @type {{ point: Point, place: string, game: string } | undefined} */
  unconfirmed: undefined,
  /** @type {Ghosts | undefined} */
  ghosts: undefined,
  /** Which of the position's analyses is shown. @type {Aim} */
  aim: "best",
  /** What the server's book, if it has one, knows of the position. @type {BookPage | undefined} */
  book: undefined,
  /** The points that the analysis is to keep to, or to leave out. @type {{ kind: "only" | "avoid", points: Point[] } | undefined} */
  chosen: undefined,
  /** @type {Preparation | undefined} */
  preparation: undefined,
  /** Whether the solver has found nothing in this position. */
  hasNoProof: false,
  /** What a click on the board does. @type {"move" | "erase" | "label" | Colour | Shape} */
  tool: "move",
};

/** @type {((state: State) => void)[]} */
const painters = [];
/** Run before each request, so that it does not overtake what has been typed. @type {(() => void)[]} */
export const beforeAsking = [];

/** @param {(state: State) => void} paint */
export const onDraw = (paint) => void painters.push(paint);

const DRAWING_PAUSE_MS = 80;
let drawing = 0;

/** Draws after a pause, since a search that has just begun reports many times a frame. */
export function drawSoon() {
  drawing ||= setTimeout(draw, DRAWING_PAUSE_MS);
}

export function draw() {
  clearTimeout(drawing);
  drawing = 0;
  for (const paint of painters) if (store.state) paint(store.state);
}

let fading = 0;

/** @param {string} text @param {[string, () => void]} [suggestion] A button's words, and what it does. */
export function say(text, isError = false, suggestion) {
  const [message, button] = [byId("message"), byId("suggestion")];
  setText(message, text);
  message.className = isError ? "error" : "";
  Object.assign(button, { hidden: !suggestion, textContent: suggestion?.[0], onclick: suggestion?.[1] });
  clearTimeout(fading);
  const fade = () => {
    message.classList.add("old");
    button.hidden = true;
  };
  fading = setTimeout(fade, (suggestion ? 9000 : 3000) + 60 * text.length);
}

export const rows = () => (field("rows-from-bottom").checked ? "bottom" : "top");

/** Sends a request that the page makes by itself. @param {Request} request @param {ArrayBuffer} [file] */
export const tell = (request, file) => send({ rows: rows(), ...request }, file);

/** A study that was shared stays as its owner left it. These go to a copy of it. */
const STEERING =
  "move pass step visit switch select edit rename analyze prove review stop drill swaps tournament sheet".split(" ");

/** Sends a request that the player has made, and clears the last message.
 * @param {Request} request @param {ArrayBuffer} [file] */
export function ask(request, file) {
  for (const flush of beforeAsking) flush();
  say(store.online ? "" : t("no-connection"), true);
  if (store.online && store.state?.study && store.state.role === "watcher" && STEERING.includes(request.type)) {
    store.state.role = "host";
    tell({ type: "copy" });
  }
  tell(request, file);
}

/** @param {Edit} change */
export const edit = (change) => ask({ type: "edit", ...change });

/** @param {string} id @param {(state: State, event: MouseEvent) => unknown} handle */
export function onClick(id, handle) {
  byId(id).addEventListener("click", (event) => void (store.state && handle(store.state, event)));
}

/** A button keeps its place when it has nothing to do. @param {string} id @param {unknown} isUseful */
export function enable(id, isUseful) {
  field(id).disabled = !isUseful || !store.online;
}

/** @param {number} x */
export const letter = (x) => String.fromCharCode(65 + x);

/** @param {number} y @param {number} height */
export const rowNumber = (y, height, from = rows()) => (from === "bottom" ? height - y : y + 1);

/** @param {Point} point */
export const label = ({ x, y }) => `${letter(x)}${rowNumber(y, store.state?.height ?? 0)}`;

/** @param {Point} a @param {Point | null | undefined} b */
export const same = (a, b) => a.x === b?.x && a.y === b.y;

/** @type {Colour[]} */
export const COLOURS = ["black", "white"];

/** The colour that moves so many plies after this one. @param {Colour} colour @param {number} plies */
export const after = (colour, plies) => COLOURS[(COLOURS.indexOf(colour) + plies) % 2];

/** The steps that can be gone through. In a game the undone ones are not among them. @param {State} state */
export const line = (state) => (state.study ? state.line : state.line.slice(0, state.at + 1));

/** The place in the line that is on the board. @param {State} state */
export const shown = (state) => store.lookingAt ?? state.at;

/** How many moves lead to a place in the line. @param {State} state @param {number} at */
export const moveNumber = (state, at) => state.line.slice(0, at + 1).filter((step) => step.colour).length;

/** The stones at that place or an earlier one. @param {State} state @param {number} at */
export function stonesAt(state, at) {
  const moves = moveNumber(state, at);
  return state.stones.filter(({ number }) => (number ?? 0) <= moves);
}

/** @param {State} state @param {Colour} colour */
export const playerOf = (state, colour) => state.players[COLOURS.indexOf(colour)];

/** @param {State} state */
export const isYourTurn = (state) => state.turn !== null && playerOf(state, state.turn.player).yours;

/** Whether this is a study that the player can change, be it in a copy. @param {State} state */
export const isEditable = (state) => state.study !== null && !state.study.drill;

/** @param {State} state */
export const friendsArePlaying = (state) => state.mode === "friend" && !state.result;

/** @param {State} state */
export const shownThreats = (state) => (field("show-threats").checked ? state.threats : []);

/** If most moves do not lose, nothing is threatened. @param {State} state @param {Line[]} defences */
export const isQuiet = ({ width, height, stones }, defences) =>
  defences.length > Math.max(20, (width * height - stones.length) / 2);

/** Whether a click on an empty point would be a move. @param {State} state */
export const canPlace = (state) =>
  store.online &&
  store.lookingAt === undefined &&
  isYourTurn(state) &&
  !["choose", "declare"].includes(state.turn?.task ?? "") &&
  (state.study?.drill?.phase ?? "asking") === "asking";

/** A study goes there itself. In a game the player only looks back. @param {State} state @param {number} wanted */
export function goTo(state, wanted) {
  const at = Math.max(0, Math.min(line(state).length - 1, wanted));
  if (isEditable(state)) return ask({ type: "visit", node: state.line[at].node });
  store.lookingAt = at >= state.at ? undefined : at;
  draw();
}

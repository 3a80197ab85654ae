// What the buttons, dialogs and keys do.

/** @import { Request, State } from "./messages.js" */
import { drawBoard, listenToBoard } from "./board.js";
import { byId, dialog, field } from "./dom.js";
import { graphSpan } from "./graph.js";
import { joining, position, positionLink, recall, remember } from "./link.js";
import { drawMessage, drawPanel } from "./panel.js";
import { send, sendFile } from "./socket.js";
import { line, shown, table } from "./table.js";

const MESSAGE_BYTES = 256 * 1024;
const REMEMBERED = ["opponent", "colour", "level", "seconds", "rule", "size"];

export function draw() {
  drawMessage();
  if (!table.state) return;
  drawBoard(table.state);
  drawPanel(table.state);
}

/** @param {string} text */
export function say(text, isError = false) {
  table.message = { text, isError };
  drawMessage();
}

/** The player has asked for something new, so the last message has had its time. */
function clearMessage() {
  say(table.online ? "" : "There is no connection to the server.", true);
}

/** @param {Request} request */
function ask(request) {
  clearMessage();
  send(request);
}

/** Has the engine look at a studied position, as far as the player wants. @param {State} state */
export function analyze(state) {
  if (state.mode !== "study" || state.role === "watcher" || !state.turn) return;
  send({ type: "analyze", lines: field("show-best").checked ? 3 : 0 });
}

/** Study moves the game itself. In a game the player only looks back.
 * @param {State} state @param {number} wanted */
function goTo(state, wanted) {
  const moves = Math.max(0, Math.min(line(state).length, wanted));
  if (state.mode === "study" && state.role !== "watcher") return ask({ type: "goto", moves });
  table.lookingAt = moves === state.moves.length ? undefined : moves;
  draw();
}

/** @param {string} id @param {(state: State, event: MouseEvent) => void} handle */
function onClick(id, handle) {
  byId(id).addEventListener("click", (event) => table.state && handle(table.state, event));
}

function listenToGame() {
  listenToBoard((point) => {
    if (table.state && table.lookingAt !== undefined) goTo(table.state, table.state.moves.length);
    else ask({ type: "move", ...point });
  }, say);
  for (const type of /** @type {const} */ (["undo", "redo", "restart"])) onClick(type, () => ask({ type }));
  for (const choice of /** @type {const} */ (["black", "white", "add"])) {
    onClick(`choose-${choice}`, () => ask({ type: "choose", choice }));
  }
  onClick("hint", () => {
    ask({ type: "hint" });
    say("Thinking…");
  });
  // Elsewhere undo takes a resignation back without anyone's leave.
  onClick("resign", ({ mode }) => (mode !== "friend" || confirm("Resign?")) && ask({ type: "resign" }));
  onClick("pause", ({ paused }) => ask({ type: "pause", paused: !paused }));
  onClick("agree", () => ask({ type: "consent", agree: true }));
  onClick("decline", () => ask({ type: "consent", agree: false }));
  onClick("copy", () => copy("invitation", "copy"));
  field("name").value = recall("name") ?? "";
  field("name").addEventListener("change", () => {
    remember("name", field("name").value);
    ask(joining(table.game));
  });
}

function listenToStudy() {
  onClick("study", (state) => {
    const at = shown(state);
    ask({ type: "study", ...position(state, state.moves.length) });
    if (at < state.moves.length) send({ type: "goto", moves: at });
  });
  onClick("back", () => ask(joining(table.gameLeft)));
  onClick("prove", () => {
    table.proof = "pending";
    ask({ type: "prove" });
    draw();
  });
  onClick("show-best", (state) => {
    table.thinking = table.proof = undefined;
    analyze(state);
    draw();
  });
  for (const id of ["show-heat", "show-numbers"]) onClick(id, draw);
}

function listenToHistory() {
  onClick("first", (state) => goTo(state, 0));
  onClick("previous", (state) => goTo(state, shown(state) - 1));
  onClick("next", (state) => goTo(state, shown(state) + 1));
  onClick("last", (state) => goTo(state, Infinity));
  onClick("moves", (state, { target }) => {
    const index = [...byId("moves").children].findIndex((button) => button === target);
    if (index >= 0) goTo(state, index + 1);
  });
  onClick("graph", (state, { clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    goTo(state, Math.round(((clientX - left) / width) * graphSpan(state)));
  });
}

/** @type {Record<string, string | undefined>} */
const KEYS = { u: "undo", r: "redo", h: "hint", n: "new", ",": "previous", ".": "next", Home: "first", End: "last" };

function listenToKeys() {
  addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches("input:not([type=checkbox]), dialog *");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.startsWith("Arrow")) {
      event.preventDefault();
      byId("board").focus();
    }
    const id = KEYS[event.key];
    if (id && !byId(id).hidden) {
      event.preventDefault();
      byId(id).click();
    }
  });
}

/** Shows only the settings that matter to the chosen kind of game. */
function fitNewGameForm() {
  const opponent = field("opponent").value;
  const hasEngine = opponent === "engine" || opponent === "watch";
  const startsEmpty = field("start").value !== "position";
  const matters = {
    colour: opponent === "engine" || opponent === "friend",
    level: hasEngine,
    seconds: hasEngine && field("level").value === "6",
    rule: startsEmpty,
    size: startsEmpty,
  };
  for (const [id, visible] of Object.entries(matters)) {
    field(id).disabled = !visible;
    field(id).closest("label")?.toggleAttribute("hidden", !visible);
  }
}

/** @returns {Request} */
function newGame() {
  const [opponent, colour, level, seconds, rule, size] = REMEMBERED.map((id) => field(id).value);
  const start = field("start").value;
  const board = start === "position" && table.state ? position(table.state, shown(table.state)) : { rule, size };
  if (opponent === "study") return { type: "study", ...board };
  const seats = opponent === "watch" ? ["engine", "engine"] : ["human", opponent];
  const [black, white] = colour === "white" ? seats.reverse() : seats;
  const time = level === "6" ? { time_ms: Math.round(1000 * Number(seconds)) } : {};
  const name = opponent === "friend" ? recall("name") : undefined;
  return { type: "new", black, white, level, ...time, swap2: start === "swap2", name, ...board };
}

function listenToNewGame() {
  for (const id of REMEMBERED) field(id).value = recall(id) ?? field(id).value;
  byId("new").addEventListener("click", () => {
    fitNewGameForm();
    dialog("new-dialog").showModal();
  });
  byId("new-cancel").addEventListener("click", () => dialog("new-dialog").close());
  byId("new-form").addEventListener("change", fitNewGameForm);
  byId("new-form").addEventListener("submit", () => {
    for (const id of REMEMBERED) remember(id, field(id).value);
    ask(newGame());
    if (field("start").value === "position") field("start").value = "empty";
  });
}

/** @param {string} input @param {string} button */
async function copy(input, button) {
  field(input).select();
  try {
    await navigator.clipboard.writeText(field(input).value);
  } catch {
    // Over plain HTTP to another machine there is no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  byId(button).textContent = "Copied";
  setTimeout(() => (byId(button).textContent = "Copy"), 1500);
}

/** Whether a record of this many bytes can be sent. If not, the player is told. @param {number} bytes */
function mayOpen(bytes) {
  dialog("records-dialog").close();
  const fits = bytes <= MESSAGE_BYTES;
  if (!fits) say(`That record is too large: a message can have at most ${MESSAGE_BYTES / 1024} KiB.`, true);
  return fits;
}

/** @param {State} state */
function openPastedText(state) {
  /** @type {Request} */
  const request = { type: "study", ...position(state, 0), record: field("paste").value };
  if (mayOpen(new Blob([JSON.stringify(request)]).size)) ask(request);
}

/** @param {File} file */
async function openFile(file) {
  if (!mayOpen(file.size)) return;
  clearMessage();
  sendFile(await file.arrayBuffer());
}

function listenToRecords() {
  onClick("records", (state) => {
    field("position-link").value = positionLink(state, shown(state));
    dialog("records-dialog").showModal();
  });
  for (const format of /** @type {const} */ (["sgf", "psq"])) {
    onClick(`save-${format}`, () => ask({ type: "save", format }));
  }
  onClick("copy-position", () => copy("position-link", "copy-position"));
  onClick("open", () => field("file").click());
  onClick("load", openPastedText);
  field("file").addEventListener("change", async () => {
    const file = field("file").files?.[0];
    if (file) await openFile(file).catch(() => say(`Cannot read ${file.name}.`, true));
    field("file").value = "";
  });
}

export function listen() {
  listenToGame();
  listenToStudy();
  listenToHistory();
  listenToKeys();
  listenToNewGame();
  listenToRecords();
}

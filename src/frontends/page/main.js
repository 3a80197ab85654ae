// Starts the page, and takes in what its room says.

/** @import { Failure, Reply, State } from "./messages.js" */
import { analyze, setUpAnalysis } from "./analysis.js";
import { drawBoard } from "./board.js";
import { setUpBook } from "./book.js";
import { all, byId, capital, dialog, ignoreStrayTaps } from "./dom.js";
import { followComment, setUpComment } from "./comment.js";
import { setUpEditing, useTool } from "./editing.js";
import { setUpGame } from "./game.js";
import { listenToKeys } from "./keys.js";
import { setUpKept, takeDeleted, takeStored } from "./kept.js";
import { keepSetting, recall } from "./local-storage.js";
import { setUpMoves } from "./moves.js";
import { setUpNewGame } from "./new-game.js";
import { enter, joining, noteState, openAddress, setUpRouter, takeError } from "./router.js";
import { listenToBoard } from "./pointer.js";
import { setUpPrompt } from "./prompt.js";
import { openGameList, setUpRecords, showGames, showPreview, takeRecord } from "./records.js";
import { draw, drawSoon, goTo, onDraw, say, store, tell } from "./store.js";
import { setUpTraining } from "./training.js";
import { connect } from "./transport.js";
import { setUpTree } from "./tree.js";

/** Whether the next state is the first since joining. */
let hasJustJoined = false;

/** All that a search depends on. @param {State | undefined} state */
const positionOf = (state) =>
  JSON.stringify([state?.stones, state?.rule, state?.to_move, state?.turn?.task, !state?.study?.drill]);

/** @param {State} state @param {unknown} id */
function takeState(state, id) {
  const before = store.state;
  const hasMoved = hasJustJoined || positionOf(before) !== positionOf(state);
  if (hasMoved) {
    const goesOn = !hasJustJoined && !state.study && state.at > (before?.at ?? 0);
    Object.assign(store, { heat: [], hint: [], ghosts: undefined, noProof: "" });
    // The new position's page follows at once.
    store.book = store.book && state.study && !state.study.drill ? { comment: "", moves: [] } : undefined;
    // The search that has just given a move stays on show.
    if (!goesOn) Object.assign(store, { lookingAt: undefined, thinking: undefined });
    if (!hasJustJoined || id === "open") say("");
  }
  Object.assign(store, { state, stateTime: performance.now() });
  if (hasMoved) analyze(state);
  followComment(state, id, hasJustJoined);
  if (id === "open" && (state.study?.games ?? 0) > 1) openGameList();
  noteState(state);
  hasJustJoined = false;
}

/** @param {Failure & { id?: unknown }} failure */
function receiveError(failure) {
  const { id, code, message } = failure;
  // Another server may have had this address when the key was given.
  if (id === "owner") return;
  if (id === "preview") return showPreview(message);
  if (!String(id).startsWith("delete ")) return takeError(failure);
  if (code === "no_game") return takeDeleted(String(id).slice("delete ".length));
  dialog("records-dialog").close();
  say(message, true);
}

/** @param {Reply & { id?: unknown }} reply @param {Uint8Array<ArrayBuffer>} [file] */
function receive(reply, file) {
  switch (reply.type) {
    case "hello": {
      Object.assign(store, { online: true, fileBytes: reply.file_bytes, isOwner: reply.owner });
      say("");
      const key = recall("owner-key");
      if (key && !reply.owner) tell({ type: "owner", id: "owner", key });
      if (store.game) tell(joining(store.game, "rejoin"));
      else openAddress();
      return;
    }
    case "owner":
      store.isOwner = true;
      return draw();
    case "stored":
      return takeStored(reply.rooms);
    case "deleted":
      return takeDeleted(reply.game);
    case "joined":
      enter(reply.game, reply.token, reply.id);
      hasJustJoined = true;
      return;
    case "state":
      takeState(reply, reply.id);
      return draw();
    case "progress":
      if (store.state) store.state.progress = reply;
      return drawSoon();
    case "thinking":
      store.thinking = reply;
      return drawSoon();
    case "heat":
      store.heat = reply.points;
      return drawSoon();
    case "hint":
      store.hint = reply.points;
      say(reply.text);
      return draw();
    case "proof":
      store.noProof = reply.result === "unknown" ? reply.text : "";
      return drawSoon();
    case "book":
      store.book = reply;
      return drawSoon();
    case "record":
      return takeRecord(reply.format, file ?? reply.text, reply.id);
    case "list":
      return showGames(reply);
    case "preview":
      return showPreview(reply);
    case "notice":
      return say(reply.text);
    case "error":
      return receiveError(reply);
  }
}

ignoreStrayTaps();
for (const select of all("select.rules"))
  select.append(...all("#rule option").map(({ value }) => new Option(capital(value), value)));
for (const button of all("dialog .close")) button.onclick = () => button.closest("dialog")?.close();
for (const id of ["show-numbers", "rows-from-bottom", "two-taps"]) keepSetting(id);
byId("settings").onclick = () => dialog("settings-dialog").showModal();
byId("settings-dialog").onchange = draw;

// Editing comes first, as it lays the panel out, and the board last, as it shows what the lists point at.
const parts = [
  setUpEditing,
  setUpRouter,
  setUpPrompt,
  setUpGame,
  setUpMoves,
  setUpTree,
  setUpAnalysis,
  setUpBook,
  setUpTraining,
];
for (const setUp of [...parts, setUpComment, setUpNewGame, setUpRecords, setUpKept, listenToKeys]) setUp();
onDraw(drawBoard);
listenToBoard((point, state) => {
  if (store.lookingAt !== undefined) goTo(state, state.at);
  else useTool(point, state);
});

connect(receive, (why) => {
  store.online = false;
  if (why) say(why, true);
  draw();
});

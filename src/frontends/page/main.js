// Starts the page, and takes in what its room says.

/** @import { Reply, State } from "./messages.js" */
import { analyze, setUpAnalysis } from "./analysis.js";
import { drawBoard } from "./board.js";
import { setUpBook } from "./book.js";
import { all, byId, capital, dialog, ignoreStrayTaps } from "./dom.js";
import { resendComment, setUpEditing, useTool } from "./editing.js";
import { setUpGame } from "./game.js";
import { listenToKeys } from "./keys.js";
import { keepSetting } from "./memory.js";
import { setUpMoves } from "./moves.js";
import { setUpNewGame } from "./new-game.js";
import { enter, joining, noteState, openAddress, setUpPlaces, takeError } from "./places.js";
import { listenToBoard } from "./pointer.js";
import { setUpPrompt } from "./prompt.js";
import { openGameList, setUpRecords, showGames, showPreview, takeRecord } from "./records.js";
import { draw, drawSoon, goTo, onDraw, say, table, tell } from "./table.js";
import { setUpTraining } from "./training.js";
import { connect } from "./transport.js";
import { setUpTree } from "./tree.js";

/** Whether the next state is the first since joining. */
let hasJustJoined = false;

/** All that a search depends on. @param {State | undefined} state */
const positionOf = (state) => JSON.stringify([state?.stones, state?.rule, state?.to_move, state?.turn?.task, !state?.study?.drill]);

/** @param {State} state @param {unknown} id */
function takeState(state, id) {
  const before = table.state;
  const hasMoved = hasJustJoined || positionOf(before) !== positionOf(state);
  if (hasMoved) {
    const goesOn = !hasJustJoined && !state.study && state.at > (before?.at ?? 0);
    Object.assign(table, { heat: [], hint: [], ghosts: undefined, noProof: "" });
    // The new position's page follows at once.
    table.book = table.book && state.study && !state.study.drill ? { comment: "", moves: [] } : undefined;
    // The search that has just given a move stays on show.
    if (!goesOn) Object.assign(table, { lookingAt: undefined, thinking: undefined });
    if (!hasJustJoined || id === "open") say("");
  }
  Object.assign(table, { state, stateTime: performance.now() });
  if (hasMoved) analyze(state);
  if (hasJustJoined) resendComment();
  if (id === "open" && (state.study?.games ?? 0) > 1) openGameList();
  noteState(state);
  hasJustJoined = false;
}

/** @param {Reply & { id?: unknown }} reply @param {Uint8Array<ArrayBuffer>} [file] */
function receive(reply, file) {
  switch (reply.type) {
    case "hello":
      Object.assign(table, { online: true, fileBytes: reply.file_bytes });
      say("");
      if (table.game) tell(joining(table.game, "rejoin"));
      else openAddress();
      return;
    case "joined":
      enter(reply.game, reply.token, reply.id);
      hasJustJoined = true;
      return;
    case "state":
      takeState(reply, reply.id);
      return draw();
    case "progress":
      if (table.state) table.state.progress = reply;
      return drawSoon();
    case "thinking":
      table.thinking = reply;
      return drawSoon();
    case "heat":
      table.heat = reply.points;
      return drawSoon();
    case "hint":
      table.hint = reply.points;
      say(reply.text);
      return draw();
    case "proof":
      table.noProof = reply.result === "unknown" ? reply.text : "";
      return drawSoon();
    case "book":
      table.book = reply;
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
      return reply.id === "preview" ? showPreview(reply.message) : takeError(reply);
  }
}

ignoreStrayTaps();
for (const select of all("select.rules")) select.append(...all("#rule option").map(({ value }) => new Option(capital(value), value)));
for (const button of all("dialog .close")) button.onclick = () => button.closest("dialog")?.close();
for (const id of ["show-numbers", "rows-from-bottom", "two-taps"]) keepSetting(id);
byId("settings").onclick = () => dialog("settings-dialog").showModal();
byId("settings-dialog").onchange = draw;

// Editing comes first, as it lays the panel out, and the board last, as it shows what the lists point at.
const parts = [setUpEditing, setUpPlaces, setUpPrompt, setUpGame, setUpMoves, setUpTree, setUpAnalysis, setUpBook, setUpTraining];
for (const setUp of [...parts, setUpNewGame, setUpRecords, listenToKeys]) setUp();
onDraw(drawBoard);
listenToBoard((point, state) => {
  if (table.lookingAt !== undefined) goTo(state, state.at);
  else useTool(point, state);
});

connect(receive, (why) => {
  table.online = false;
  if (why) say(why, true);
  draw();
});

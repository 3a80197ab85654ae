// Starts the page, and takes in what its room says.

/** @import { Failure, Reply, State } from "./messages.js" */
import { analyze, choose, setUpAnalysis } from "./analysis.js";
import { drawBoard } from "./board.js";
import { setUpBook } from "./book.js";
import { all, byId, dialog, field, ignoreStrayTaps } from "./dom.js";
import { followComment, setUpComment } from "./comment.js";
import { setUpEditing, useTool } from "./editing.js";
import { forgetGames, setUpExplorer, takeGames } from "./explorer.js";
import { setUpGame } from "./game.js";
import { listenToKeys } from "./keys.js";
import { setUpKept, takeDeleted, takeStored } from "./kept.js";
import { LANGUAGES, loadLanguage, words } from "./language.js";
import { keepSetting, recall } from "./local-storage.js";
import { setUpMoves } from "./moves.js";
import { setUpNewGame } from "./new-game.js";
import { enter, holdsBack, joining, noteState, openAddress, setUpRouter, takeError } from "./router.js";
import { listenToBoard } from "./pointer.js";
import { setUpPrepare } from "./prepare.js";
import { setUpPrompt } from "./prompt.js";
import {
  downloadText,
  openGameList,
  setUpRecords,
  showGames,
  showPreview,
  suggestRows,
  takeRecord,
} from "./records.js";
import { setUpRepertoire, takeDepartures } from "./repertoire.js";
import { draw, drawSoon, goTo, label, onDraw, say, store, tell } from "./store.js";
import { setUpSwaps } from "./swaps.js";
import { setUpTournament } from "./tournament.js";
import { setUpTraining } from "./training.js";
import { connect } from "./transport.js";
import { setUpTree } from "./tree.js";
import { followMove, playInGame } from "./unconfirmed.js";
import { ruleName } from "./words.js";

const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"];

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
    Object.assign(store, { heat: [], hint: [], remarks: [], advice: "", ghosts: undefined, hasNoProof: false });
    // The new position's page follows at once.
    store.book = store.book && state.study && !state.study.drill ? { comment: "", moves: [] } : undefined;
    // The search that has just given a move stays on show.
    if (!goesOn) Object.assign(store, { lookingAt: undefined, thinking: undefined });
    if (!hasJustJoined || id === "open") say("");
  }
  Object.assign(store, { state, stateTime: performance.now() });
  if (hasMoved) analyze(state);
  if (hasJustJoined && state.study) tell({ type: "preparation" });
  if (Boolean(state.result) !== Boolean(before?.result)) Object.assign(store, { hint: [], remarks: [], advice: "" });
  followMove(state, id, hasJustJoined);
  followComment(state, id, hasJustJoined);
  if (id === "open" && (state.study?.games ?? 0) > 1) openGameList();
  noteState(state);
  if (id === "open" && hasJustJoined) suggestRows(state);
  document.body.classList.add("ready");
  hasJustJoined = false;
}

/** @param {Failure & { id?: unknown }} failure */
function receiveError(failure) {
  const [{ id, code }, message] = [failure, words(failure.phrase)];
  if (id === "move") store.unconfirmed = undefined;
  if (id === "coach") store.advice = "";
  draw();
  // Another server may have had this address when the key was given.
  if (id === "owner") return;
  // A drill may have begun while the page asked for its usual analysis.
  if (id === "unasked" && failure.phrase.id === "end-drill-first") return;
  if (id === "preview") return showPreview(message);
  if (id === "games") return takeGames(message);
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
      store.preparation = undefined;
      forgetGames();
      takeDepartures();
      return;
    case "state":
      if (holdsBack(reply)) return;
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
      store.remarks = reply.remark ? [reply.remark] : [];
      store.advice = words(reply.remark?.phrase ?? reply.phrase);
      return draw();
    case "coach":
      Object.assign(store, {
        hint: [],
        remarks: reply.remarks,
        advice: reply.remarks.map(({ phrase }) => words(phrase)).join(" "),
      });
      return draw();
    case "proof":
      store.hasNoProof = reply.result === "unknown";
      return drawSoon();
    case "book":
      store.book = reply;
      return drawSoon();
    case "games":
      return takeGames(reply);
    case "preparation":
      store.preparation = reply;
      return drawSoon();
    case "departures":
      return takeDepartures(reply);
    case "file":
      // Everyone in the room gets it, and only the one who asked has the id.
      return void (reply.id && downloadText(reply.text, `${reply.id}.${reply.ending}`));
    case "record":
      return takeRecord(reply.format, file ?? reply.text, reply.id);
    case "list":
      return showGames(reply);
    case "preview":
      return showPreview(reply);
    case "notice":
      if (reply.phrase.id === "book-added") forgetGames();
      return say(words(reply.phrase));
    case "error":
      return receiveError(reply);
  }
}

await loadLanguage(label);
ignoreStrayTaps();
for (const select of all("select.rules")) select.append(...RULES.map((rule) => new Option(ruleName(rule), rule)));
for (const button of all("dialog .close")) button.onclick = () => button.closest("dialog")?.close();
field("language").append(...Object.entries(LANGUAGES).map(([code, name]) => new Option(name, code)));
for (const id of ["language", "show-numbers", "rows-from-bottom", "show-threats", "show-details", "two-taps"])
  keepSetting(id);
field("language").addEventListener("change", () => location.reload());
byId("toast").onclick = () => say("");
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
  setUpPrepare,
  setUpSwaps,
  setUpExplorer,
  setUpRepertoire,
  setUpTournament,
];
for (const setUp of [...parts, setUpComment, setUpNewGame, setUpRecords, setUpKept, listenToKeys]) setUp();
onDraw(drawBoard);
listenToBoard((point, state) => {
  if (store.lookingAt !== undefined) goTo(state, state.at);
  else if (store.chosen && document.body.dataset.tab === "engine") choose(point, state);
  else if (state.study) useTool(point, state);
  else playInGame(point, state);
  draw();
});

connect(receive, (why) => {
  store.online = false;
  if (why) say(words({ id: "engine-stopped", args: { cause: why } }), true);
  draw();
});

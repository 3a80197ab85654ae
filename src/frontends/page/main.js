// Starts the page, and takes in what the server says.

/** @import { Reply, State } from "./messages.js" */
import { analyze, draw, listen, say } from "./controls.js";
import { gameLink, joining, keepSeat, position, positionLink, requestsForAddress } from "./link.js";
import { drawClocks } from "./panel.js";
import { connect, send } from "./socket.js";
import { line, table } from "./table.js";

/** Whether the next state is the first since joining. */
let hasJustJoined = false;

function openAddress() {
  const requests = requestsForAddress();
  for (const request of requests) send(request);
  if (requests.length === 0) send({ type: "new" });
}

/** Keeps the address such that a reload comes back here, and Back to the game before.
 * @param {State} state @param {boolean} isNewPlace */
function updateAddress(state, isNewPlace) {
  const studies = state.mode === "study" && state.role !== "watcher";
  const address = studies ? positionLink(state, line(state).length, state.moves.length) : gameLink(table.game);
  if (address === location.href) return;
  if (isNewPlace && location.hash.startsWith("#game=")) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/** @param {State} state */
function takeState(state) {
  const before = table.state;
  const hasMoved = hasJustJoined || JSON.stringify(before?.moves) !== JSON.stringify(state.moves);
  if (hasMoved || before?.turn?.task !== state.turn?.task) {
    // The search that has just given a move stays on show.
    const ledHere = !hasJustJoined && state.mode !== "study" && table.thinking?.stones === state.moves.length - 1;
    const goesOn = !hasJustJoined && state.moves.length > (before?.moves.length ?? 0);
    Object.assign(table, { heat: [], hint: [], proof: undefined });
    if (!ledHere) table.thinking = undefined;
    if (!goesOn) table.lookingAt = undefined;
    if (!hasJustJoined) say("");
  }
  Object.assign(table, { state, stateTime: performance.now() });
  if (hasMoved) analyze(state);
  updateAddress(state, hasJustJoined && before !== undefined);
  hasJustJoined = false;
}

/** @param {string} game @param {string | null} token */
function takeSeat(game, token) {
  if (token) keepSeat(game, token);
  if (game !== table.game && table.state?.mode !== "study") table.gameLeft = table.game;
  table.game = game;
  hasJustJoined = true;
}

/** The page is never left without a board, and a game that the server lost is not lost to the player.
 * @param {string} code @param {string} message */
function takeError(code, message) {
  const { state } = table;
  say(message, true);
  if (table.proof === "pending") table.proof = undefined;
  if (code === "no_game" && state) {
    Object.assign(table, { game: "", gameLeft: "" });
    send({ type: "study", ...position(state, line(state).length) });
    say("The server no longer has that game. New game can start from this position.", true);
  } else if (!state && location.hash && code !== "limit") {
    history.replaceState(null, "", location.pathname);
    openAddress();
  }
}

/** @param {string} format @param {string} text */
function download(format, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: `fivefold.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Reply} reply */
function receive(reply) {
  switch (reply.type) {
    case "hello":
      table.online = true;
      say("");
      if (table.game) send(joining(table.game));
      else openAddress();
      return;
    case "joined":
      return takeSeat(reply.game, reply.token);
    case "record":
      return download(reply.format, reply.text);
    case "state":
      takeState(reply);
      break;
    case "chances":
      if (table.state) table.state.chances = reply.chances;
      break;
    case "thinking":
      table.thinking = { ...reply, stones: table.state?.moves.length ?? 0 };
      break;
    case "heat":
      table.heat = reply.points;
      break;
    case "hint":
      table.hint = reply.points;
      say(reply.text);
      break;
    case "proof":
      table.proof = reply;
      break;
    case "notice":
      say(reply.text);
      break;
    case "error":
      takeError(reply.code, reply.message);
      break;
  }
  draw();
}

listen();
addEventListener("hashchange", openAddress);
setInterval(() => table.state && drawClocks(table.state), 250);
connect(receive, () => {
  table.online = false;
  draw();
});

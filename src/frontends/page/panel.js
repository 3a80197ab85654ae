// Everything beside the board.

/** @import { Colour, Line, State } from "./messages.js" */
import { byId, capital, colourOf, field, html, label, percent, setText } from "./dom.js";
import { drawGraph } from "./graph.js";
import { gameLink } from "./link.js";
import { isYourTurn, line, playerOf, shown, table } from "./table.js";

/** @type {Colour[]} */
const COLOURS = ["black", "white"];
const WISHES = { undo: "take a move back", redo: "play a move again", restart: "start again" };

/** @param {State} state */
const isInSwap2 = (state) => state.turn !== null && state.turn.task !== "move";

/** @param {State} state */
const isShared = (state) => state.players.every((player) => player.yours);

/** A colour, or a place in Swap2 while the colours are open.
 * @param {State} state @param {Colour} colour */
function title(state, colour) {
  return isInSwap2(state) ? `Player ${COLOURS.indexOf(colour) + 1}` : capital(colour);
}

/** @param {State} state @param {Colour} colour */
function nameOf(state, colour) {
  const player = playerOf(state, colour);
  if (player.kind === "open") return "Not here yet";
  const isYou = player.yours && !isShared(state);
  const name = player.name ?? (isYou ? "You" : title(state, colour));
  return isYou && player.name ? `${name} (you)` : name;
}

/** @param {State} state */
function status(state) {
  const { turn, result } = state;
  if (!table.online) return "Reconnecting…";
  if (table.lookingAt !== undefined) return `Looking back at move ${table.lookingAt}`;
  if (!turn) return result ? `${result.text}: ${result.reason}` : "";
  if (state.paused) return "Paused";
  const [player, actor] = [playerOf(state, turn.player), title(state, turn.player)];
  const isYou = player.yours && !isShared(state);
  if (player.kind === "engine") return `${actor} is thinking…`;
  if (player.kind === "open") return "Waiting for your friend to join";
  if (turn.task === "move") return isYou ? `Your move (${actor})` : `${actor} to move`;
  const stone = `a ${colourOf(state.moves.length)} stone`;
  const task = turn.task === "choose" ? "choose a colour" : `put down ${stone}`;
  return isYou ? `Swap2: ${task}` : `Swap2: ${actor} to ${task}`;
}

/** @param {State} state */
export function drawClocks(state) {
  for (const colour of COLOURS) {
    const player = playerOf(state, colour);
    const waits = state.paused || state.players.some(({ kind }) => kind === "open");
    const runs = state.turn?.player === colour && table.online && !waits;
    const seconds = Math.floor((player.time_ms + (runs ? performance.now() - table.stateTime : 0)) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const away = player.kind === "human" && !player.connected ? " · away" : "";
    setText(byId(`player-${colour}`).querySelector("time"), state.mode === "study" ? "" : time + away);
  }
}

/** @param {State} state */
function drawPlayers(state) {
  byId("players").classList.toggle("unsettled", isInSwap2(state));
  for (const colour of COLOURS) {
    const card = byId(`player-${colour}`);
    card.classList.toggle("active", state.turn?.player === colour);
    card.title = nameOf(state, colour);
    setText(card.querySelector(".name"), card.title);
  }
  drawClocks(state);
}

/** @param {string} id @param {boolean} visible */
function offer(id, visible, enabled = true) {
  byId(id).hidden = !visible;
  field(id).disabled = !enabled || !table.online;
}

/** @param {State} state */
function drawActions(state) {
  const [studies, goesOn] = [state.mode === "study", state.turn !== null];
  const onlyEngines = state.players.every(({ kind }) => kind === "engine");
  byId("actions").hidden = state.role === "watcher";
  offer("pause", onlyEngines, goesOn);
  setText(byId("pause"), state.paused ? "Go on" : "Pause");
  offer("undo", true, state.can_undo && !state.request);
  offer("redo", true, state.can_redo && !state.request);
  offer("hint", state.mode === "local" && !onlyEngines, isYourTurn(state));
  offer("prove", studies, goesOn && table.proof !== "pending");
  offer("restart", true, state.moves.length > 0 && !state.request);
  offer("resign", !studies && !onlyEngines, goesOn);
  offer("study", !studies || !table.gameLeft, !studies);
  offer("back", studies && table.gameLeft !== "");

  const choices = isYourTurn(state) ? (state.turn?.choices ?? []) : [];
  byId("choices").hidden = choices.length === 0;
  for (const choice of /** @type {const} */ (["black", "white", "add"])) {
    offer(`choose-${choice}`, choices.includes(choice));
  }
}

/** @param {State} state */
function drawFriends(state) {
  const { request, role, watchers } = state;
  byId("request").hidden = !request;
  if (request) {
    const isOwn = playerOf(state, request.by).yours;
    const asks = isOwn ? "You have asked" : `${nameOf(state, request.by)} asks`;
    setText(byId("request-text"), `${asks} to ${WISHES[request.kind]}.`);
    setText(byId("decline"), isOwn ? "Withdraw" : "Decline");
    offer("agree", role !== "watcher" && !isOwn);
    offer("decline", role !== "watcher");
  }
  byId("friends").hidden = state.mode !== "friend" && role !== "watcher";
  byId("naming").hidden = role === "watcher";
  const isOpen = state.players.some(({ kind }) => kind === "open");
  const watching = role === "watcher" ? "You are watching" : "Others can watch by this link";
  const count = watchers > 0 ? ` (${watchers} watching)` : "";
  setText(byId("invitation-label"), isOpen ? "Send this link to your friend" : watching + count);
  field("invitation").value = gameLink(table.game);
  byId("loopback").hidden = !isOpen || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** @param {Line} line @param {number} stones */
function lineItem({ chance, five_in: plies, moves }, stones) {
  const outcome = plies && `${plies > 0 ? "wins" : "loses"} in ${Math.ceil(Math.abs(plies) / 2)}`;
  const item = html("li", moves.map(label).join(" "));
  item.prepend(html("b", `${capital(colourOf(stones))} ${outcome || percent(chance)}`));
  return item;
}

/** @param {State} state */
function drawEngine(state) {
  const { thinking, proof } = table;
  byId("engine").hidden = state.mode === "friend";
  byId("outlook").hidden = state.mode === "friend" && !state.result;
  byId("study-options").hidden = state.mode !== "study" || state.role === "watcher";
  const effort = thinking && `depth ${thinking.depth} · ${thinking.nodes.toLocaleString("en")} nodes`;
  setText(byId("effort"), effort ?? "");
  const lines = thinking?.lines.map((found) => lineItem(found, thinking.stones)) ?? [];
  byId("lines").replaceChildren(...(state.mode === "study" ? lines : lines.slice(0, 1)));
  const verdict = typeof proof === "object" ? [proof.text, ...proof.line.map(label)].join(" ") : "";
  setText(byId("proof"), proof === "pending" ? "Looking for a proof…" : verdict);
}

/** Changes the list in place, so that focus and a click in progress survive.
 * @param {State} state */
function drawMoves(state) {
  const [list, moves, at] = [byId("moves"), line(state), shown(state)];
  while (list.children.length > moves.length) list.lastElementChild?.remove();
  while (list.children.length < moves.length) list.append(html("button", ""));
  moves.forEach((point, i) => setText(list.children[i], `${i + 1}. ${label(point)}`));
  const [before, current] = [list.querySelector("[aria-current]"), list.children[at - 1]];
  if (before !== current) {
    before?.removeAttribute("aria-current");
    if (current instanceof HTMLElement) {
      current.setAttribute("aria-current", "step");
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }
  for (const id of ["first", "previous"]) field(id).disabled = at === 0;
  for (const id of ["next", "last"]) field(id).disabled = at === moves.length;
  setText(byId("comment"), table.lookingAt === undefined ? state.comment : "");
}

export function drawMessage() {
  setText(byId("message"), table.message.text);
  byId("message").classList.toggle("error", table.message.isError);
}

/** @param {State} state */
export function drawPanel(state) {
  setText(byId("rules"), `${capital(state.rule)} · ${state.width}×${state.height}`);
  setText(byId("status"), status(state));
  byId("status").classList.toggle("over", state.result !== null && table.lookingAt === undefined);
  document.title = state.mode === "friend" && isYourTurn(state) ? "Your move · fivefold" : "fivefold";
  drawPlayers(state);
  drawActions(state);
  drawFriends(state);
  drawEngine(state);
  drawGraph(state);
  drawMoves(state);
}

// Draws the games in progress and the running table, and asks for them again and again.

import { byId, html, setText, svg } from "../../../../frontends/page/dom.js";
import { circle, grid, stone } from "../../../../frontends/page/shapes.js";

/** @typedef {{ name: string, evaluation: string, used_ms: number, left_ms: number | null }} Player */
/** @typedef {{ width: number, height: number, moves: [number, number][], players: Player[], thinking_ms: number }} Game */

const PAUSE_MS = 250;

/** @param {number} ms */
const seconds = (ms) => `${(Math.max(0, ms) / 1000).toFixed(1)} s`;

/** @param {Game} game @param {Player} player @param {number} side 0 for Black. */
function playerLine(game, player, side) {
  const isThinking = game.moves.length % 2 === side;
  const running = isThinking ? game.thinking_ms : 0;
  const clock = player.left_ms === null ? `${seconds(player.used_ms + running)} used` : `${seconds(player.left_ms - running)} left`;
  const line = html("p", [`${side === 0 ? "●" : "○"} ${player.name}`, clock, player.evaluation].filter(Boolean).join(" · "));
  line.classList.toggle("thinking", isThinking);
  return line;
}

/** @param {string} number @param {Game} game */
function figure(number, game) {
  const board = svg("svg", { class: "board", role: "img", "aria-label": `Game ${number} after ${game.moves.length} moves` });
  const points = game.moves.map(([x, y]) => ({ x, y }));
  board.append(
    ...grid(board, game),
    ...points.map((point, i) => stone(point, i % 2 === 0 ? "black" : "white", i + 1)),
    ...points.slice(-1).map((point) => circle(point, 0.41, "last")),
  );
  const players = game.players.map((player, side) => playerLine(game, player, side));
  return html("figure", "", html("figcaption", `Game ${number}`, ...players), board);
}

async function refresh() {
  try {
    /** @type {{ table: string, games: Record<string, Game> }} */
    const { table, games } = await (await fetch("state", { cache: "no-store" })).json();
    setText(byId("table"), table);
    byId("games").replaceChildren(...Object.entries(games).map(([number, game]) => figure(number, game)));
    setText(byId("status"), "");
  } catch {
    setText(byId("status"), "The match has stopped. Its result is in the terminal.");
  }
  setTimeout(refresh, PAUSE_MS);
}

refresh();

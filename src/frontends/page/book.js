// What the server's position book knows: marks on the board, and a list beside it.

/** @import { BookMove, State } from "./messages.js" */
import { byId, field, percent, setText } from "./dom.js";
import { t } from "./language.js";
import { lineList } from "./lines.js";
import { keepSetting } from "./local-storage.js";
import { ask, draw, enable, isEditable, onClick, onDraw, store } from "./store.js";

const MOST_SCORED = 10;

/** @param {BookMove} move */
const gameCount = ({ games }) => games.reduce((sum, count) => sum + count, 0);

/** What fits on a point: a person's label, the result, the winning chance or the number of games. @param {BookMove} move */
function caption(move) {
  const { label, result, proved, chance } = move;
  if (label) return label;
  if (result) return result[0].toUpperCase() + (proved ? "✓" : "");
  return chance === null ? String(gameCount(move) || "·") : percent(chance);
}

/** @param {BookMove} move */
function heading(move) {
  const { label, result, proved, chance, depth, games } = move;
  const worth = result
    ? t("book-result", { proved: String(proved), result })
    : chance !== null &&
      (field("show-details").checked
        ? t("book-depth", { chance: percent(chance), depth: depth ?? 0 })
        : percent(chance));
  const played = gameCount(move) > 0 && `+${games[0]} =${games[1]} −${games[2]}`;
  return [label, worth, played].filter(Boolean).join(" · ");
}

/** A swap table scores every point, so moves that have nothing but a score are cut off after the best few. */
function notableMoves() {
  let rank = 0;
  return (store.book?.moves ?? []).filter((move) => {
    rank += Number(!move.mirrored);
    return rank <= MOST_SCORED || move.label || move.comment || move.result || gameCount(move) > 0;
  });
}

export const bookMarks = () =>
  (field("show-book").checked ? notableMoves() : []).map((move) => ({
    point: move,
    kind: "book",
    words: caption(move),
    style: move.result ?? "",
  }));

export function setUpBook() {
  const drawMoves = lineList("book-moves");
  keepSetting("show-book");
  byId("show-book").addEventListener("change", draw);
  onClick("add-to-book", () => ask({ type: "book" }));
  onDraw((/** @type {State} */ state) => {
    byId("book").hidden = !store.book;
    byId("add-to-book").hidden = !store.isOwner;
    enable("add-to-book", isEditable(state));
    setText(byId("book-comment"), store.book?.comment ?? "");
    const moves = notableMoves().filter(({ mirrored }) => !mirrored);
    drawMoves(
      moves.map((move) => ({
        heading: heading(move),
        moves: [{ x: move.x, y: move.y }],
        from: state.at,
        colour: state.to_move,
      })),
    );
  });
}

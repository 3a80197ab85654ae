// The swap table: asking for one, its rows, and their moves on the board.

/** @import { Point, State, SwapsRow } from "./messages.js" */
import { byId, field, fillSelect, percent, setText } from "./dom.js";
import { t } from "./language.js";
import { keepSetting } from "./local-storage.js";
import { ask, draw, enable, isEditable, label, onClick, onDraw, same, say, stonesAt, store } from "./store.js";
import { table } from "./table.js";

/** The stones of a renju opening, which the fourth moves follow. */
const OPENING_STONES = 3;

/** @param {Point[]} stones @param {Point[]} moves */
const begins = (stones, moves) => stones.every((stone, i) => same(stone, moves[i]));

/** @param {State} state @param {Point[]} moves */
const shows = ({ stones }, moves) => stones.length === moves.length && begins(stones, moves);

/** The fifth moves that are offered, or under Swap2 the good replies. @param {SwapsRow} row */
const wanted = ({ next, declare, good_replies: good }) => next.slice(0, declare ?? good ?? 0);

/** The fourth moves on the opening, and the fifth moves on a row, with Black's chances. @param {State} state */
export function swapMarks(state) {
  const { start = [], rows = [] } = store.preparation?.swaps ?? {};
  const row = rows.find(({ stones }) => shows(state, stones));
  const fourths = rows.filter(({ stones, playable }) => playable && stones.length === start.length + 1);
  const moves =
    row?.next ?? (shows(state, start) ? fourths : []).map((it) => ({ ...it, point: it.stones[start.length] }));
  const best = row ? wanted(row).length : 1;
  return moves.map(({ point, chance }, i) => ({ point, kind: i < best ? "best" : "good", words: percent(chance) }));
}

/** Goes on from the last place of the line that leads to the row. @param {SwapsRow} row */
function putOnBoard({ stones }) {
  const { state } = store;
  if (!state) return;
  const at = state.line.findLastIndex((_, at) => at <= state.at && begins(stonesAt(state, at), stones));
  if (at < 0) return say(t("swaps-elsewhere"), true);
  ask({ type: "visit", node: state.line[at].node });
  for (const point of stones.slice(stonesAt(state, at).length)) ask({ type: "move", ...point });
}

/** @param {SwapsRow} row */
function cells(row) {
  const name = row.stones
    .slice(row.declare ? OPENING_STONES : 0)
    .map(label)
    .join(" ");
  const count = String(row.declare ?? row.good_replies);
  const next = wanted(row).map(({ point }) => label(point));
  return [row.playable ? name : `(${name})`, count, t(row.colour), percent(row.chance), next.join(" ")];
}

export function setUpSwaps() {
  const drawRows = table("swap-rows", putOnBoard);
  fillSelect("swap-time", [10, 60, 600], 60, (count) => t("time-seconds", { count }));
  for (const id of ["swap-rule", "swap-time"]) keepSetting(id);
  byId("swap-rule").addEventListener("change", draw);
  onClick("make-swaps", () =>
    ask({ type: "swaps", opening: field("swap-rule").value, time_ms: 1000 * Number(field("swap-time").value) }),
  );
  onDraw((state) => {
    const { swaps, work } = store.preparation ?? {};
    const [isSwap2, count] = [field("swap-rule").value === "swap2", state.stones.length];
    const fits = isSwap2 ? count <= OPENING_STONES : count === OPENING_STONES || count === OPENING_STONES + 1;
    const isRenju = isSwap2 || state.rule === "renju";
    enable("make-swaps", isEditable(state) && fits && isRenju);
    byId("swap-controls").hidden = Boolean(work);
    const rows = swaps?.rows ?? [];
    const help = isSwap2 ? t("swaps-of-three") : isRenju ? t("swaps-of-fourths") : t("swaps-need-renju");
    setText(byId("swap-help"), work || (fits && isRenju && rows.length > 0) ? "" : help);
    const [first, second, last] = rows[0]?.declare
      ? [t("fourth-move"), t("declare"), t("fifth-moves")]
      : [t("opening-stones"), t("good-replies"), t("best-moves")];
    drawRows([first, second, t("take-colour"), t("blacks-chance"), last], rows, cells).forEach((line, i) =>
      line.classList.toggle("pointed", shows(state, rows[i].stones)),
    );
  });
}

// The winning chance over the game: the dark part is Black's share.

/** @import { State } from "./messages.js" */
import { byId, percent, setText, svg } from "./dom.js";
import { line, shown } from "./table.js";

/** A short game does not stretch over the whole width. */
const LEAST_MOVES = 20;

/** The moves that the graph's width stands for. @param {State} state */
export const graphSpan = (state) => Math.max(LEAST_MOVES, line(state).length);

/** @param {State} state */
export function drawGraph(state) {
  const chances = state.chances.slice(0, line(state).length);
  const x = (/** @type {number} */ moves) => (100 * moves) / graphSpan(state);
  const known = chances.flatMap((chance, i) => (chance === null ? [] : [[x(i + 1), 100 - 100 * chance]]));
  const [start, end] = [known.at(0)?.[1] ?? 50, known.at(-1)?.[0] ?? 0];
  const now = x(shown(state));
  byId("graph").replaceChildren(
    svg("polygon", { class: "share", points: `0,100 0,${start} ${known.join(" ")} ${end},100` }),
    svg("rect", { class: "unknown", x: end, y: 0, width: 100 - end, height: 100 }),
    svg("line", { class: "even", x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("line", { class: "now", x1: now, x2: now, y1: 0, y2: 100 }),
  );
  const chance = chances[shown(state) - 1] ?? null;
  setText(byId("chance"), chance === null ? "" : `Black ${percent(chance)} · White ${percent(1 - chance)}`);
}

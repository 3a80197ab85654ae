// Drawing the board, its marks and their legend.

/** @import { State } from "./messages.js" */
/** @import { Mark } from "./marks.js" */
import { byId, field, html, svg } from "./dom.js";
import { t } from "./language.js";
import { LOOKS, heatMap, marksOf, openingArea } from "./marks.js";
import { grid, stone } from "./shapes.js";
import { after, canPlace, rows, same, shown, stonesAt, store } from "./store.js";

/** What the grid, the stones and the legend were last drawn from. */
const drawn = { grid: "", stones: "", legend: "" };

/** @param {Mark[]} marks */
function drawLegend(marks) {
  const kinds = Object.entries(LOOKS).filter(([kind, { isPlain }]) => !isPlain && marks.some((it) => it.kind === kind));
  const content = kinds.map(([kind]) => kind).join();
  if (content === drawn.legend) return;
  drawn.legend = content;
  const entries = kinds.map(([kind, { draw }]) => {
    const sample = svg("svg", { class: "board", viewBox: "-.6 -.6 1.2 1.2", "aria-hidden": "true" });
    sample.append(...draw({ point: { x: 0, y: 0 }, kind }));
    return html("li", "", sample, html("span", t(`legend-${kind}`)));
  });
  byId("legend").replaceChildren(...entries);
}

/** @param {State} state */
export function drawBoard(state) {
  const size = `${state.width} ${state.height} ${rows()}`;
  if (size !== drawn.grid) byId("grid").replaceChildren(...grid(byId("board"), state));
  const { ghosts } = store;
  const [at, numbered] = [ghosts?.from ?? shown(state), field("show-numbers").checked && !ghosts];
  const isPresent = !ghosts && store.lookingAt === undefined;
  const marks = marksOf(state, at, isPresent, numbered);
  const noted = marks.filter(({ kind }) => kind === "label" || kind === "shape");
  const stones = stonesAt(state, at).map((placed) =>
    numbered && !noted.some(({ point }) => same(point, placed)) ? placed : { ...placed, number: null },
  );
  const content = size + JSON.stringify(stones);
  if (content !== drawn.stones) byId("stones").replaceChildren(...stones.map((it) => stone(it, it.colour, it.number)));
  Object.assign(drawn, { grid: size, stones: content });

  const groups = marks.map((mark) => {
    const group = svg("g", { "data-mark": `${mark.point.x},${mark.point.y}` });
    group.append(...LOOKS[mark.kind].draw(mark));
    return group;
  });
  const line = ghosts?.moves.map((point, i) => stone(point, after(ghosts.colour, i), i + 1, "ghost line")) ?? [];
  const ground = isPresent ? [...openingArea(state), ...heatMap(state, marks)] : [];
  byId("marks").replaceChildren(...ground, ...groups, ...line);
  if (!ghosts) drawLegend(marks);
  byId("board").classList.toggle("yours", canPlace(state) || store.tool !== "move");
}

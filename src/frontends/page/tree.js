// The drawn tree of variations. Moves run to the right, and branches go down.

/** @import { State, TreeNode } from "./messages.js" */
import { byId, svg } from "./dom.js";
import { t } from "./language.js";
import { ask, edit, enable, isEditable, onClick, onDraw, rows } from "./store.js";
import { stepName } from "./words.js";

/** In pixels. A finger needs more. */
const CELL = matchMedia("(pointer: coarse)").matches ? 44 : 36;

/** What the tree was last drawn from. */
let drawn = "";
/** Draws the nodes in and around the scrolled view. All of a bushy tree would slow each step down. */
let fillView = () => {};
/** How far around, in pixels. */
const MARGIN = 5 * CELL;

/** A column and a row for each node. Each branch takes the first row that is free from its fork to its end.
 * @param {TreeNode[]} nodes In pre-order. */
function layOut(nodes) {
  /** @type {Map<number | null, { column: number, row: number }>} */
  const places = new Map();
  /** The first free row of each column. @type {number[]} */
  const free = [];
  for (let first = 0, end = 1; first < nodes.length; first = end++) {
    while (nodes[end]?.parent === nodes[end - 1].node) end++;
    const fork = places.get(nodes[first].parent) ?? { column: -1, row: -1 };
    const columns = Array.from({ length: end - first }, (_, i) => fork.column + 1 + i);
    const row = Math.max(fork.row + 1, ...columns.map((column) => free[column] ?? 0));
    columns.forEach((column, i) => places.set(nodes[first + i].node, { column, row }));
    for (const column of columns) free[column] = row + 1;
    // The edge comes down the fork's column.
    free[fork.column] = Math.max(free[fork.column] ?? 0, row);
  }
  return places;
}

/** @param {TreeNode} node @param {string} kind */
function nodeShape(node, kind) {
  const name = node.parent === null ? t("tree-start") : stepName(node);
  const group = svg("g", {
    class: `${node.colour ?? "plain"}-node ${kind}`,
    "data-node": node.node,
    "data-name": name,
  });
  group.append(
    svg("rect", { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL, rx: 8 }),
    svg("circle", { r: 14 }),
    svg("text", {}, node.colour ? name : node.parent === null ? "▸" : "±"),
  );
  if (node.commented) group.append(svg("circle", { class: "note", cx: 11, cy: -11, r: 4 }));
  if (node.hidden > 0) group.append(svg("text", { class: "more", x: 15, y: 12 }, "+"));
  return group;
}

/** @param {State} state */
function drawTree(state) {
  const [nodes, box] = [state.study?.tree ?? [], byId("tree")];
  const [onLine, current] = [new Map(state.line.map((step) => [step.node, step])), state.line[state.at].node];
  enable("promote", isEditable(state) && state.at > 0 && !state.study?.is_main);
  enable("delete", isEditable(state) && state.at > 0);
  const content = JSON.stringify([nodes, state.line, current, rows(), box.clientWidth]);
  if (content === drawn || nodes.length === 0) return;
  drawn = content;
  const places = layOut(nodes);
  /** @param {number | null} node */
  const centre = (node) => {
    const { column, row } = places.get(node) ?? { column: 0, row: 0 };
    return [(column + 0.5) * CELL, (row + 0.5) * CELL];
  };
  const edges = nodes.slice(1).map(({ node, parent }) => {
    const [[x, y], [fromX, fromY]] = [centre(node), centre(parent)];
    const d = `M${fromX} ${fromY}V${Math.max(fromY, y - CELL)}L${x} ${y}`;
    return svg("path", { d, class: onLine.has(node) ? "on-line" : "" });
  });
  const [width, height] = [0, 1].map((axis) => Math.max(...nodes.map(({ node }) => centre(node)[axis])) + CELL / 2 + 4);
  const picture = svg("svg", { width, height });
  picture.append(...edges);
  box.replaceChildren(picture);
  const missing = new Set(nodes);
  fillView = () => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = box;
    for (const node of missing) {
      const [x, y] = centre(node.node);
      if (Math.max(scrollLeft - x, x - scrollLeft - clientWidth, scrollTop - y, y - scrollTop - clientHeight) > MARGIN)
        continue;
      const group = nodeShape(
        node,
        `${node.node === current ? "current" : ""} ${onLine.get(node.node)?.advice?.fault ?? ""}`,
      );
      group.setAttribute("transform", `translate(${x},${y})`);
      picture.append(group);
      missing.delete(node);
    }
  };
  // It scrolls no more than it must, so that a node stays under the pointer.
  const [x, y] = centre(current);
  box.scrollLeft = Math.max(x + 1.5 * CELL - box.clientWidth, Math.min(box.scrollLeft, x - 1.5 * CELL));
  box.scrollTop = Math.max(y + CELL / 2 - box.clientHeight, Math.min(box.scrollTop, y - CELL / 2));
  fillView();
}

export function setUpTree() {
  onClick("tree", (_, { target }) => {
    const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
    if (node) ask({ type: "visit", node: Number(node) });
  });
  for (const action of /** @type {const} */ (["promote", "delete"])) onClick(action, () => edit({ action }));
  byId("tree").addEventListener("scroll", () => fillView());
  new ResizeObserver(() => fillView()).observe(byId("tree"));
  onDraw(drawTree);
}

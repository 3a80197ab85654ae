// The board: drawing it, and turning the mouse, a finger or keys into a point.

/** @import { Line, Point, State } from "./messages.js" */
import { byId, colourOf, field, label, letter, percent, setText, svg } from "./dom.js";
import { canPlace, line, shown, table } from "./table.js";

/** Room for the coordinates, in points. */
const MARGIN = 1.05;
const FAR_MARGIN = 0.7;
const STONE = 0.47;
/** On points closer than this a finger is too blunt, so a first tap only aims. */
const FINGER_PIXELS = 20;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = /** @type {SVGSVGElement} */ (document.querySelector("#board"));

/** Where the player aims, and whether by keys or a tap, which a frame then shows.
 * @type {(Point & { framed: boolean }) | undefined} */
let aim;
let gridSize = "";

/** @param {Point} point @param {number} r @param {string} kind */
const circle = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });

/** Set large and scaled down, because browsers misplace a font of less than a pixel.
 * @param {Point} point @param {string | number} words @param {string} kind */
const text = ({ x, y }, words, kind) =>
  svg("text", { transform: `translate(${x} ${y}) scale(0.01)`, class: kind }, String(words));

/** @param {Point} point @param {Record<string, string | number>} look */
const square = ({ x, y }, look) =>
  svg("rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.16, ...look });

/** @param {number} length */
const range = (length) => [...Array(length).keys()];

/** @param {Point} a @param {Point | undefined} b */
const same = (a, b) => a.x === b?.x && a.y === b.y;

/** @param {State} state */
function drawGrid({ width, height }) {
  if (gridSize === `${width}x${height}`) return;
  gridSize = `${width}x${height}`;
  aim = undefined;
  const [right, bottom, margins] = [width - 1, height - 1, MARGIN + FAR_MARGIN];
  board.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${right + margins} ${bottom + margins}`);
  const lines = [
    ...range(width).map((x) => `M${x} 0V${bottom}`),
    ...range(height).map((y) => `M0 ${y}H${right}`),
  ];
  const corners = [3, right - 3].flatMap((x) => [3, bottom - 3].map((y) => ({ x, y })));
  const stars = Math.min(width, height) >= 11 ? corners : [];
  if (width % 2 === 1 && height % 2 === 1) stars.push({ x: right / 2, y: bottom / 2 });
  byId("grid").replaceChildren(
    svg("path", { d: lines.join("") }),
    ...stars.map((point) => circle(point, 0.1, "")),
    ...range(width).map((x) => text({ x, y: -0.72 }, letter(x), "")),
    ...range(height).map((y) => text({ x: -0.74, y }, y + 1, "")),
  );
}

/** @param {Point} point @param {number} index @param {number | undefined} number */
function stone(point, index, number, kind = "stone") {
  const group = svg("g", { class: kind, "data-point": label(point) });
  const shadow = circle({ x: point.x + 0.03, y: point.y + 0.05 }, STONE, "shadow");
  group.append(shadow, circle(point, STONE, colourOf(index)));
  if (number !== undefined) group.append(text(point, number, `on-${colourOf(index)}`));
  return group;
}

/** @param {Point} point */
function cross({ x, y }) {
  return svg("path", { class: "forbidden", d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4` });
}

/** @param {Line} line @param {number} rank */
function candidate({ chance, five_in: plies, moves: [point] }, rank) {
  const worth = plies ? (plies > 0 ? "win" : "loss") : percent(Math.min(chance, 0.99));
  return [circle(point, 0.42, rank === 0 ? "candidate best" : "candidate"), text(point, worth, "on-candidate")];
}

/** What the engine has to say about a studied position. @param {State} state */
function studyMarks(state) {
  const { proof, heat, thinking } = table;
  if (typeof proof === "object" && proof.line.length > 0) {
    return proof.line.map((point, i) => stone(point, state.moves.length + i, i + 1, "ghost proved"));
  }
  const hottest = Math.max(...heat.map(({ chance }) => chance));
  const warm = (field("show-heat").checked ? heat : []).map((point) =>
    square(point, { class: "heat", opacity: 0.75 * Math.sqrt(point.chance / hottest) }),
  );
  const best = (field("show-best").checked ? (thinking?.lines ?? []) : []).flatMap(candidate);
  return [...warm, ...best];
}

/** Marks that hold only for the present position. @param {State} state */
function presentMarks(state) {
  return [
    ...(state.result?.five ?? []).map((point) => circle(point, 0.48, "five")),
    ...state.forbidden.map(cross),
    ...table.hint.map((point) => circle(point, 0.36, "hint")),
    ...(state.mode === "study" ? studyMarks(state) : []),
  ];
}

/** @param {State} state */
export function drawBoard(state) {
  drawGrid(state);
  const moves = line(state).slice(0, shown(state));
  const numbered = field("show-numbers").checked;
  const stones = moves.map((point, i) => stone(point, i, numbered ? i + 1 : undefined));
  byId("stones").replaceChildren(...stones);
  byId("marks").replaceChildren(
    ...(table.lookingAt === undefined ? presentMarks(state) : []),
    ...moves.slice(-1).map((point) => circle(point, numbered ? 0.41 : 0.14, "last")),
  );
  board.classList.toggle("yours", canPlace(state));
  drawAim(state);
}

/** @param {State} state */
function drawAim(state) {
  const marks = [];
  if (aim && canPlace(state) && !state.moves.some((point) => same(point, aim))) {
    marks.push(stone(aim, state.moves.length, undefined, "ghost"));
  }
  if (aim?.framed) marks.push(square(aim, { class: "cursor" }));
  byId("pointer").replaceChildren(...marks);
}

/** @param {MouseEvent} event @param {State} state */
function pointUnder(event, state) {
  const toBoard = board.getScreenCTM()?.inverse();
  const exact = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const [x, y] = [Math.floor(exact.x + 0.5), Math.floor(exact.y + 0.5)];
  return x >= 0 && y >= 0 && x < state.width && y < state.height ? { x, y } : undefined;
}

/** @param {State} state @param {[number, number]} step */
function moveAim(state, [dx, dy]) {
  const centre = { x: state.width >> 1, y: state.height >> 1 };
  const from = aim ?? state.moves.at(-1) ?? centre;
  const x = Math.max(0, Math.min(state.width - 1, from.x + dx));
  const y = Math.max(0, Math.min(state.height - 1, from.y + dy));
  aim = { x, y, framed: true };
  const index = state.moves.findIndex((point) => same(point, aim));
  setText(byId("cursor-label"), `${label(aim)}, ${index < 0 ? "empty" : colourOf(index)}`);
}

/** @param {(point: Point) => void} play @param {(text: string) => void} say */
export function listenToBoard(play, say) {
  let byFinger = false;
  /** @template {keyof SVGElementEventMap} K @param {K} type
   * @param {(event: SVGElementEventMap[K], state: State) => void} handle */
  const on = (type, handle) =>
    board.addEventListener(type, (event) => {
      if (!table.state) return;
      handle(event, table.state);
      drawAim(table.state);
    });

  on("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
  on("pointermove", (event, state) => {
    if (event.pointerType === "touch") return;
    const point = pointUnder(event, state);
    aim = point && { ...point, framed: false };
  });
  on("pointerleave", () => (aim = aim?.framed ? aim : undefined));
  on("click", (event, state) => {
    const point = pointUnder(event, state);
    if (!point) return;
    const spacing = (board.getScreenCTM()?.a ?? 0) * (visualViewport?.scale ?? 1);
    if (byFinger && spacing < FINGER_PIXELS && canPlace(state) && !same(point, aim)) {
      aim = { ...point, framed: true };
      say(`Tap ${label(point)} again to play it.`);
    } else {
      aim = undefined;
      play(point);
    }
  });
  on("focus", (_, state) => board.matches(":focus-visible") && moveAim(state, [0, 0]));
  on("blur", () => (aim = undefined));
  on("keydown", (event, state) => {
    const step = ARROWS[event.key];
    if (event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (step || !aim) moveAim(state, step ?? [0, 0]);
    else play({ x: aim.x, y: aim.y });
  });
}

// The things that a board is drawn from. Their unit is the distance between two points.

/** @import { Colour, Point, Shape } from "./messages.js" */
import { svg } from "./dom.js";
import { label, letter, rowNumber, rows } from "./store.js";

/** Room for the coordinates. */
const MARGIN = 1.05;
const FAR_MARGIN = 0.7;
const STONE = 0.47;
/** @type {Record<Shape | "diamond", string>} */
const SHAPES = {
  circle: "m-.26 0a.26 .26 0 1 0 .52 0a.26 .26 0 1 0-.52 0",
  cross: "m-.2-.2l.4 .4m0-.4l-.4 .4",
  diamond: "m0-.44l.44 .44l-.44 .44l-.44-.44z",
  square: "m-.22-.22h.44v.44h-.44z",
  triangle: "m0-.29l.26 .46h-.52z",
};

/** @param {Point} point @param {number} r @param {string} kind */
export const circle = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });

/** Set large and scaled down, because browsers misplace a font of less than a pixel. A long text is set smaller.
 * @param {Point} point @param {string | number} words @param {string} kind */
export function text({ x, y }, words, kind) {
  const scale = 0.01 * Math.min(1, 3.2 / Math.max(1, String(words).length));
  return svg("text", { transform: `translate(${x} ${y}) scale(${scale})`, class: kind }, String(words));
}

/** @param {Point} point @param {Record<string, string | number>} look */
export const square = ({ x, y }, look) =>
  svg("rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.16, ...look });

/** @param {Point} point @param {keyof typeof SHAPES} form @param {string} kind */
export const shape = ({ x, y }, form, kind) => svg("path", { class: kind, d: `M${x} ${y}${SHAPES[form]}` });

/** @param {Point} point @param {Colour} colour @param {number | null} [number] */
export function stone(point, colour, number, kind = "stone") {
  const group = svg("g", { class: kind, "data-point": label(point) });
  group.append(circle({ x: point.x + 0.03, y: point.y + 0.05 }, STONE, "shadow"), circle(point, STONE, colour));
  if (number) group.append(text(point, number, `on-${colour}`));
  return group;
}

/** @param {number} length */
const range = (length) => [...Array(length).keys()];

/** Sizes a board, and gives its lines, stars and coordinates.
 * @param {Element} board @param {{ width: number, height: number }} size */
export function grid(board, { width, height }, from = rows()) {
  const [right, bottom, margins] = [width - 1, height - 1, MARGIN + FAR_MARGIN];
  board.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${right + margins} ${bottom + margins}`);
  const lines = [...range(width).map((x) => `M${x} 0V${bottom}`), ...range(height).map((y) => `M0 ${y}H${right}`)];
  const corners = [3, right - 3].flatMap((x) => [3, bottom - 3].map((y) => ({ x, y })));
  const stars = Math.min(width, height) >= 11 ? corners : [];
  if (width % 2 === 1 && height % 2 === 1) stars.push({ x: right / 2, y: bottom / 2 });
  return [
    svg("path", { class: "rule", d: lines.join("") }),
    ...stars.map((point) => circle(point, 0.1, "star")),
    ...range(width).map((x) => text({ x, y: -0.72 }, letter(x), "coordinate")),
    ...range(height).map((y) => text({ x: -0.74, y }, rowNumber(y, height, from), "coordinate")),
  ];
}

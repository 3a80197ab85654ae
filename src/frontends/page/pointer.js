// Turning the mouse, a finger or keys into a point of the board.

/** @import { Point, State } from "./messages.js" */
import { byId, field, setText } from "./dom.js";
import { t } from "./language.js";
import { square, stone } from "./shapes.js";
import { canPlace, label, onDraw, same, say, store } from "./store.js";

/** On points closer than this a finger is too blunt, so a first tap only aims. */
const FINGER_PIXELS = 20;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = /** @type {SVGSVGElement} */ (document.querySelector("#board"));

/** Where the player aims, and whether by keys or a tap, which a frame then shows.
 * @type {(Point & { framed: boolean }) | undefined} */
let aim;

/** @param {State} state */
function drawAim(state) {
  if (aim && (aim.x >= state.width || aim.y >= state.height)) aim = undefined;
  const { tool } = store;
  const colour = tool === "black" || tool === "white" ? tool : tool === "move" && canPlace(state) && state.to_move;
  const marks = [];
  if (aim && colour && !state.stones.some((point) => same(point, aim))) marks.push(stone(aim, colour, null, "ghost"));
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
  const from = aim ?? state.stones.at(-1) ?? centre;
  const x = Math.max(0, Math.min(state.width - 1, from.x + dx));
  const y = Math.max(0, Math.min(state.height - 1, from.y + dy));
  aim = { x, y, framed: true };
  const content = state.stones.find((point) => same(point, aim))?.colour;
  setText(byId("cursor-label"), `${label(aim)}, ${content ? t(content) : t("empty-point")}`);
}

/** @param {(point: Point, state: State) => void} choose */
export function listenToBoard(choose) {
  let byFinger = false;
  /** @template {keyof SVGElementEventMap} K @param {K} type
   * @param {(event: SVGElementEventMap[K], state: State) => void} handle */
  const on = (type, handle) =>
    board.addEventListener(type, (event) => {
      if (!store.state) return;
      handle(event, store.state);
      drawAim(store.state);
    });

  onDraw(drawAim);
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
    const needsTwoTaps = spacing < FINGER_PIXELS || field("two-taps").checked;
    if (byFinger && needsTwoTaps && canPlace(state) && !same(point, aim)) {
      aim = { ...point, framed: true };
      say(t("tap-again", { point }));
    } else {
      aim = undefined;
      choose(point, state);
    }
  });
  on("focus", (_, state) => board.matches(":focus-visible") && moveAim(state, [0, 0]));
  on("blur", () => (aim = undefined));
  on("keydown", (event, state) => {
    const step = ARROWS[event.key];
    if (event.key === "Escape") aim = undefined;
    // In a study the arrows go through the tree, unless the cursor is out.
    if (step && state.study && !state.study.drill && !aim?.framed) return;
    if (event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (step || !aim?.framed) moveAim(state, step ?? [0, 0]);
    else choose({ x: aim.x, y: aim.y }, state);
  });
}

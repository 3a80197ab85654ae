// What is marked on the board. A point has one mark at most: the first in LOOKS that applies to it.

/** @import { Colour, Point, Shape, State, StudyState } from "./messages.js" */
import { bookMarks } from "./book.js";
import { field, percent, svg } from "./dom.js";
import { explorerMarks } from "./explorer.js";
import { t } from "./language.js";
import { isShown } from "./prepare.js";
import { departureMarks } from "./repertoire.js";
import { circle, shape, square, stone, text } from "./shapes.js";
import { after, isQuiet, same, shownThreats, store } from "./store.js";
import { swapMarks } from "./swaps.js";
import { FAULTS } from "./words.js";

/** `style` is a class. `second` is the engine's figure on a point that the book has too.
 * @typedef {{ point: Point, kind: string, words?: string, style?: string, second?: string, colour?: Colour, form?: Shape }} Mark */

/** @param {Mark} mark */
function bookTag({ point, words = "", style = "", second }) {
  const tag = square(point, { class: `in-book ${style}`, rx: 0.06 });
  if (!second) return [tag, text(point, words, "on-book")];
  const [upper, lower] = [-0.22, 0.24].map((by) => ({ x: point.x, y: point.y + by }));
  const half = svg("rect", { class: "candidate", x: point.x - 0.47, y: point.y, width: 0.94, height: 0.47 });
  return [tag, half, text(upper, words, "on-book"), text(lower, second, "on-candidate")];
}

/** @param {Mark} mark */
function faultBadge({ point, words = "?", style = "mistake" }) {
  const corner = { x: point.x + 0.28, y: point.y - 0.28 };
  return [circle(corner, 0.27, `badge ${style}`), text(corner, words, "on-badge")];
}

/** @param {Mark} mark */
const disc = ({ point, words = "", kind }) => [
  circle(point, 0.42, `candidate ${kind}`),
  text(point, words, "on-candidate"),
];

/** @param {Mark} mark */
const labelled = ({ point, words = "", style }) => [
  ...(style === "on-wood" ? [circle(point, 0.38, "wood")] : []),
  text(point, words, `label ${style}`),
];

/** A plain mark explains itself, and so is not in the legend.
 * @type {Record<string, { draw: (mark: Mark) => Element[], isPlain?: boolean }>} */
export const LOOKS = {
  asked: { draw: ({ point }) => [circle(point, 0.5, "asked")] },
  five: { draw: ({ point }) => [circle(point, 0.48, "five")] },
  ghost: {
    draw: ({ point, colour = "black", words }) => [stone(point, colour, Number(words), "ghost")],
    isPlain: true,
  },
  wrong: { draw: ({ point }) => [shape(point, "cross", "wrong")] },
  hint: { draw: ({ point }) => [circle(point, 0.34, "hint")] },
  better: { draw: ({ point }) => [circle(point, 0.4, "better")] },
  label: { draw: labelled, isPlain: true },
  shape: { draw: ({ point, form = "circle", style }) => [shape(point, form, `mark ${style}`)], isPlain: true },
  forbidden: { draw: ({ point }) => [shape(point, "cross", "forbidden")] },
  offer: { draw: ({ point, words = "" }) => [shape(point, "diamond", "offer"), text(point, words, "on-offer")] },
  coach: { draw: ({ point }) => [circle(point, 0.47, "coached")] },
  played: { draw: ({ point }) => [shape(point, "triangle", "mark")] },
  fault: { draw: faultBadge },
  book: { draw: bookTag },
  best: { draw: disc },
  good: { draw: disc },
  defence: { draw: ({ point }) => [circle(point, 0.22, "defence")] },
  next: { draw: ({ point, style = "black-ring main" }) => [circle(point, 0.3, `next ${style}`)] },
  last: { draw: ({ point, style }) => [circle(point, style === "ring" ? 0.41 : 0.14, "last")] },
};

/** @param {string} kind @param {(Point | null | undefined)[] | undefined} points @returns {Mark[]} */
const marked = (kind, points = []) => points.flatMap((point) => (point ? [{ point, kind }] : []));

const tab = () => document.body.dataset.tab;

/** What the solver, the engine and the book have to say. @param {State} state @param {StudyState} study @returns {Mark[]} */
function engineMarks(state, { proof }) {
  if (tab() === "solve") {
    if (!proof) return [];
    return [
      ...marked("defence", proof.defences),
      ...marked("hint", proof.winner === state.to_move ? [proof.line[0]] : []),
      ...marked("hint", proof.alternatives?.winning),
    ];
  }
  if (isShown("swaps")) return swapMarks(state);
  if (isShown("games")) return explorerMarks();
  if (tab() === "prepare") return departureMarks();
  // The review speaks of the last move, and marks for the next one would be taken for its own.
  if (tab() === "review" || store.tool !== "move") return [];
  const lines = state.progress.analyses.find(({ aim }) => aim === store.aim)?.lines ?? [];
  if (store.aim.startsWith("balance")) {
    const moves = lines[0]?.moves ?? [];
    return moves.map((point, i) => ({ point, kind: "ghost", colour: after(state.to_move, i), words: `${i + 1}` }));
  }
  const wanted = field("engine-on").checked ? Number(field("line-count").value) : 0;
  const count = store.aim === "best" ? wanted : isQuiet(state, lines) ? 0 : Infinity;
  const moves = lines
    .slice(0, count)
    .map(({ chance, five_in: plies, moves: [point] }, rank) => ({
      point,
      kind: rank === 0 ? "best" : "good",
      words: plies ? (plies > 0 ? t("mark-win") : t("mark-loss")) : percent(chance),
    }));
  const book = bookMarks().map((it) => ({ ...it, second: moves.find(({ point }) => same(point, it.point))?.words }));
  const avoided = store.chosen?.kind === "avoid" ? store.chosen.points : [];
  return [
    ...book,
    ...moves,
    ...avoided.map((point) => ({ point, kind: "shape", form: /** @type {const} */ ("cross"), style: "on-wood" })),
  ];
}

/** What the review says of the last move. @param {State} state @returns {Mark[]} */
function reviewMarks({ line, at, progress }) {
  const { point, advice } = line[at];
  const signs = point && advice ? [{ point, kind: "fault", words: FAULTS[advice.fault], style: advice.fault }] : [];
  if (tab() !== "review") return signs;
  const spokenOf = progress.remark?.points.filter((point) => !same(point, line[at].point));
  return [...signs, ...marked("better", line[at].advice?.better.moves.slice(0, 1)), ...marked("coach", spokenOf)];
}

/** @param {State} state @param {StudyState} study @returns {Mark[]} */
function studyMarks(state, study) {
  const { drill } = study;
  if (drill) {
    return [
      ...marked("played", drill.phase === "asking" ? [drill.played] : []),
      ...marked("hint", [drill.answer]),
      ...marked(drill.phase === "asking" ? "wrong" : "ghost", [drill.tried]).map((it) => ({
        ...it,
        colour: state.to_move,
      })),
      ...marked("coach", drill.points),
    ];
  }
  /** @param {Point} point */
  const ink = (point) => `on-${state.stones.find((stone) => same(stone, point))?.colour ?? "wood"}`;
  return [
    ...study.next.map((point, i) => ({ point, kind: "next", style: `${state.to_move}-ring ${i === 0 ? "main" : ""}` })),
    ...study.labels.map(({ point, text: words }) => ({ point, kind: "label", words, style: ink(point) })),
    ...study.marks.map(({ point, shape: form }) => ({ point, kind: "shape", form, style: ink(point) })),
    ...engineMarks(state, study),
    ...reviewMarks(state),
  ];
}

/** Marks that hold only for the present position. @param {State} state @returns {Mark[]} */
function presentMarks(state) {
  const remarks = store.remarks.length > 0 ? store.remarks : shownThreats(state);
  return [
    ...state.opening.offers.map((point, i) => ({ point, kind: "offer", words: String.fromCharCode(97 + (i % 26)) })),
    ...marked("five", state.result?.five),
    ...marked("forbidden", state.forbidden),
    ...marked("hint", store.hint),
    ...remarks.flatMap(({ points }) => marked("coach", points)),
    ...marked("asked", state.request?.points),
    ...marked("ghost", store.online ? [] : [store.unconfirmed?.point]).map((it) => ({ ...it, colour: state.to_move })),
    ...(state.study ? studyMarks(state, state.study) : []),
  ];
}

/** @param {State} state @param {number} at @param {boolean} isPresent @param {boolean} isNumbered */
export function marksOf(state, at, isPresent, isNumbered) {
  const last = marked("last", [state.line[at].point]).map((it) => ({ ...it, style: isNumbered ? "ring" : "" }));
  const [wanted, order] = [[...last, ...(isPresent ? presentMarks(state) : [])], Object.keys(LOOKS)];
  wanted.sort((a, b) => order.indexOf(b.kind) - order.indexOf(a.kind));
  return [...new Map(wanted.map((mark) => [`${mark.point.x},${mark.point.y}`, mark])).values()];
}

/** Where the opening rule allows the next stone. @param {State} state */
export function openingArea({ turn, width, height }) {
  const side = turn?.within ?? turn?.outside;
  if (!side) return [];
  const [x, y] = [(width >> 1) - side / 2, (height >> 1) - side / 2];
  return [svg("rect", { x, y, width: side, height: side, rx: 0.2, class: turn?.within ? "allowed" : "barred" })];
}

/** The network's first thoughts, on the points that have no mark. @param {State} state @param {Mark[]} marks */
export function heatMap({ study }, marks) {
  if (!field("show-heat").checked || !study || study.drill || tab() === "review") return [];
  const hottest = Math.max(...store.heat.map(({ chance }) => chance));
  return store.heat
    .filter((point) => !marks.some((mark) => same(mark.point, point)))
    .map((point) => square(point, { class: "heat", opacity: 0.75 * Math.sqrt(point.chance / hottest) }));
}

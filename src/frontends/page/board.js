// Drawing the board, with all that is marked on it.

/** @import { Line, Point, State, StudyState } from "./messages.js" */
import { bookMarks } from "./book.js";
import { byId, field, percent, svg } from "./dom.js";
import { circle, grid, shape, square, stone, text } from "./shapes.js";
import { after, canPlace, rows, same, shown, stonesAt, store } from "./store.js";
import { FAULTS } from "./words.js";

/** What the grid and the stones were last drawn from. */
const drawn = { grid: "", stones: "" };

/** @param {Line} line @param {number} rank */
function candidate({ chance, five_in: plies, moves: [point] }, rank) {
  const worth = plies ? (plies > 0 ? "win" : "loss") : percent(chance);
  return [circle(point, 0.44, rank === 0 ? "candidate best" : "candidate"), text(point, worth, "on-candidate")];
}

/** What the solver or the engine has to say. @param {State} state @param {StudyState} study */
function engineMarks(state, { proof, labels }) {
  if (proof && document.body.dataset.tab === "solve") {
    const answer = proof.winner === state.to_move ? proof.line.slice(0, 1) : [];
    return [...proof.defences.map((at) => circle(at, 0.3, "defence")), ...answer.map((at) => circle(at, 0.36, "hint"))];
  }
  // The review speaks of the last move, and marks for the next one would be taken for its own.
  if (document.body.dataset.tab === "review") return [];
  const hottest = Math.max(...store.heat.map(({ chance }) => chance));
  const heat = (field("show-heat").checked ? store.heat : []).map((point) =>
    square(point, { class: "heat", opacity: 0.75 * Math.sqrt(point.chance / hottest) }),
  );
  const lines = state.progress.analyses.find(({ aim }) => aim === store.aim)?.lines ?? [];
  if (store.aim.startsWith("balance")) {
    return (lines[0]?.moves ?? []).map((at, i) => stone(at, after(state.to_move, i), i + 1, "ghost"));
  }
  const count =
    store.aim === "defences" ? Infinity : field("engine-on").checked ? Number(field("line-count").value) : 0;
  const marks = lines
    .slice(0, count)
    .flatMap((line, rank) =>
      labels.some(({ point }) => same(point, line.moves[0]))
        ? [circle(line.moves[0], 0.44, "under-label")]
        : candidate(line, rank),
    );
  return [...heat, ...(store.tool === "move" ? marks : [])];
}

/** The review's signs on the stones, and the move that was better than the last. @param {State} state */
function reviewMarks(state) {
  const signs = state.line.slice(0, state.at + 1).flatMap(({ point, advice }) => {
    if (!point || !advice) return [];
    const corner = { x: point.x + 0.33, y: point.y - 0.33 };
    return [circle(corner, 0.24, `badge ${advice.fault}`), text(corner, FAULTS[advice.fault][1], "on-badge")];
  });
  const better = state.line[state.at].advice?.better.moves.slice(0, 1) ?? [];
  return [...signs, ...better.map((point) => circle(point, 0.47, "better"))];
}

/** @param {State} state @param {StudyState} study */
function studyMarks(state, study) {
  const { drill } = study;
  if (drill) {
    return [
      ...(drill.played && drill.phase !== "solved" ? [shape(drill.played, "triangle", "mark")] : []),
      ...(drill.answer ? [circle(drill.answer, 0.36, "hint")] : []),
      ...(drill.tried ? [stone(drill.tried, state.to_move, null, "ghost")] : []),
      ...(drill.tried && drill.phase === "asking" ? [shape(drill.tried, "cross", "wrong")] : []),
    ];
  }
  /** @param {Point} point */
  const ink = (point) => `on-${state.stones.find((stone) => same(stone, point))?.colour ?? "wood"}`;
  const engine = engineMarks(state, study);
  return [
    // A library labels most of its moves, and rings around them all would only clutter the board.
    ...study.next
      .filter((next, i) => i === 0 || study.next.length < 10 || !study.labels.some(({ point }) => same(point, next)))
      .map((point, i) => circle(point, 0.48, `next ${state.to_move}-ring ${i === 0 ? "main" : ""}`)),
    ...(store.tool === "move" ? bookMarks() : []),
    ...study.labels.filter(({ point }) => ink(point) === "on-wood").map(({ point }) => circle(point, 0.38, "wood")),
    ...engine,
    ...study.labels.map(({ point, text: words }) => text(point, words, `label ${ink(point)}`)),
    ...study.marks.map(({ point, shape: form }) => shape(point, form, `mark ${ink(point)}`)),
    ...reviewMarks(state),
  ];
}

/** Where the opening rule allows the next stone, and the fifth moves on offer. @param {State} state */
function openingMarks({ turn, opening, width, height }) {
  const offers = opening.offers.map((point, i) => stone(point, "black", i + 1, "ghost offer"));
  const side = turn?.within ?? turn?.outside;
  if (!side) return offers;
  const [x, y] = [(width >> 1) - side / 2, (height >> 1) - side / 2];
  return [svg("rect", { x, y, width: side, height: side, rx: 0.2, class: turn?.within ? "allowed" : "barred" })];
}

/** Marks that hold only for the present position. @param {State} state */
function presentMarks(state) {
  return [
    ...openingMarks(state),
    ...(state.result?.five ?? []).map((point) => circle(point, 0.48, "five")),
    ...state.forbidden.map((point) => shape(point, "cross", "forbidden")),
    ...store.hint.map((point) => circle(point, 0.36, "hint")),
    ...(state.request?.points ?? []).map((point) => circle(point, 0.5, "asked")),
    ...(state.study ? studyMarks(state, state.study) : []),
  ];
}

/** @param {State} state */
export function drawBoard(state) {
  const size = `${state.width} ${state.height} ${rows()}`;
  if (size !== drawn.grid) byId("grid").replaceChildren(...grid(byId("board"), state));
  const { ghosts } = store;
  const [at, numbered] = [ghosts?.from ?? shown(state), field("show-numbers").checked && !ghosts];
  const noted = [...(state.study?.labels ?? []), ...(state.study?.marks ?? [])].map(({ point }) => point);
  const stones = stonesAt(state, at).map((placed) =>
    numbered && !noted.some((point) => same(point, placed)) ? placed : { ...placed, number: null },
  );
  const content = size + JSON.stringify(stones);
  if (content !== drawn.stones) byId("stones").replaceChildren(...stones.map((it) => stone(it, it.colour, it.number)));
  Object.assign(drawn, { grid: size, stones: content });

  const last = state.line[at].point;
  const marks = ghosts?.moves.map((point, i) => stone(point, after(ghosts.colour, i), i + 1, "ghost line"));
  byId("marks").replaceChildren(
    ...(last ? [circle(last, numbered ? 0.41 : 0.14, "last")] : []),
    ...(marks ?? (store.lookingAt === undefined ? presentMarks(state) : [])),
  );
  byId("board").classList.toggle("yours", canPlace(state) || store.tool !== "move");
}

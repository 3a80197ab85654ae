// Stepping along the line: its buttons, its list of moves, and the graph of the winning chance.

/** @import { State } from "./messages.js" */
import { byId, field, html, indexIn, percent, resize, setText, svg } from "./dom.js";
import { ask, goTo, isEditable, line, moveNumber, onClick, onDraw, shown, store } from "./store.js";
import { FAULTS, stepName } from "./words.js";

/** A short game does not stretch over the whole width. */
const LEAST_STEPS = 20;
/** Further than any line is long. */
const FAR = 10_000;

/** The steps that the graph's width stands for. @param {State} state */
const graphSpan = (state) => Math.max(LEAST_STEPS, line(state).length - 1);

/** The dark part is Black's share. @param {State} state */
function drawGraph(state) {
  const chances = state.progress.graph.slice(0, line(state).length);
  const x = (/** @type {number} */ at) => (100 * at) / graphSpan(state);
  const known = chances.flatMap((chance, at) => (chance === null ? [] : [[x(at), 100 - 100 * chance]]));
  const [start, end] = [known.at(0)?.[1] ?? 50, known.at(-1)?.[0] ?? 0];
  const now = x(shown(state));
  // A line of no length with round ends is a dot that stays round when the graph is stretched.
  const dots = line(state).flatMap(({ advice }, at) => {
    const d = `M${Math.min(98.5, x(at))} ${Math.max(9, Math.min(91, 100 - 100 * (chances[at] ?? 0.5)))}h0`;
    return advice ? [svg("path", { class: "rim", d }), svg("path", { class: `dot ${advice.fault}`, d })] : [];
  });
  byId("graph").replaceChildren(
    svg("polygon", { class: "share", points: `0,100 0,${start} ${known.join(" ")} ${end},100` }),
    svg("rect", { class: "unknown", x: end, y: 0, width: 100 - end, height: 100 }),
    svg("line", { class: "even", x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("line", { class: "now", x1: now, x2: now, y1: 0, y2: 100 }),
    ...dots,
  );
  const chance = chances[shown(state)] ?? null;
  // The mover's figure is rounded as the list of lines rounds it.
  const mover = line(state)[shown(state) + 1]?.colour ?? state.to_move;
  const own = Math.round(100 * (mover === "black" ? Number(chance) : Math.round(1000 - 1000 * Number(chance)) / 1000));
  const black = (mover === "black" ? own : 100 - own) / 100;
  setText(byId("chance"), chance === null ? "" : `Black ${percent(black)} · White ${percent(1 - black)}`);
  byId("winning-chance").hidden = state.mode === "friend" && !state.result;
}

/** @param {State} state */
function drawMoves(state) {
  const [list, steps, at] = [byId("moves"), line(state).slice(1), shown(state)];
  const buttons = resize(list, steps.length, () => html("button", ""));
  steps.forEach((step, i) => {
    const [fault, sign] = step.advice ? FAULTS[step.advice.fault] : ["", ""];
    setText(buttons[i], step.colour ? `${moveNumber(state, i + 1)}. ${stepName(step)} ${sign}`.trim() : stepName(step));
    Object.assign(buttons[i], { title: fault, className: `${step.colour}-move ${step.advice?.fault ?? ""}` });
  });
  const [before, current] = [list.querySelector("[aria-current]"), buttons[at - 1]];
  if (before !== current) {
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  }
  for (const id of ["first", "previous"]) field(id).disabled = at === 0;
  for (const id of ["next", "last"]) field(id).disabled = at === steps.length;
  setText(byId("game-comment"), store.lookingAt === undefined ? state.comment : "");
}

/** A study counts the steps itself, so that none is lost while a key repeats. @param {State} state @param {number} by */
const step = (state, by) => (isEditable(state) ? ask({ type: "step", by }) : goTo(state, shown(state) + by));

export function setUpMoves() {
  for (const [id, by] of Object.entries({ first: -FAR, previous: -1, next: 1, last: FAR })) {
    onClick(id, (state) => step(state, by));
  }
  onClick("moves", (state, event) => {
    const index = indexIn(byId("moves"), event);
    if (index >= 0) goTo(state, index + 1);
  });
  onClick("graph", (state, { clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    goTo(state, Math.round(((clientX - left) / width) * graphSpan(state)));
  });
  onDraw(drawGraph);
  onDraw(drawMoves);
}

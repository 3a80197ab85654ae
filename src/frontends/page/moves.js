// Stepping along the line: its buttons, its list of moves, and the graph of the winning chance.

/** @import { State } from "./messages.js" */
import { byId, field, html, percent, resize, setText, svg } from "./dom.js";
import { t } from "./language.js";
import { ask, friendsArePlaying, goTo, isEditable, line, moveNumber, onClick, onDraw, shown, store } from "./store.js";
import { FAULTS, decisionText, faultName, stepName } from "./words.js";

/** A short game does not stretch over the whole width. */
const LEAST_STEPS = 8;
/** Further than any line is long. */
const FAR = 10_000;

/** When the list of moves last scrolled to the present one. */
let listHeight = 0;

/** The steps that the graph's width stands for. @param {State} state */
const graphSpan = (state) => Math.max(LEAST_STEPS, line(state).length - 1);

/** Above the middle line Black is ahead. @param {State} state */
function drawGraph(state) {
  const chances = state.progress.graph.slice(0, line(state).length);
  const x = (/** @type {number} */ at) => (100 * at) / graphSpan(state);
  const known = chances.flatMap((chance, at) => (chance === null ? [] : [[x(at), 100 - 100 * chance]]));
  const [start, end] = [known.at(0)?.[1] ?? 50, known.at(-1)?.[0] ?? 0];
  const now = x(shown(state));
  // A line of no length with round ends is a dot that stays round when the graph is stretched.
  const dots = line(state).flatMap(({ advice }, at) => {
    const d = `M${x(at)} ${100 - 100 * (chances[at] ?? 0.5)}h0`;
    return advice ? [svg("path", { class: "rim", d }), svg("path", { class: `dot ${advice.fault}`, d })] : [];
  });
  byId("graph").replaceChildren(
    svg("line", { class: "level", x1: 0, x2: 100, y1: 50, y2: 50 }),
    svg("polygon", { class: "share", points: `0,50 0,${start} ${known.join(" ")} ${end},50` }),
    svg("polyline", { class: "curve", points: `0,${start} ${known.join(" ")}` }),
    svg("line", { class: "now", x1: now, x2: now, y1: 0, y2: 100 }),
    ...dots,
  );
  const chance = chances[shown(state)] ?? null;
  // The mover's figure is rounded as the list of lines rounds it.
  const mover = line(state)[shown(state) + 1]?.colour ?? state.to_move;
  const own = Math.round(100 * (mover === "black" ? Number(chance) : Math.round(1000 - 1000 * Number(chance)) / 1000));
  const black = (mover === "black" ? own : 100 - own) / 100;
  setText(
    byId("chance"),
    chance === null ? "" : `${t("black")} ${percent(black)} · ${t("white")} ${percent(1 - black)}`,
  );
  byId("winning-chance").hidden = friendsArePlaying(state) || known.length < 2;
}

/** @param {State} state */
function drawMoves(state) {
  const [list, steps, at] = [byId("moves"), line(state).slice(1), shown(state)];
  const entries = steps.flatMap((step, i) => [
    { at: i + 1, step, decision: undefined },
    ...state.opening.decisions.filter(({ at }) => at === i + 1).map((decision) => ({ at: i + 1, step, decision })),
  ]);
  const buttons = resize(list, entries.length, () => html("button", ""));
  entries.forEach(({ at, step, decision }, i) => {
    const fault = decision ? undefined : step.advice?.fault;
    setText(
      buttons[i],
      decision ? decisionText(state, decision) : `${stepName(step)} ${fault ? FAULTS[fault] : ""}`.trim(),
    );
    const className = decision ? "decision" : `${step.colour}-move ${fault ?? ""}`;
    Object.assign(buttons[i], { title: fault ? faultName(fault) : "", className, value: at });
    buttons[i].dataset.number = step.colour && !decision ? String(moveNumber(state, at)) : "";
  });
  const [before, current] = [
    list.querySelector("[aria-current]"),
    buttons[entries.findIndex((entry) => entry.at === at)],
  ];
  if (before !== current || list.clientHeight !== listHeight) {
    listHeight = list.clientHeight;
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
  onClick("moves", (state, { target }) => {
    if (target instanceof HTMLButtonElement) goTo(state, Number(target.value));
  });
  onClick("graph", (state, { clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    goTo(state, Math.round(((clientX - left) / width) * graphSpan(state)));
  });
  onDraw(drawGraph);
  onDraw(drawMoves);
}

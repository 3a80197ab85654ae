// Learning from a study: the review, proofs to walk through, and drills.

/** @import { State } from "./messages.js" */
import { all, byId, capital, counted, field, html, percent, resize, setText } from "./dom.js";
import { lineList } from "./lines.js";
import { keepSetting } from "./local-storage.js";
import { COLOURS, after, ask, enable, isEditable, label, onClick, onDraw, store } from "./store.js";
import { FAULTS, stepName, worth } from "./words.js";

/** @param {State} state */
function reviewText(state) {
  const { review, graph } = state.progress;
  const step = state.line[state.at];
  if (review) return `Reviewing: ${review.done} of ${counted(review.total, "move")}…`;
  if (!step.advice) return state.line.some(({ reviewed }) => reviewed) ? "" : "A review marks the faults of this line.";
  const chance = graph[state.at];
  const left = chance === null ? "" : `, which leaves ${percent(step.colour === "black" ? chance : 1 - chance)}`;
  return `${FAULTS[step.advice.fault][0]}: ${stepName(step)}${left}. Better:`;
}

/** The count of each fault for each side. @param {State} state */
function drawSummary(state) {
  const isReviewed = state.line.some(({ reviewed }) => reviewed);
  for (const colour of COLOURS) {
    const faults = state.line.filter((step) => step.colour === colour).flatMap(({ advice }) => advice?.fault ?? []);
    const kinds = Object.entries(FAULTS);
    resize(byId(`faults-${colour}`), kinds.length, () => html("span", "")).forEach((cell, i) => {
      const [fault, [name, sign]] = kinds[i];
      Object.assign(cell, { className: fault, title: name });
      setText(cell, `${sign} ${isReviewed ? faults.filter((found) => found === fault).length : "–"}`);
    });
    enable(`replay-${colour}`, isEditable(state) && faults.length > 0);
  }
}

function setUpReview() {
  const drawBetter = lineList("better");
  keepSetting("review-time");
  onClick("review", () => ask({ type: "review", time_ms: Number(field("review-time").value) }));
  onClick("stop-review", () => ask({ type: "stop", review: true }));
  for (const colour of COLOURS) onClick(`replay-${colour}`, () => ask({ type: "drill", action: "mistakes", colour }));
  onDraw((state) => {
    const { advice, colour } = state.line[state.at];
    enable("review", isEditable(state) && !state.progress.review && state.line.length > 1);
    enable("stop-review", isEditable(state) && state.progress.review);
    setText(byId("review-text"), reviewText(state));
    drawSummary(state);
    const heading = advice ? capital(worth(advice.better)) + (advice.proved ? ", proved" : "") : "";
    drawBetter(advice && colour ? [{ heading, moves: advice.better.moves, from: state.at - 1, colour }] : []);
  });
}

/** @param {State} state */
function proofText({ study, progress, to_move: colour }) {
  const proof = study?.proof;
  if (progress.work === "proof") return "Looking for a proof…";
  if (!proof) return store.noProof || "Prove looks for a forced win of either side, and checks it.";
  const verdict = `${capital(proof.winner)} has a forced win.`;
  if (proof.winner === colour) return `${verdict} The answer is ${label(proof.line[0])}.`;
  const marked = proof.defences.length > 0 ? "; the real defences are marked" : "";
  return `${verdict} Try any move for ${capital(after(proof.winner, 1))}${marked}.`;
}

function setUpProofs() {
  const drawLine = lineList("proof-line");
  keepSetting("proof-time");
  onClick("prove", () => ask({ type: "prove", time_ms: Number(field("proof-time").value) }));
  onClick("stop-proof", () => ask({ type: "stop" }));
  onClick(
    "proof-step",
    ({ study }) => study?.proof && ask({ type: "edit", action: "line", moves: study.proof.line.slice(0, 1) }),
  );
  onDraw((state) => {
    const [proof, isOpen] = [state.study?.proof, isEditable(state) && state.turn !== null];
    enable("prove", isOpen && state.progress.work !== "proof");
    enable("stop-proof", isOpen && state.progress.work === "proof");
    enable("proof-step", isOpen && proof);
    enable("drill-position", isOpen);
    enable("drill-problems", isEditable(state));
    setText(byId("proof"), proofText(state));
    drawLine(proof ? [{ heading: "Main line", moves: proof.line, from: state.at, colour: state.to_move }] : []);
  });
}

function setUpDrills() {
  for (const action of /** @type {const} */ (["position", "problems", "previous", "retry", "reveal", "next", "end"])) {
    onClick(`drill-${action}`, () => ask({ type: "drill", action }));
  }
  onDraw(({ study, role }) => {
    const drill = study?.drill;
    if (!drill) return;
    for (const button of all("#drill-actions button")) enable(button.id, role !== "watcher");
    for (const id of ["drill-previous", "drill-next"]) enable(id, role !== "watcher" && drill.count > 1);
    enable("drill-reveal", role !== "watcher" && drill.phase === "asking");
    byId("drill-next").classList.toggle("primary", drill.phase === "solved" && drill.count > 1);
    const played = drill.played ? ` The game had ${label(drill.played)}.` : "";
    setText(byId("drill-score"), `Score: ${drill.right} of ${drill.right + drill.wrong} at the first try.${played}`);
  });
}

export function setUpTraining() {
  setUpReview();
  setUpProofs();
  setUpDrills();
}

// Learning from a study: the review, proofs to walk through, and drills.

/** @import { ProofState, State } from "./messages.js" */
import { all, byId, capital, field, fillSelect, html, resize, setText } from "./dom.js";
import { showTab } from "./editing.js";
import { t, words } from "./language.js";
import { lineList } from "./lines.js";
import { keepSetting } from "./local-storage.js";
import { studyGame } from "./router.js";
import { COLOURS, ask, enable, goTo, isEditable, onClick, onDraw, store, tell } from "./store.js";
import { FAULTS, faultName, stepName, worth } from "./words.js";

/** Whether the board goes to the turning point once the running review has found it. */
let awaitsTurningPoint = false;

/** @returns {{ type: "review", time_ms: number }} */
const reviewRequest = () => ({ type: "review", time_ms: Number(field("review-time").value) });

/** From the end of a game to its review. @param {State} state */
export function reviewGame(state) {
  showTab("review");
  studyGame(state, ({ progress }) => {
    awaitsTurningPoint = true;
    if (!progress.turning_point && !progress.review) tell(reviewRequest());
  });
}

/** @param {State} state */
function reviewText({ progress: { review, remark }, line, at }) {
  const step = line[at];
  if (step.advice) {
    const judged = t("judged-move", { fault: faultName(step.advice.fault), move: stepName(step) });
    return remark ? `${judged} ${words(remark.phrase)}` : judged;
  }
  if (review) return t("reviewing", { number: review.done, count: review.total });
  if (step.reviewed) return t("no-fault", { move: stepName(step) });
  return line.some(({ reviewed }) => reviewed) ? t("pick-a-move") : t("review-intro");
}

/** The count of each fault for each side. @param {State} state */
function drawSummary(state) {
  byId("fault-counts").hidden = !state.line.some(({ reviewed }) => reviewed);
  for (const colour of COLOURS) {
    const faults = state.line.filter((step) => step.colour === colour).flatMap(({ advice }) => advice?.fault ?? []);
    const kinds = Object.entries(FAULTS);
    resize(byId(`faults-${colour}`), kinds.length, () => html("span", "")).forEach((cell, i) => {
      const [fault, sign] = kinds[i];
      const count = faults.filter((found) => found === fault).length;
      Object.assign(cell, { className: count > 0 ? fault : "none", title: faultName(fault) });
      setText(cell, `${sign} ${count}`);
    });
    enable(`replay-${colour}`, isEditable(state) && faults.length > 0);
  }
}

/** @param {State} state */
function drawReviewControls(state) {
  const { review, turning_point: turned } = state.progress;
  const isBegun = state.line.some(({ reviewed }) => reviewed);
  setText(byId("review"), turned ? t("review-again") : isBegun ? t("review-go-on") : t("review-game"));
  byId("review").classList.toggle("primary", !turned);
  byId("review-controls").style.order = turned ? "1" : "";
  enable("review", isEditable(state) && state.line.length > 1);
  byId("review").hidden = byId("review-time").hidden = review !== null;
  byId("stop-review").hidden = byId("review-bar").hidden = !review;
  if (review) Object.assign(byId("review-bar"), { max: Math.max(1, review.total), value: review.done });
  byId("turning-point").hidden = !turned;
  setText(byId("turning-point"), turned ? words(turned.phrase) : "");
  enable("turning-point", turned?.at);
  if (turned && awaitsTurningPoint) {
    awaitsTurningPoint = false;
    if (turned.at) goTo(state, turned.at);
  }
}

function setUpReview() {
  const drawBetter = lineList("better");
  fillSelect("review-time", [100, 500, 2000, 10_000], 500, (ms) => t("time-a-move", { count: ms / 1000 }));
  keepSetting("review-time");
  onClick("review", () => ask(reviewRequest()));
  onClick("stop-review", () => ask({ type: "stop", review: true }));
  onClick("turning-point", (state) => goTo(state, state.progress.turning_point?.at ?? state.at));
  for (const colour of COLOURS) onClick(`replay-${colour}`, () => ask({ type: "drill", action: "mistakes", colour }));
  onDraw((state) => {
    const { advice, colour } = state.line[state.at];
    setText(byId("review-text"), reviewText(state));
    drawReviewControls(state);
    drawSummary(state);
    if (!advice || !colour) return drawBetter([]);
    const result = advice.proved ? t("proved-line", { worth: worth(advice.better) }) : worth(advice.better);
    drawBetter([
      { heading: t("better-line", { worth: result }), moves: advice.better.moves, from: state.at - 1, colour },
    ]);
  });
}

/** @param {State} state */
function proofText({ study, progress, to_move: colour }) {
  const proof = study?.proof;
  if (progress.work === "proof") return t("proving");
  if (!proof) return store.hasNoProof ? t("no-proof") : t("proof-intro");
  const side = proof.winner;
  return side === colour ? t("proof-answer", { side, point: proof.line[0] }) : t("proof-try", { side });
}

/** What the solver has found out beyond the proof. @param {ProofState} proof */
function proofDetails({ length, alternatives }) {
  const sentences = [];
  if (length) {
    const [count, number] = [length.plies, length.plies_without_idle_fours].map((plies) => Math.ceil(plies / 2));
    sentences.push(length.shortest ? t("shortest-is", { count }) : t("shortest-found", { count }));
    if (number !== count) sentences.push(t("without-idle-fours", { count: number }));
  }
  const { winning = [], open = [], duals = [] } = alternatives ?? {};
  if (winning.length > 0) sentences.push(t("winning-moves", { points: winning }));
  if (open.length > 0) sentences.push(t("moves-unsettled", { count: open.length }));
  return [...sentences, ...duals.map(([ply, points]) => t("dual", { number: Math.ceil(ply / 2), points }))].join("\n");
}

function setUpProofs() {
  const drawLine = lineList("proof-line");
  fillSelect("proof-time", [10_000, 60_000], 10_000, (ms) => t("time-seconds", { count: ms / 1000 }));
  keepSetting("proof-time");
  const prove = (more = {}) => ask({ type: "prove", time_ms: Number(field("proof-time").value), ...more });
  onClick("prove", () => prove());
  onClick("prove-shortest", () => prove({ shortest: true }));
  onClick("prove-all", () => prove({ all: true }));
  onClick("stop-proof", () => ask({ type: "stop" }));
  onClick(
    "proof-step",
    ({ study }) => study?.proof && ask({ type: "edit", action: "line", moves: study.proof.line.slice(0, 1) }),
  );
  onDraw((state) => {
    const [proof, isOpen] = [state.study?.proof, isEditable(state) && state.turn !== null];
    const isProving = state.progress.work === "proof";
    byId("prove").hidden = byId("proof-time").hidden = isProving || Boolean(proof);
    byId("stop-proof").hidden = !isProving;
    byId("proof-step").hidden = isProving || !proof;
    for (const id of ["prove", "prove-shortest", "prove-all", "proof-step", "drill-position"]) enable(id, isOpen);
    enable("drill-problems", isEditable(state));
    setText(byId("proof"), proofText(state));
    setText(byId("proof-details"), proof && !isProving ? proofDetails(proof) : "");
    byId("proof-questions").hidden = isProving;
    const heading = capital(t("main-line"));
    drawLine(proof ? [{ heading, moves: proof.line, from: state.at, colour: state.to_move }] : []);
  });
}

function setUpDrills() {
  for (const action of /** @type {const} */ (["position", "problems", "previous", "retry", "reveal", "next", "end"])) {
    onClick(`drill-${action}`, () => ask({ type: "drill", action }));
  }
  onDraw(({ study }) => {
    if (!study?.drill) return;
    const { phase, index, count, right, wrong, played, repertoire } = study.drill;
    byId("drill-previous").hidden = byId("drill-retry").hidden = repertoire !== null;
    const isFinished = phase === "finished";
    for (const button of all("#drill-actions button")) enable(button.id, !isFinished || button.id === "drill-end");
    enable("drill-previous", index > 0 && !isFinished);
    enable("drill-reveal", phase === "asking");
    Object.assign(byId("drill-bar"), {
      max: count,
      value: index + Number(!repertoire && (isFinished || phase === "solved")),
    });
    const score = t("drill-score", { number: right, count: isFinished ? count : right + wrong });
    setText(byId("drill-score"), played && !isFinished ? `${score} ${t("game-had", { point: played })}` : score);
    byId("drill-score").className = isFinished ? "" : "quiet";
  });
}

export function setUpTraining() {
  setUpReview();
  setUpProofs();
  setUpDrills();
}

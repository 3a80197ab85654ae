// The engine in a study: its settings, its searches and its lines.

/** @import { Aim, Analysis, Point, Request, State } from "./messages.js" */
import { all, byId, field, fillSelect, setText } from "./dom.js";
import { t } from "./language.js";
import { lineList } from "./lines.js";
import { keepSetting } from "./local-storage.js";
import { ask, draw, isEditable, isQuiet, onClick, onDraw, same, store, tell } from "./store.js";
import { worth } from "./words.js";

const MOST_LINES = 10;

/** @param {State} state */
const canSearch = (state) => isEditable(state) && state.turn !== null;

/** @param {Aim} aim @param {(request: Request) => void} send */
function search(aim, send) {
  const seconds = Number(field("search-time").value);
  const time = seconds ? { time_ms: 1000 * seconds } : { endless: true };
  const { kind = "only", points = [] } = store.chosen ?? {};
  const count = aim === "chosen" && kind === "only" ? Math.min(points.length, MOST_LINES) : undefined;
  const choice = aim === "chosen" ? { [kind]: points } : {};
  store.aim = aim;
  send({ type: "analyze", aim, lines: count ?? Number(field("line-count").value), ...time, ...choice });
}

/** Adds a point to those that are chosen, or takes it away. @param {Point} point @param {State} state */
export function choose(point, { stones }) {
  if (!store.chosen || stones.some((stone) => same(stone, point))) return;
  const others = store.chosen.points.filter((other) => !same(other, point));
  store.chosen.points = others.length < store.chosen.points.length ? others : [...others, point];
  search(store.chosen.points.length > 0 ? "chosen" : "best", ask);
}

/** Has the engine look at a studied position, as far as the player wants. @param {State} state */
export function analyze(state) {
  Object.assign(store, { aim: "best", chosen: undefined });
  if (!canSearch(state) || state.role === "watcher") return;
  if (field("engine-on").checked) search("best", (request) => tell({ ...request, id: "unasked" }));
  else tell(field("show-heat").checked ? { type: "analyze", lines: 0 } : { type: "stop" });
}

/** @param {Analysis | undefined} found @param {boolean} isRunning */
function searchStatus(found, isRunning) {
  const hasFigures = found && field("show-details").checked && !found.aim.startsWith("balance");
  const extent =
    hasFigures &&
    (found.origin === "search"
      ? t("searched", { depth: found.depth, nodes: found.nodes })
      : t(`origin-${found.origin}`));
  return [extent, isRunning && t("searching")].filter(Boolean).join(" · ");
}

/** What the lines below do not say by themselves. @param {State} state @param {Analysis | undefined} found */
function summary(state, found) {
  if (!state.turn) return t("game-over");
  if (store.chosen) return t("click-to-choose");
  if (!found) return field("engine-on").checked || store.aim !== "best" ? "" : t("engine-off");
  if (found.aim.startsWith("balance")) return t("most-even");
  if (found.aim !== "defences") return "";
  if (isQuiet(state, found.lines)) return t("nothing-threatened");
  return found.lines.length > 0 ? t("count-defences", { count: found.lines.length }) : t("no-defence");
}

export function setUpAnalysis() {
  const drawLines = lineList("lines");
  fillSelect("line-count", [1, 2, 3, 4, 5, 7, 10], 3, (count) => t("count-lines", { count }));
  fillSelect("search-time", [1, 3, 10, 30, 60, 0], 10, (count) =>
    count ? t("time-seconds", { count }) : t("no-limit"),
  );
  for (const id of ["engine-on", "show-heat", "line-count", "search-time"]) {
    keepSetting(id);
    byId(id).addEventListener("change", () => {
      if (store.state) analyze(store.state);
      draw();
    });
  }
  for (const button of all("[data-aim]")) {
    button.onclick = () => {
      store.chosen = undefined;
      if (button.dataset.aim === "best") field("engine-on").checked = true;
      search(/** @type {Aim} */ (button.dataset.aim), ask);
    };
  }
  for (const button of all("[data-choice]")) {
    button.onclick = () => {
      const kind = /** @type {"only" | "avoid"} */ (button.dataset.choice);
      const wasOn = store.chosen?.kind === kind;
      if (store.state) analyze(store.state);
      if (!wasOn) store.chosen = { kind, points: [] };
      draw();
    };
  }
  onClick("stop", () => ask({ type: "stop" }));
  onDraw((state) => {
    const { analyses, work } = state.progress;
    const isShown = store.aim !== "best" || field("engine-on").checked;
    const found = analyses.find(({ aim }) => aim === store.aim && isShown);
    for (const button of all("[data-aim], [data-choice]")) {
      const { aim, choice } = button.dataset;
      button.ariaPressed = String(store.chosen ? choice === store.chosen.kind : isShown && aim === store.aim);
      button.disabled = !canSearch(state) || !store.online;
    }
    byId("stop").hidden = work !== "analysis";
    setText(byId("no-lines"), summary(state, found));
    setText(byId("search-status"), searchStatus(found, work === "analysis"));
    const count =
      store.aim === "best" ? Number(field("line-count").value) : isQuiet(state, found?.lines ?? []) ? 0 : undefined;
    const lines = found?.lines.slice(0, count) ?? [];
    const colour = state.to_move;
    drawLines(lines.map((line) => ({ heading: worth(line), moves: line.moves, from: state.at, colour })));
  });
}

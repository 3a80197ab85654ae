// The engine in a study: its settings, its searches and its lines.

/** @import { Aim, Analysis, Origin, Request, State } from "./messages.js" */
import { all, byId, capital, counted, field, setText } from "./dom.js";
import { lineList } from "./lines.js";
import { keepSetting } from "./local-storage.js";
import { ask, draw, enable, isEditable, onClick, onDraw, store, tell } from "./store.js";
import { worth } from "./words.js";

/** @type {Record<Origin, string>} */
const ORIGINS = { search: "", neighbour: "From a deeper line", review: "From the review", proof: "Proved" };

/** @param {State} state */
const canSearch = (state) => isEditable(state) && state.turn !== null;

/** @param {Aim} aim @param {(request: Request) => void} send */
function search(aim, send) {
  const seconds = Number(field("search-time").value);
  const time = seconds ? { time_ms: 1000 * seconds } : { endless: true };
  store.aim = aim;
  send({ type: "analyze", aim, lines: Number(field("line-count").value), ...time });
}

/** Has the engine look at a studied position, as far as the player wants. @param {State} state */
export function analyze(state) {
  store.aim = "best";
  if (!canSearch(state)) return;
  if (field("engine-on").checked) search("best", tell);
  else tell(field("show-heat").checked ? { type: "analyze", lines: 0 } : { type: "stop" });
}

/** @param {Analysis | undefined} found @param {boolean} isRunning */
function searchStatus(found, isRunning) {
  if (!found) return isRunning ? "Searching…" : "";
  const searched = `Depth ${found.depth} · ${counted(found.nodes, "node")}`;
  const defences =
    found.aim === "defences" && (found.lines.length > 0 ? counted(found.lines.length, "defence") : "No defence");
  const what = found.aim.startsWith("balance") ? "The most even" : ORIGINS[found.origin] || searched;
  return [defences, what, isRunning && "searching…"].filter(Boolean).join(" · ");
}

export function setUpAnalysis() {
  const drawLines = lineList("lines");
  for (const id of ["engine-on", "show-heat", "line-count", "search-time"]) {
    keepSetting(id);
    byId(id).addEventListener("change", () => {
      if (store.state) analyze(store.state);
      draw();
    });
  }
  for (const button of all("[data-aim]")) {
    button.onclick = () => {
      if (button.dataset.aim === "best") field("engine-on").checked = true;
      search(/** @type {Aim} */ (button.dataset.aim), ask);
    };
  }
  onClick("stop", () => ask({ type: "stop" }));
  onDraw((state) => {
    const { analyses, work } = state.progress;
    const isShown = store.aim !== "best" || field("engine-on").checked;
    const found = analyses.find(({ aim }) => aim === store.aim && isShown);
    for (const button of all("[data-aim]")) {
      button.ariaPressed = String(isShown && button.dataset.aim === store.aim);
      button.disabled = !canSearch(state) || !store.online;
    }
    enable("stop", isEditable(state) && work === "analysis");
    setText(byId("search-status"), searchStatus(found, work === "analysis"));
    const lines = found?.lines.slice(0, store.aim === "best" ? Number(field("line-count").value) : undefined) ?? [];
    const colour = state.to_move;
    drawLines(
      lines.map((line) => ({
        heading: `${capital(colour)} ${worth(line)}`,
        moves: line.moves,
        from: state.at,
        colour,
      })),
    );
  });
}

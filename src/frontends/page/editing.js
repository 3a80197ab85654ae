// Changing a study: its tabs, the tools for the board, names, and the position editor.

/** @import { Point, State, StudyState } from "./messages.js" */
import { all, byId, field } from "./dom.js";
import { t, words } from "./language.js";
import { recall, remember } from "./local-storage.js";
import { COLOURS, ask, draw, edit, enable, isEditable, onClick, onDraw, same, store } from "./store.js";

/** @param {Point} point @param {StudyState} study */
function toggleLabel(point, { labels }) {
  const unused = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => labels.every(({ text }) => text !== letter));
  const [old, typed] = [labels.find((label) => same(label.point, point))?.text, field("label-text").value.trim()];
  edit({ action: "label", ...point, text: old && (!typed || typed === old) ? "" : typed || unused || "?" });
}

/** Does what the chosen tool does. Used again on the same point, a tool takes its work away.
 * @param {Point} point @param {State} state */
export function useTool(point, { study, stones }) {
  const { tool } = store;
  if (!study || tool === "move") return ask({ type: "move", ...point });
  if (tool === "label") return toggleLabel(point, study);
  if (tool === "black" || tool === "white" || tool === "erase") {
    const old = stones.find((stone) => same(stone, point))?.colour;
    if (old || tool !== "erase")
      edit({ action: "stone", ...point, colour: tool === "erase" || old === tool ? null : tool });
  } else {
    const isThere = study.marks.some((mark) => same(mark.point, point) && mark.shape === tool);
    edit({ action: "mark", ...point, shape: isThere ? null : tool });
  }
}

/** @param {string} tab */
export function showTab(tab) {
  document.body.dataset.tab = tab;
  remember("tab", tab === "edit" ? "tree" : tab);
  Object.assign(store, { tool: tab === "edit" ? "black" : "move", ghosts: undefined });
  draw();
}

/** A field that is being typed in is left alone. @param {string} id @param {string} value */
function fill(id, value) {
  if (document.activeElement !== field(id)) field(id).value = value;
}

/** @param {State} state */
function drawEditing(state) {
  const { study } = state;
  document.body.dataset.mode = study?.drill ? "drill" : study ? "study" : "game";
  if (!isEditable(state)) store.tool = "move";
  for (const button of all("[data-tool]")) button.ariaPressed = String(button.dataset.tool === store.tool);
  for (const button of all("#tabs button")) button.ariaPressed = String(button.value === document.body.dataset.tab);
  for (const set of all("fieldset.editing")) set.disabled = !isEditable(state) || !store.online;
  enable("undo-edit", isEditable(state) && study?.can_undo);
  enable("redo-edit", isEditable(state) && study?.can_redo);
  byId("label-text").hidden = store.tool !== "label";
  fill("study-name", study ? words(study.heading) : "");
  COLOURS.forEach((colour, i) => fill(`name-${colour}`, state.players[i].name ?? ""));
  field("edit-turn").value = state.to_move;
  field("edit-rule").value = state.rule;
}

export function setUpEditing() {
  byId("edit-turn").append(...COLOURS.map((side) => new Option(t("to-move", { side }), side)));
  byId("study-name").onchange = () => ask({ type: "rename", name: field("study-name").value });
  showTab(recall("tab") ?? "engine");
  for (const button of all("#tabs button")) button.onclick = () => showTab(button.value);
  for (const button of all("[data-tool]")) {
    button.onclick = () => {
      store.tool = /** @type {typeof store.tool} */ (button.dataset.tool);
      draw();
    };
  }
  for (const button of all("[data-symmetry]")) {
    button.onclick = () => edit({ action: "transform", symmetry: button.dataset.symmetry ?? "" });
  }
  for (const button of all("[data-dx]")) {
    button.onclick = () => edit({ action: "shift", dx: Number(button.dataset.dx), dy: Number(button.dataset.dy) });
  }
  onClick("undo-edit", () => edit({ action: "undo" }));
  onClick("redo-edit", () => edit({ action: "redo" }));
  onClick("clear", () => edit({ action: "clear" }));
  onClick("study-pass", () => ask({ type: "pass" }));
  byId("edit-turn").onchange = () =>
    edit({ action: "turn", colour: field("edit-turn").value === "black" ? "black" : "white" });
  byId("edit-rule").onchange = () => edit({ action: "rule", rule: field("edit-rule").value });
  for (const colour of COLOURS) {
    byId(`name-${colour}`).onchange = () => edit({ action: "name", colour, name: field(`name-${colour}`).value });
  }
  onDraw(drawEditing);
}

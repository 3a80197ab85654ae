// Changing a study: its tabs, the tools for the board, comments, names, and the position editor.

/** @import { Point, State, StudyState } from "./messages.js" */
import { all, byId, field } from "./dom.js";
import { recall, remember } from "./memory.js";
import { COLOURS, ask, beforeAsking, draw, edit, enable, isEditable, onClick, onDraw, same, table, tell } from "./table.js";

const TYPING_PAUSE_MS = 250;

/** A comment that the room has not confirmed yet, and the position that it is on.
 * @type {{ text: string, place: string, isSent: boolean } | undefined} */
let draft;
let typing = 0;

/** @param {State} state */
const placeOf = (state) => JSON.stringify([table.game, state.study?.game, state.at, state.moves]);

function sendComment() {
  clearTimeout(typing);
  if (!draft || draft.isSent || !table.state || draft.place !== placeOf(table.state)) return;
  draft.isSent = true;
  tell({ type: "edit", action: "comment", text: draft.text, node: table.state.line[table.state.at].node });
}

/** What was typed into a connection that had died is sent again. */
export function resendComment() {
  if (draft) draft.isSent = false;
  sendComment();
}

/** @param {Point} point @param {StudyState} study */
function toggleLabel(point, { labels }) {
  const unused = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => labels.every(({ text }) => text !== letter));
  const [old, typed] = [labels.find((label) => same(label.point, point))?.text, field("label-text").value.trim()];
  edit({ action: "label", ...point, text: old && (!typed || typed === old) ? "" : typed || unused || "?" });
}

/** Does what the chosen tool does. Used again on the same point, a tool takes its work away.
 * @param {Point} point @param {State} state */
export function useTool(point, { study, stones }) {
  const { tool } = table;
  if (!study || tool === "move") return ask({ type: "move", ...point });
  if (tool === "label") return toggleLabel(point, study);
  if (tool === "black" || tool === "white" || tool === "erase") {
    const old = stones.find((stone) => same(stone, point))?.colour;
    if (old || tool !== "erase") edit({ action: "stone", ...point, colour: tool === "erase" || old === tool ? null : tool });
  } else {
    const isThere = study.marks.some((mark) => same(mark.point, point) && mark.shape === tool);
    edit({ action: "mark", ...point, shape: isThere ? null : tool });
  }
}

/** @param {string} tab */
function showTab(tab) {
  document.body.dataset.tab = tab;
  remember("tab", tab === "edit" ? "tree" : tab);
  Object.assign(table, { tool: tab === "edit" ? "black" : "move", ghosts: undefined });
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
  if (!isEditable(state)) table.tool = "move";
  for (const button of all("[data-tool]")) button.ariaPressed = String(button.dataset.tool === table.tool);
  for (const button of all("#tabs button")) button.ariaPressed = String(button.value === document.body.dataset.tab);
  for (const set of all("fieldset.editing")) set.disabled = !isEditable(state) || !table.online;
  enable("undo-edit", isEditable(state) && study?.can_undo);
  enable("redo-edit", isEditable(state) && study?.can_redo);
  if (draft && (draft.place !== placeOf(state) || draft.text === study?.comment)) draft = undefined;
  const comment = draft?.text ?? study?.comment ?? "";
  if (field("comment").value !== comment) field("comment").value = comment;
  field("comment").readOnly = !isEditable(state);
  COLOURS.forEach((colour, i) => fill(`name-${colour}`, state.players[i].name ?? ""));
  field("edit-turn").value = state.to_move;
  field("edit-rule").value = state.rule;
}

export function setUpEditing() {
  showTab(recall("tab") ?? "engine");
  for (const button of all("#tabs button")) button.onclick = () => showTab(button.value);
  for (const button of all("[data-tool]")) {
    button.onclick = () => {
      table.tool = /** @type {typeof table.tool} */ (button.dataset.tool);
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
  byId("edit-turn").onchange = () => edit({ action: "turn", colour: field("edit-turn").value === "black" ? "black" : "white" });
  byId("edit-rule").onchange = () => edit({ action: "rule", rule: field("edit-rule").value });
  for (const colour of COLOURS) {
    byId(`name-${colour}`).onchange = () => edit({ action: "name", colour, name: field(`name-${colour}`).value });
  }
  byId("comment").oninput = () => {
    if (table.state) draft = { text: field("comment").value, place: placeOf(table.state), isSent: false };
    clearTimeout(typing);
    typing = setTimeout(sendComment, TYPING_PAUSE_MS);
  };
  byId("comment").onblur = sendComment;
  for (const type of ["beforeunload", "visibilitychange"]) addEventListener(type, sendComment);
  beforeAsking.push(sendComment);
  onDraw(drawEditing);
}

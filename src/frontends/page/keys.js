// The keyboard. Most keys press a button, so they do nothing when it could not be clicked.

import { all, byId } from "./dom.js";
import { ask, isEditable, store } from "./store.js";

/** @typedef {Record<string, string | undefined>} Keys */

/** @type {Keys} */
const ALWAYS = { n: "new", o: "records", s: "study", g: "play", "?": "settings" };
/** @type {Keys} */
const STEPS = { ",": "previous", ".": "next", Home: "first", End: "last" };
/** @type {Record<string, Keys>} */
const BY_MODE = {
  game: { ...STEPS, u: "undo", r: "redo", "^z": "undo", "^y": "redo", h: "hint" },
  study: {
    ...STEPS,
    ArrowLeft: "previous",
    ArrowRight: "next",
    u: "undo-edit",
    r: "redo-edit",
    "^z": "undo-edit",
    "^y": "redo-edit",
    "^Z": "redo-edit",
    p: "promote",
    Delete: "delete",
    a: "engine-on",
    l: "games",
  },
  drill: { ",": "drill-previous", ".": "drill-next", r: "drill-retry", h: "drill-reveal" },
};
/** @type {Record<string, number | undefined>} */
const SWITCHES = { ArrowUp: -1, ArrowDown: 1, "[": -1, "]": 1 };

/** Says whether the key meant something. @param {string} key */
function press(key) {
  const [mode, by] = [document.body.dataset.mode ?? "game", SWITCHES[key]];
  const id = BY_MODE[mode][key] ?? ALWAYS[key];
  const button = id ? byId(id) : mode === "study" && all("#tabs button")[Number(key) - 1];
  if (by && store.state && isEditable(store.state)) ask({ type: "switch", by });
  else if (button && !button.hidden) button.click();
  else if (key.startsWith("Arrow") || key === "b") byId("board").focus();
  else return false;
  return true;
}

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches("input:not([type=checkbox]), textarea, select, dialog *");
    if (isTyping || event.altKey || event.defaultPrevented) return;
    if (press(event.ctrlKey || event.metaKey ? `^${event.key}` : event.key)) event.preventDefault();
  });
}

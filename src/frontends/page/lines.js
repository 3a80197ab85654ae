// A list of lines. Pointing at one shows it on the board, and its button adds it to the tree.

/** @import { Ghosts } from "./store.js" */
import { byId, html, indexIn, resize, setText } from "./dom.js";
import { t } from "./language.js";
import { draw, edit, isEditable, label, onClick, store } from "./store.js";

/** @typedef {Ghosts & { heading: string }} Row */

/** The list and the place of the row that is on the board. @type {[string, number] | undefined} */
let pointed;

/** @param {string} id @returns {(rows: Row[]) => void} What draws the list. */
export function lineList(id) {
  const list = byId(id);
  /** @type {Row[]} */
  let rows = [];
  const isPointed = (/** @type {number} */ index) =>
    store.ghosts !== undefined && pointed?.[0] === id && pointed[1] === index;
  const point = (/** @type {number} */ index) => {
    [pointed, store.ghosts] = [[id, index], rows[index]];
    draw();
  };
  list.onpointerover = (event) => event.pointerType === "mouse" && point(indexIn(list, event));
  list.onpointerleave = (event) => event.pointerType === "mouse" && point(-1);
  list.addEventListener("focusin", (event) => list.querySelector(":focus-visible") && point(indexIn(list, event)));
  // Removing the focused row sends this event in the middle of a drawing.
  list.addEventListener("focusout", () => queueMicrotask(() => point(-1)));
  onClick(id, (state, event) => {
    const index = indexIn(list, event);
    if (index < 0) return;
    if (event.target instanceof Element && event.target.matches(".add")) {
      edit({ action: "line", moves: rows[index].moves, node: state.line[rows[index].from].node });
      return point(-1);
    }
    const isTap = event instanceof PointerEvent && event.pointerType === "touch";
    point(isTap && isPointed(index) ? -1 : index);
  });
  const makeRow = () => {
    const add = Object.assign(html("button", "+"), {
      className: "add",
      title: t("add-line"),
      ariaLabel: t("add-line"),
    });
    return html("li", "", html("button", "", html("b", ""), html("span", "")), add);
  };
  return (latest) => {
    rows = latest;
    resize(list, rows.length, makeRow).forEach((item, i) => {
      setText(item.querySelector("b"), rows[i].heading);
      setText(item.querySelector("span"), rows[i].moves.map(label).join(" "));
      item.classList.toggle("pointed", isPointed(i));
      item.querySelector(".add")?.toggleAttribute("disabled", !store.state || !isEditable(store.state));
      if (isPointed(i)) store.ghosts = rows[i];
    });
  };
}

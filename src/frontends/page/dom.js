// Small helpers. Text only ever enters the page through textContent, never as markup.

/** @import { Colour, Point } from "./messages.js" */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** A button, input or select, for the properties that they share. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Leaves equal text alone, so that a screen reader does not say it again.
 * @param {Element | null} element @param {string} text */
export function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @param {string} tag @param {string} text */
export function html(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} x */
export const letter = (x) => String.fromCharCode(65 + x);

/** @param {Point} point */
export const label = ({ x, y }) => `${letter(x)}${y + 1}`;

/** The colour of the move with this index. @param {number} index @returns {Colour} */
export const colourOf = (index) => (index % 2 === 0 ? "black" : "white");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

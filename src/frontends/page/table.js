// A table whose rows can be picked. Its first cell is a button, for the keyboard.

import { byId, html, indexIn, resize, setText } from "./dom.js";

/** @template Row @param {string} id @param {(row: Row) => void} [pick]
 * @returns {(headings: string[], rows: Row[], cells: (row: Row) => string[]) => HTMLElement[]} What draws it. */
export function table(id, pick) {
  const [head, body] = [html("tr", ""), html("tbody", "")];
  /** @type {Row[]} */
  let shown = [];
  byId(id).append(html("thead", "", head), body);
  body.onclick = (event) => indexIn(body, event) >= 0 && pick?.(shown[indexIn(body, event)]);
  const makeRow = () => html("tr", "", html("th", "", html(pick ? "button" : "span", "")));
  return (headings, rows, cells) => {
    shown = rows;
    byId(id).hidden = rows.length === 0;
    resize(head, headings.length, () => html("th", "")).forEach((cell, i) => setText(cell, headings[i]));
    const lines = resize(body, rows.length, makeRow);
    lines.forEach((line, i) => {
      const texts = cells(rows[i]);
      const made = resize(line, texts.length, () => html("td", ""));
      made.forEach((cell, column) => setText(cell.firstElementChild ?? cell, texts[column]));
    });
    return lines;
  };
}

// How the page names moves, lines and faults.

/** @import { Advice, Line, Step } from "./messages.js" */
import { percent } from "./dom.js";
import { label } from "./store.js";

/** The name of each fault, and its sign as chess players write it. @type {Record<Advice["fault"], [string, string]>} */
export const FAULTS = {
  inaccuracy: ["Inaccuracy", "?!"],
  mistake: ["Mistake", "?"],
  blunder: ["Blunder", "??"],
  missed_win: ["Missed win", "×"],
};

/** @param {Pick<Step, "colour" | "point">} step */
export const stepName = ({ colour, point }) => (point ? label(point) : colour ? "pass" : "set-up");

/** What a line is worth to the side that begins it. @param {Line} line */
export const worth = ({ chance, five_in: plies }) =>
  plies ? `${plies > 0 ? "wins" : "loses"} in ${Math.ceil(Math.abs(plies) / 2)}` : percent(chance);

// How the page names players, moves, lines and faults.

/** @import { Advice, Colour, Decision, Line, State, Step } from "./messages.js" */
import { capital, percent } from "./dom.js";
import { t } from "./language.js";
import { label, playerOf } from "./store.js";

/** The sign of each fault, as chess players write it. @type {Record<Advice["fault"], string>} */
export const FAULTS = { inaccuracy: "?!", mistake: "?", blunder: "??", missed_win: "×" };

/** One for each twentieth strength. */
const LEVELS = ["random", "greedy", "easy", "medium", "hard", "full"];

/** @param {string} fault */
export const faultName = (fault) => t(`fault-${fault.replace("_", "-")}`);

/** @param {string} rule */
export const ruleName = (rule) => capital(t(`rule-${rule}`));

/** @param {number} strength */
export const levelName = (strength) =>
  strength % 20 === 0 ? t(`level-${LEVELS[strength / 20]}`) : t("at-strength", { strength });

/** @param {Pick<Step, "colour" | "point">} step */
export const stepName = ({ colour, point }) => (point ? label(point) : colour ? t("a-pass") : t("a-set-up"));

/** What a line is worth to the side that begins it. @param {Line} line */
export function worth({ chance, five_in: plies }) {
  if (!plies) return percent(chance);
  const count = Math.ceil(Math.abs(plies) / 2);
  return plies > 0 ? t("wins-in", { count }) : t("loses-in", { count });
}

/** Whether this colour is the player's, and the other is not. @param {State} state @param {Colour} colour */
export const isYou = (state, colour) => playerOf(state, colour).yours && !state.players.every(({ yours }) => yours);

/** A colour, or a place while a swap may still change the colours. @param {State} state @param {Colour} colour */
export const seatName = ({ opening }, colour) =>
  opening.unsettled ? t("player", { number: opening.opener === colour ? 1 : 2 }) : t(colour);

/** @param {State} state @param {Colour} colour */
export function nameOf(state, colour) {
  const { kind, name, strength } = playerOf(state, colour);
  if (kind === "open") return t("not-here-yet");
  if (strength !== null) return t("engine-name", { level: levelName(strength) });
  if (isYou(state, colour)) return name ? t("named-you", { name }) : t("you");
  return name ?? seatName(state, colour);
}

/** A swap or a declaration, as a sentence. @param {State} state @param {Decision} decision */
export function decisionText(state, { by, choice, count }) {
  const { name, strength } = playerOf(state, by);
  const actor = strength !== null ? "fivefold" : (name ?? t("player", { number: state.opening.opener === by ? 1 : 2 }));
  if (choice === null) return t("did-declare", { actor, count: count ?? 1 });
  if (choice === "add") return t("did-add", { actor });
  return choice === "ten" ? t("did-ten", { actor }) : t("did-take", { actor, side: choice });
}

// The games of the server's book that reach the position, and what was played next.

/** @import { BookGame, BookGames, Colour, PlayedMove, Request, State } from "./messages.js" */
import { byId, field, listEntry, percent, setText } from "./dom.js";
import { t } from "./language.js";
import { isShown } from "./prepare.js";
import { mayLeave } from "./router.js";
import { ask, draw, label, onClick, onDraw, store, tell } from "./store.js";
import { table } from "./table.js";

const PAGE = 20;
const MOST_GAMES = 200;
/** For Black. @type {Record<string, string>} */
const SCORES = { win: "1–0", draw: "½–½", loss: "0–1" };

/** The answer to the last search, or why there is none. @type {BookGames | string | undefined} */
let found;
/** What that search was for. Only one is under way at a time, since a shape takes seconds. */
let [asked, isWaiting, limit] = ["", false, PAGE];

/** @param {string} name */
const typed = (name) => field(`games-${name}`).value.trim() || null;

/** @returns {Request} */
const search = () => ({
  type: "games",
  id: "games",
  player: typed("player"),
  colour: typed("player") ? /** @type {Colour | null} */ (typed("colour")) : null,
  event: typed("event"),
  from: typed("from"),
  to: typed("to"),
  pattern: field("games-pattern").checked,
  limit,
});

/** @param {BookGames | string} answer */
export function takeGames(answer) {
  [found, isWaiting] = [answer, false];
  const games = typeof answer === "string" ? [] : answer.games;
  byId("found-games").replaceChildren(...games.map(entry));
  draw();
}

/** The book or the connection is new, so that the last answer may be stale or lost. */
export const forgetGames = () => void ([asked, isWaiting] = ["", false]);

/** @param {BookGame} game */
function entry({ black, white, event, date, result, after, sgf }) {
  const open = async () =>
    (await mayLeave()) &&
    ask({ type: "study", id: `link at ${after}`, encoding: "utf-8" }, new TextEncoder().encode(sgf).buffer);
  const details = [result && SCORES[result], event, date].filter(Boolean).join(" · ");
  return listEntry(t("pairing", { black: black ?? "?", white: white ?? "?" }), details, open);
}

const nextMoves = () => (typeof found === "object" && !isWaiting ? found.moves : []);

export const explorerMarks = () => nextMoves().map(({ point, games }) => ({ point, kind: "book", words: `${games}` }));

/** @param {PlayedMove} move */
function cells({ point, games, results: [won, drawn, lost] }) {
  const known = won + drawn + lost;
  return [label(point), `${games}`, known ? percent((won + drawn / 2) / known) : "", `+${won} =${drawn} −${lost}`];
}

/** @param {State} state */
function keepUp({ stones, rule, to_move: side }) {
  const wanted = JSON.stringify([stones, rule, side, search()]);
  if (isWaiting || wanted === asked || !store.online) return;
  [asked, isWaiting] = [wanted, true];
  tell(search());
}

function summary() {
  if (!store.book) return t("games-need-book");
  if (typeof found !== "object") return found ?? "";
  const [black, draws, white] = found.results;
  return t("games-found", { games: t("count-games", { count: found.total }), black, draws, white });
}

export function setUpExplorer() {
  const drawMoves = table("found-moves", (/** @type {PlayedMove} */ { point }) => ask({ type: "move", ...point }));
  byId("game-filter").onchange = () => {
    limit = PAGE;
    draw();
  };
  onClick("more-found", () => {
    limit += PAGE;
    draw();
  });
  onDraw((state) => {
    if (!isShown("games")) return;
    if (store.book) keepUp(state);
    byId("game-filter").hidden = !store.book;
    field("games-colour").disabled = !typed("player");
    setText(byId("games-summary"), summary());
    const moves = typeof found === "object" ? found.moves : [];
    drawMoves([t("a-move"), t("part-games"), t("movers-score"), t("results")], moves, cells);
    byId("more-found").hidden = typeof found !== "object" || limit >= Math.min(found.total, MOST_GAMES);
  });
}

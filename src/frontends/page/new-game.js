// The dialog that starts a game.

/** @import { Request } from "./messages.js" */
import { byId, dialog, field } from "./dom.js";
import { keepSetting, recall } from "./local-storage.js";
import { mayLeave, position } from "./router.js";
import { ask, shown, store } from "./store.js";
import { hasServer } from "./transport.js";

const REMEMBERED = ["opponent", "colour", "level", "seconds", "rule", "size", "clock", "minutes", "increment"];
const RENJU_OPENINGS = ["rif", "yamaguchi", "soosorv-8", "taraguchi-10"];

/** Settings that do not matter to the chosen kind of game are greyed out, and keep their places. */
function fitForm() {
  const [opponent, start, clock] = ["opponent", "start", "clock"].map((id) => field(id).value);
  const [hasEngine, isGame] = [opponent === "engine" || opponent === "watch", opponent !== "study"];
  const needsServer = opponent === "friend" && !hasServer;
  const matters = {
    colour: opponent === "engine" || opponent === "friend",
    level: hasEngine,
    seconds: hasEngine && field("level").value === "6" && clock === "",
    rule: start !== "position",
    size: start !== "position",
    clock: isGame,
    minutes: isGame && clock === "own",
    increment: isGame && clock === "own",
    "new-start": !needsServer,
  };
  for (const [id, isUseful] of Object.entries(matters)) field(id).disabled = !isUseful;
  byId("needs-server").hidden = !needsServer;
}

/** @returns {Request} */
function newGame() {
  const [opponent, colour, level, seconds, rule, size, chosenClock, minutes, increment] = REMEMBERED.map(
    (id) => field(id).value,
  );
  const start = field("start").value;
  const board = start === "position" && store.state ? position(store.state, shown(store.state)) : { rule, size };
  if (opponent === "study") return { type: "study", ...board };
  const seats = opponent === "watch" ? ["engine", "engine"] : ["human", opponent];
  const [black, white] = colour === "white" ? seats.reverse() : seats;
  const clock = chosenClock === "own" ? `${minutes}+${increment}` : chosenClock || null;
  const time = level === "6" && !clock ? { time_ms: Math.round(1000 * Number(seconds)) } : {};
  const opening = start === "empty" || start === "position" ? null : start;
  const name = opponent === "friend" ? recall("name") : undefined;
  return { type: "new", black, white, level, ...time, clock, opening, name, ...board };
}

export function setUpNewGame() {
  for (const id of REMEMBERED) keepSetting(id);
  byId("new").onclick = () => {
    fitForm();
    dialog("new-dialog").showModal();
  };
  byId("start").addEventListener("change", () => {
    if (RENJU_OPENINGS.includes(field("start").value)) field("rule").value = "renju";
  });
  byId("new-form").onchange = fitForm;
  byId("new-form").onsubmit = async () => {
    const request = newGame();
    if (field("start").value === "position") field("start").value = "empty";
    if (await mayLeave()) ask(request);
  };
}

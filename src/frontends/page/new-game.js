// The dialog that starts a game.

/** @import { Request } from "./messages.js" */
import { byId, capital, dialog, field, setText } from "./dom.js";
import { t } from "./language.js";
import { keepSetting, recall } from "./local-storage.js";
import { mayLeave, position } from "./router.js";
import { ask, friendsArePlaying, shown, store } from "./store.js";
import { hasServer } from "./transport.js";
import { levelName } from "./words.js";

const REMEMBERED = ["opponent", "colour", "strength", "seconds", "rule", "size", "clock", "minutes", "increment"];
const RENJU_OPENINGS = ["rif", "yamaguchi", "soosorv-8", "taraguchi-10"];
const SIZE = /^([5-9]|1\d|2[0-6])([x×]([5-9]|1\d|2[0-6]))?$/i;
const FULL_STRENGTH = "100";

/** Why the game cannot start as the form has it. */
function obstacle() {
  if (field("opponent").value === "friend" && !hasServer) return t("needs-server");
  return field("size").disabled || SIZE.test(field("size").value.trim()) ? "" : t("bad-size");
}

/** Settings that do not matter to the chosen kind of game are left out. */
function fitForm() {
  const [opponent, start, clock, strength] = ["opponent", "start", "clock", "strength"].map((id) => field(id).value);
  const [hasEngine, isGame] = [opponent === "engine" || opponent === "watch", opponent !== "study"];
  const matters = {
    colour: opponent === "engine" || opponent === "friend",
    strength: hasEngine,
    seconds: hasEngine && strength === FULL_STRENGTH && clock === "",
    rule: start !== "position",
    size: start !== "position",
    clock: isGame,
    minutes: isGame && clock === "own",
    increment: isGame && clock === "own",
  };
  for (const [id, isUseful] of Object.entries(matters)) field(id).disabled = !isUseful;
  const isNamed = Number(strength) % 20 === 0;
  setText(byId("strength-name"), isNamed ? `${strength} · ${capital(levelName(Number(strength)))}` : strength);
  const rule = start === "position" ? (store.state?.rule ?? "freestyle") : field("rule").value;
  const chosen = [rule, ...(start === "empty" || start === "position" ? [] : [start])];
  setText(byId("about-rules"), chosen.map((name) => t(`about-${name}`)).join(" "));
  setText(byId("new-fault"), obstacle());
  field("new-start").disabled = obstacle() !== "";
}

/** @returns {Request} */
function newGame() {
  const [opponent, colour, strength, seconds, rule, typedSize, chosenClock, minutes, increment] = REMEMBERED.map(
    (id) => field(id).value,
  );
  const [start, size] = [field("start").value, typedSize.trim().replace("×", "x")];
  const board = start === "position" && store.state ? position(store.state, shown(store.state)) : { rule, size };
  if (opponent === "study") return { type: "study", ...board };
  const seats = opponent === "watch" ? ["engine", "engine"] : ["human", opponent];
  const [black, white] = colour === "white" ? seats.reverse() : seats;
  const clock = chosenClock === "own" ? `${minutes}+${increment}` : chosenClock || null;
  const time = strength === FULL_STRENGTH && !clock ? { time_ms: Math.round(1000 * Number(seconds)) } : {};
  const opening = start === "empty" || start === "position" ? null : start;
  const name = opponent === "friend" ? recall("name") : undefined;
  return { type: "new", black, white, strength: Number(strength), ...time, clock, opening, name, ...board };
}

export function setUpNewGame() {
  // Before there was a slider, the browser remembered a level from 1 to 6.
  if (recall("level")) field("strength").value = String(20 * (Number(recall("level")) - 1));
  for (const id of REMEMBERED) keepSetting(id);
  byId("new").onclick = () => {
    const isLive = !store.state || friendsArePlaying(store.state);
    field("this-position").disabled = isLive;
    if (isLive && field("start").value === "position") field("start").value = "empty";
    fitForm();
    dialog("new-dialog").showModal();
  };
  byId("start").addEventListener("change", () => {
    if (RENJU_OPENINGS.includes(field("start").value)) field("rule").value = "renju";
  });
  byId("new-form").oninput = byId("new-form").onchange = fitForm;
  byId("new-form").onsubmit = async () => {
    const request = newGame();
    if (field("start").value === "position") field("start").value = "empty";
    if (await mayLeave()) ask(request);
  };
}

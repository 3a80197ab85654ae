// The sentence that says what to do now, and the buttons that answer it.

/** @import { Choice, Colour, Request, State, Turn } from "./messages.js" */
import { byId, capital, copyText, counted, html, setText } from "./dom.js";
import { COLOURS, ask, isYourTurn, label, moveNumber, onDraw, playerOf, store } from "./store.js";

/** A button's id, its words and its request. @typedef {[string, string, Request?]} Answer */

/** @type {Record<Choice, string>} */
const CHOICES = { black: "Take Black", white: "Take White", add: "Add two stones", ten: "Offer ten" };

/** What the buttons were last drawn from. */
let offered = "";

/** @param {State} state @param {Colour} colour */
const isYou = (state, colour) => playerOf(state, colour).yours && !state.players.every(({ yours }) => yours);

/** A colour, or a place while a swap may still change the colours. @param {State} state @param {Colour} colour */
function title(state, colour) {
  return state.opening.unsettled ? `Player ${state.opening.opener === colour ? 1 : 2}` : capital(colour);
}

/** @param {State} state @param {Colour} colour */
export function nameOf(state, colour) {
  const { kind, name } = playerOf(state, colour);
  if (kind === "open") return "Not here yet";
  return isYou(state, colour) ? (name ? `${name} (you)` : "You") : (name ?? title(state, colour));
}

/** What a step of an opening rule asks for. @param {State} state @param {Turn} turn */
function instruction({ to_move: colour, opening, stones }, { task, within, outside, count, choices }) {
  const due = opening.offers_due ?? 1;
  switch (task) {
    case "choose":
      if (choices.includes("add")) return "choose a colour, or add two stones and let the opponent choose";
      if (choices.includes("ten")) return "choose a colour, or stay Black and offer ten fifth moves";
      return `choose a colour; ${capital(colour)} has the next move`;
    case "declare":
      return "say how many fifth moves Black must offer";
    case "offer":
      return `offer fifth move ${opening.offers.length + 1} of ${due}${due > 1 ? "; no two may be symmetric" : ""}`;
    case "keep":
      return "pick the offered fifth move that stays";
    default: {
      const square = within
        ? `within the central ${within}×${within}`
        : outside && `outside the central ${outside}×${outside}`;
      const where = within === 1 ? "in the centre" : square || "anywhere";
      return `put down move ${stones.length + 1}, a ${colour} stone, ${where}${count > 1 ? ` (${count} to go)` : ""}`;
    }
  }
}

/** @param {State} state */
function status(state) {
  const { turn, result, request, study } = state;
  if (!store.online) return "No connection. Reconnecting…";
  if (study?.drill) return study.drill.text;
  if (request) {
    const who = isYou(state, request.by) ? "You have asked" : `${nameOf(state, request.by)} asks`;
    return `${who} to ${request.text}${request.points.length > 0 ? `: ${request.points.map(label).join(", ")}` : ""}.`;
  }
  if (store.lookingAt !== undefined) return `Looking back at move ${moveNumber(state, store.lookingAt)}`;
  if (!turn) return result ? `${result.text}: ${result.reason}` : "";
  if (state.paused) return "Paused";
  const [{ kind }, actor] = [playerOf(state, turn.player), title(state, turn.player)];
  if (kind === "engine") return `${actor} is thinking…`;
  if (kind === "open") return "Waiting for your friend to join";
  const { colour, point } = state.line[state.at];
  const passed = colour && !point ? `${capital(colour)} has passed. ` : "";
  if (turn.task === "move") return passed + (isYou(state, turn.player) ? `Your move (${actor})` : `${actor} to move`);
  const task = instruction(state, turn);
  return isYou(state, turn.player) ? `${capital(task)}.` : `${actor} to ${task}.`;
}

/** @param {State} state @returns {Answer[]} */
function answers(state) {
  const { turn, request } = state;
  if (state.study || !store.online) return [];
  if (state.role === "watcher") {
    const isOpen = state.players.some(({ kind }) => kind === "open");
    return isOpen ? [["take-seat", "Take the free seat", { type: "join", game: store.game, watch: false }]] : [];
  }
  if (request && isYou(state, request.by)) return [["decline", "Withdraw", { type: "consent", agree: false }]];
  if (request) {
    return [
      ["agree", "Agree", { type: "consent", agree: true }],
      ["decline", "Decline", { type: "consent", agree: false }],
    ];
  }
  if (!turn) return [["rematch", "Rematch, colours swapped", { type: "rematch" }]];
  // On a phone the link itself is out of view.
  const waits = state.players.some(({ kind }) => kind === "open");
  if (waits && !(isYourTurn(state) && ["choose", "declare"].includes(turn.task)))
    return [["invite", "Copy the link for your friend"]];
  if (!isYourTurn(state)) return [];
  if (turn.task !== "declare")
    return turn.choices.map((choice) => [`choose-${choice}`, CHOICES[choice], { type: "choose", choice }]);
  return Array.from({ length: turn.count }, (_, i) => [
    `declare-${i + 1}`,
    `${i + 1}`,
    { type: "declare", count: i + 1 },
  ]);
}

/** @param {State} state */
function drawAnswers(state) {
  const open = answers(state);
  const content = JSON.stringify([open, state.stones.length]);
  if (content === offered) return;
  offered = content;
  const hadFocus = byId("answers").contains(document.activeElement);
  byId("answers").replaceChildren(
    ...open.map(([id, words, request]) => {
      const className = id === "decline" || id === "invite" ? "" : "primary";
      return Object.assign(html("button", words), {
        id,
        className,
        onclick: () => (request ? ask(request) : copyText("invitation", id)),
      });
    }),
  );
  if (hadFocus) byId("board").focus({ preventScroll: true });
  // On a phone the question may have been scrolled out of view.
  if (open.length > 0) scrollTo(0, 0);
}

/** @param {State} state */
function rules({ rule, width, height, opening, clock, study, players }) {
  const drill = study?.drill;
  if (drill) return [`Problem ${drill.index + 1} of ${drill.count}`, capital(rule), drill.title];
  const offers = opening.offers_due && opening.unsettled && counted(opening.offers_due, "offer");
  const names =
    study && players.some(({ name }) => name) && players.map(({ name }, i) => name ?? capital(COLOURS[i])).join(" – ");
  return [capital(rule), `${width}×${height}`, opening.rule, opening.name, offers, clock, names];
}

export function setUpPrompt() {
  onDraw((state) => {
    setText(byId("rules"), rules(state).filter(Boolean).join(" · "));
    setText(byId("status"), status(state));
    const drill = state.study?.drill;
    const isWrong = !store.online || (drill?.phase === "asking" && drill.tried);
    const isDone = drill ? drill.phase === "solved" : state.result && store.lookingAt === undefined;
    byId("status").className = isWrong ? "wrong" : isDone || state.request ? "over" : "";
    document.title = state.mode === "friend" && isYourTurn(state) ? "Your move · fivefold" : "fivefold";
    drawAnswers(state);
  });
}

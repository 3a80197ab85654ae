// The sentence that says what to do now, the coach's note, and the buttons that answer them.

/** @import { DrillState, GameResult, Request, State, Turn } from "./messages.js" */
import { byId, capital, copyText, field, html, setText } from "./dom.js";
import { t, words } from "./language.js";
import { remember } from "./local-storage.js";
import { COLOURS, ask, goTo, isYourTurn, moveNumber, onDraw, playerOf, shownThreats, store, tell } from "./store.js";
import { reviewGame } from "./training.js";
import { decisionText, isYou, nameOf, ruleName, seatName } from "./words.js";

/** A button's id, its words, its class, and its request or what it does.
 * @typedef {[string, string, string, Request | ((state: State) => unknown)]} Answer */

/** More numbers than this go into a list. */
const MOST_BUTTONS = 8;
const LADDER_STEP = 5;
const LONG_SENTENCE = 48;

/** What the buttons were last drawn from. */
let offered = "";

/** What a step of an opening rule asks for. @param {State} state @param {Turn} turn */
function instruction({ to_move: side, opening, stones }, { task, within, outside, count, choices }) {
  switch (task) {
    case "choose":
      if (choices.includes("add")) return t("task-choose-or-add");
      return choices.includes("ten") ? t("task-choose-or-ten") : t("task-choose", { side });
    case "declare":
      return t("task-declare");
    case "offer":
      return t("task-offer", { number: opening.offers.length + 1, count: opening.offers_due ?? 1 });
    case "keep":
      return t("task-keep");
    default: {
      const square = within ? t("area-within", { size: within }) : outside && t("area-outside", { size: outside });
      const area = within === 1 ? t("area-centre") : square || t("area-anywhere");
      return t("task-place", { number: stones.length + 1, side, area, count });
    }
  }
}

/** @param {State} state @param {GameResult} result */
function verdict(state, { winner }) {
  if (!winner) return t("drawn");
  if (isYou(state, winner)) return t("you-win");
  return COLOURS.some((colour) => isYou(state, colour)) ? t("you-lose") : t("side-wins", { side: winner });
}

/** The headline and its class. @param {State} state @returns {[string, string?]} */
function status(state) {
  const { turn, result, request, study } = state;
  if (!store.online) return [t("reconnecting"), "wrong"];
  if (study?.drill) {
    const { phase, phrases, tried } = study.drill;
    const isDone = phase === "solved" || phase === "finished";
    return [words(phrases[0]), isDone ? "over won" : phase === "asking" && tried ? "wrong" : ""];
  }
  if (request) {
    const wish =
      request.points.length > 0
        ? t("wish-with-points", { wish: request.phrase, points: request.points })
        : request.phrase;
    return [
      isYou(state, request.by) ? t("you-ask", { wish }) : t("opponent-asks", { name: nameOf(state, request.by), wish }),
    ];
  }
  if (!turn)
    return result ? [verdict(state, result), result.winner && isYou(state, result.winner) ? "over won" : "over"] : [""];
  if (state.paused) return [t("paused")];
  const [{ kind }, actor] = [playerOf(state, turn.player), seatName(state, turn.player)];
  if (kind === "engine") return [t("engine-thinks")];
  if (kind === "open") return [t("waiting-for-friend")];
  const isYours = isYou(state, turn.player);
  if (turn.task === "move")
    return [isYours ? t("your-move", { side: turn.player }) : t("to-move", { side: turn.player })];
  const task = instruction(state, turn);
  return [isYours ? capital(task) : t("task-of", { actor, task })];
}

/** What the other player has decided or passed up since this one's last move. @param {State} state */
function news(state) {
  const { colour, point } = state.line[state.at];
  // An engine's swap and its next stone come together.
  const since = state.line.findLastIndex((step, at) => at <= state.at && step.colour && isYou(state, step.colour));
  const from = state.opening.unsettled ? state.at - 1 : Math.max(Math.min(since, state.at), state.at - 1);
  const decisions = state.opening.decisions.filter(({ at, by }) => at >= from && !isYou(state, by));
  const passed = colour && !point ? [t("did-pass", { actor: t(colour) })] : [];
  return [...decisions.map((decision) => decisionText(state, decision)), ...passed].join(" · ");
}

/** @param {State} state */
function note(state) {
  if (state.study) return state.study.drill?.phrases.slice(1).map(words).join(" ") ?? "";
  if (store.lookingAt !== undefined) return t("looking-back", { number: moveNumber(state, store.lookingAt) });
  if (store.advice) return store.advice;
  if (state.result) return capital(t(`reason-${state.result.reason.replaceAll(" ", "-")}`));
  const [threat] = shownThreats(state);
  return news(state) || (threat ? words(threat.phrase) : "");
}

/** After a win the next step up the ladder, and after a loss the next down. @param {State} state @returns {Answer[]} */
function ladder({ players, result }) {
  const [engine] = players.filter(({ strength }) => strength !== null);
  if (!result?.winner || !engine || !players.some(({ yours }) => yours)) return [];
  const hasWon = players[COLOURS.indexOf(result.winner)].yours;
  const strength = Math.max(0, Math.min(100, Number(engine.strength) + (hasWon ? LADDER_STEP : -LADDER_STEP)));
  const climb = () => {
    remember("strength", (field("strength").value = String(strength)));
    ask({ type: "rematch" });
    tell({ type: "level", level: `strength-${strength}` });
  };
  const text = hasWon ? t("step-up", { strength }) : t("step-down", { strength });
  return strength === engine.strength ? [] : [["climb", text, "link", climb]];
}

/** @param {DrillState} drill @returns {Answer[]} */
function drillAnswers({ phase, index, count, repertoire }) {
  if (phase === "finished") return [["drill-again", t("drill-again"), "primary", { type: "drill", action: "again" }]];
  if (phase !== "solved" && phase !== "unsolvable") return [];
  const text = repertoire ? t("next-line") : index + 1 < count ? t("drill-next") : t("drill-see-score");
  return [["drill-go-on", text, "primary", { type: "drill", action: "next" }]];
}

/** @param {State} state @param {Turn} turn @returns {Answer[]} */
function openingAnswers(state, { task, choices, count }) {
  if (!isYourTurn(state)) return [];
  if (task !== "declare") {
    const look = (/** @type {string} */ choice) => (choice === "black" || choice === "white" ? "primary" : "");
    return choices.map((choice) => [
      `choose-${choice}`,
      t(`choice-${choice}`),
      look(choice),
      { type: "choose", choice },
    ]);
  }
  if (count > MOST_BUTTONS) {
    return [["declare", t("declare"), "primary", () => ask({ type: "declare", count: Number(field("offers").value) })]];
  }
  return Array.from({ length: count }, (_, i) => [
    `declare-${i + 1}`,
    `${i + 1}`,
    "primary",
    { type: "declare", count: i + 1 },
  ]);
}

/** @param {State} state @returns {Answer[]} */
function answers(state) {
  const { turn, request, study } = state;
  if (!store.online) return [];
  if (study) return study.drill ? drillAnswers(study.drill) : [];
  const waits = state.players.some(({ kind }) => kind === "open");
  if (state.role === "watcher") {
    return waits ? [["take-seat", t("take-seat"), "primary", { type: "join", game: store.game, watch: false }]] : [];
  }
  if (request && isYou(state, request.by)) return [["decline", t("withdraw"), "", { type: "consent", agree: false }]];
  if (request) {
    return [
      ["agree", t("agree"), "primary", { type: "consent", agree: true }],
      ["decline", t("decline"), "", { type: "consent", agree: false }],
    ];
  }
  if (!turn) {
    return [
      ["rematch", t("rematch"), "primary", { type: "rematch" }],
      ["review-game", t("review-game"), "", reviewGame],
      ...ladder(state),
    ];
  }
  if (store.lookingAt !== undefined) return [["back", t("back-to-game"), "primary", (now) => goTo(now, now.at)]];
  const open = openingAnswers(state, turn);
  // On a phone the link itself is out of view.
  const invite = () => copyText("invitation", "invite", t("copied"));
  return waits && open.length === 0 ? [["invite", t("copy-invitation"), "primary", invite]] : open;
}

/** @param {number} most */
function offersList(most) {
  const numbers = Array.from({ length: most }, (_, i) => new Option(t("count-offers", { count: i + 1 }), `${i + 1}`));
  return Object.assign(html("select", "", ...numbers), { id: "offers", ariaLabel: t("task-declare") });
}

/** @param {State} state */
function drawAnswers(state) {
  const open = answers(state);
  const content = JSON.stringify([open, state.stones.length]);
  if (content === offered) return;
  offered = content;
  const hadFocus = byId("answers").contains(document.activeElement);
  const buttons = open.map(([id, text, className, act]) => {
    /** The second half of a double click would ask for what has just been done. @param {MouseEvent} event */
    const onclick = ({ detail }) => detail < 2 && (typeof act === "function" ? act(store.state ?? state) : ask(act));
    return Object.assign(html("button", text), { id, className, onclick });
  });
  byId("answers").replaceChildren(
    ...(open[0]?.[0] === "declare" ? [offersList(state.turn?.count ?? 1)] : []),
    ...buttons,
  );
  if (hadFocus) byId("board").focus({ preventScroll: true });
  // On a phone the question may have been scrolled out of view.
  if (open.length > 0 && store.lookingAt === undefined) scrollTo(0, 0);
}

/** @param {State} state */
function rules({ rule, width, height, opening, clock, study, players }) {
  const drill = study?.drill;
  if (drill?.repertoire) return [t("part-repertoire"), t("positions-due", { ...drill.repertoire })];
  if (drill) return [t("problem-of", { number: drill.index + 1, count: drill.count }), ruleName(rule), drill.title];
  const offers = opening.offers_due && opening.unsettled && t("count-offers", { count: opening.offers_due });
  const names =
    study?.name && players.some(({ name }) => name) && players.map(({ name }, i) => name ?? t(COLOURS[i])).join(" – ");
  return [ruleName(rule), `${width}×${height}`, opening.rule, opening.name, offers, clock, names];
}

export function setUpPrompt() {
  onDraw((state) => {
    const [headline, look = headline.length > LONG_SENTENCE ? "long" : ""] = status(state);
    setText(byId("rules"), rules(state).filter(Boolean).join(" · "));
    setText(byId("status"), headline);
    setText(byId("note"), note(state));
    byId("status").className = look;
    document.title = state.mode === "friend" && isYourTurn(state) ? `${headline} · fivefold` : "fivefold";
    drawAnswers(state);
  });
}

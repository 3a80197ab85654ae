// What only a game has: the players and their clocks, its buttons, and the friend's link.

/** @import { State } from "./messages.js" */
import { byId, confirmFirst, copyText, field, setText } from "./dom.js";
import { keepSetting } from "./local-storage.js";
import { joining } from "./router.js";
import { nameOf } from "./prompt.js";
import { COLOURS, ask, enable, isYourTurn, label, onClick, onDraw, playerOf, say, store } from "./store.js";

const LOW_MS = 10_000;

/** The time left, or with no clock the time used. @param {State} state */
function drawClocks(state) {
  for (const colour of COLOURS) {
    const { time_ms: used, time_left_ms: left, kind, connected } = playerOf(state, colour);
    const runs = state.clock_runs && state.turn?.player === colour && store.online;
    const passed = runs ? performance.now() - store.stateTime : 0;
    const seconds = left === null ? Math.floor((used + passed) / 1000) : Math.ceil(Math.max(0, left - passed) / 1000);
    const time = byId(`player-${colour}`).querySelector("time");
    const away = kind === "human" && !connected ? " · away" : "";
    setText(time, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${away}`);
    time?.classList.toggle("counts", left !== null);
    time?.classList.toggle("low", left !== null && left - passed < LOW_MS);
  }
}

/** @param {State} state */
function drawPlayers(state) {
  for (const colour of COLOURS) {
    const card = byId(`player-${colour}`);
    card.classList.toggle("active", state.turn?.player === colour);
    card.title = nameOf(state, colour);
    setText(card.querySelector(".name"), card.title);
  }
  drawClocks(state);
}

/** Which buttons there are depends only on the kind of game, so none moves while it lasts. @param {State} state */
function drawActions(state) {
  const onlyEngines = state.players.every(({ kind }) => kind === "engine");
  const plays = state.role !== "watcher";
  const [mayAsk, goesOn] = [plays && !state.request, plays && state.turn !== null];
  byId("pause").hidden = !onlyEngines;
  byId("hint").hidden = onlyEngines || state.mode === "friend";
  byId("pass").hidden = onlyEngines || state.rule !== "renju";
  byId("draw").hidden = byId("resign").hidden = onlyEngines;
  setText(byId("pause"), state.paused ? "Go on" : "Pause");
  enable("pause", goesOn);
  enable("undo", mayAsk && state.can_undo);
  enable("redo", mayAsk && state.can_redo);
  enable("hint", isYourTurn(state));
  enable("pass", isYourTurn(state) && state.can_pass);
  enable("draw", mayAsk && goesOn && !state.players.some(({ kind }) => kind === "open"));
  enable("resign", goesOn);
  enable("restart", mayAsk && state.at > 0);
}

/** @param {State} state */
function drawFriends({ role, watchers, players, mode }) {
  const isOpen = players.some(({ kind }) => kind === "open");
  byId("friends").hidden = mode !== "friend" && role !== "watcher";
  byId("naming").hidden = role === "watcher";
  byId("free-seat").hidden = role !== "host";
  enable("free-seat", !isOpen);
  const watching = role === "watcher" ? "You are watching" : "Others can watch by this link";
  const count = watchers > 0 ? ` (${watchers} watching)` : "";
  setText(byId("invitation-label"), isOpen ? "Send this link to your friend" : watching + count);
  byId("loopback").hidden = !isOpen || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** @param {State} state */
function drawThinking(state) {
  const { thinking } = store;
  byId("thinking").hidden = !state.players.some(({ kind }) => kind === "engine");
  const extent = thinking && `Depth ${thinking.depth} · ${thinking.nodes.toLocaleString("en")} nodes · `;
  setText(byId("thinking"), thinking ? extent + (thinking.lines[0]?.moves ?? []).map(label).join(" ") : "");
}

export function setUpGame() {
  for (const type of /** @type {const} */ (["undo", "redo", "restart", "pass"])) onClick(type, () => ask({ type }));
  onClick("draw", () => ask({ type: "draw", ask: true }));
  onClick("hint", () => {
    ask({ type: "hint" });
    say("Thinking…");
  });
  const resign = () => ask({ type: "resign" });
  // Only between friends does taking a resignation back need consent.
  onClick("resign", ({ mode }) => (mode === "friend" ? confirmFirst("Resign this game?", "Resign", resign) : resign()));
  onClick("free-seat", () =>
    confirmFirst("Free your opponent's seat for whoever opens the link next?", "Free it", () =>
      ask({ type: "free_seat" }),
    ),
  );
  onClick("pause", ({ paused }) => ask({ type: "pause", paused: !paused }));
  onClick("copy", () => copyText("invitation", "copy"));
  keepSetting("name");
  field("name").addEventListener("change", () => ask(joining(store.game)));
  for (const paint of [drawPlayers, drawActions, drawFriends, drawThinking]) onDraw(paint);
  setInterval(() => store.state && drawClocks(store.state), 100);
}

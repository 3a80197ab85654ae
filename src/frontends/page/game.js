// What only a game has: the players and their clocks, its buttons, and the friend's link.

/** @import { State } from "./messages.js" */
import { all, byId, confirmFirst, copyText, field, setText } from "./dom.js";
import { t } from "./language.js";
import { keepSetting } from "./local-storage.js";
import { joining } from "./router.js";
import { COLOURS, ask, draw, enable, isYourTurn, label, onClick, onDraw, playerOf, store } from "./store.js";
import { nameOf } from "./words.js";

const LOW_MS = 10_000;

/** The time left, or with no clock the time used. @param {State} state */
function drawClocks(state) {
  for (const colour of COLOURS) {
    const { time_ms: used, time_left_ms: left, kind, connected } = playerOf(state, colour);
    const runs = state.clock_runs && state.turn?.player === colour;
    const passed = runs ? performance.now() - store.stateTime : 0;
    const seconds = left === null ? Math.floor((used + passed) / 1000) : Math.ceil(Math.max(0, left - passed) / 1000);
    const time = byId(`player-${colour}`).querySelector("time");
    const away = kind === "human" && !connected ? ` · ${t("away")}` : "";
    setText(time, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${away}`);
    time?.classList.toggle("away", away !== "");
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
  byId("hint").hidden = byId("why").hidden = onlyEngines || state.mode === "friend";
  byId("pass").hidden = onlyEngines || state.rule !== "renju";
  byId("draw").hidden = byId("resign").hidden = onlyEngines;
  setText(byId("pause"), state.paused ? t("go-on") : t("pause"));
  enable("pause", goesOn);
  enable("undo", mayAsk && state.can_undo);
  enable("redo", mayAsk && state.can_redo);
  enable("hint", isYourTurn(state));
  enable("why", state.at > 0 && (isYourTurn(state) || state.result));
  enable("pass", isYourTurn(state) && state.can_pass);
  enable("draw", mayAsk && goesOn && !state.players.some(({ kind }) => kind === "open"));
  enable("resign", goesOn);
  enable("restart", mayAsk && state.at > 0);
}

/** @param {State} state */
function drawFriends({ role, watchers, players, mode, stones }) {
  const isOpen = players.some(({ kind }) => kind === "open");
  byId("friends").hidden =
    mode !== "friend" || (!isOpen && stones.length > 1 && watchers === 0 && document.activeElement !== byId("name"));
  byId("name").hidden = role === "watcher";
  byId("free-seat").hidden = role !== "host" || mode !== "friend";
  enable("free-seat", !isOpen);
  const watching = watchers > 0 ? t("count-watchers", { count: watchers }) : t("others-can-watch");
  setText(byId("invitation-label"), isOpen ? t("send-this-link") : watching);
  byId("loopback").hidden = !isOpen || !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** @param {State} state */
function drawThinking(state) {
  const { thinking } = store;
  byId("thinking").hidden = !field("show-details").checked || !state.players.some(({ kind }) => kind === "engine");
  const extent = thinking && t("searched", { depth: thinking.depth, nodes: thinking.nodes });
  setText(byId("thinking"), thinking ? `${extent} · ${(thinking.lines[0]?.moves ?? []).map(label).join(" ")}` : "");
}

/** Until the second stone the place of the moves has the rules. @param {State} state */
function drawWelcome({ stones, rule, opening, study, mode }) {
  byId("welcome").hidden = stones.length > 1 || mode === "friend";
  byId("history").hidden = !study && !byId("welcome").hidden;
  const start = all("#start optgroup option").find(({ textContent }) => textContent === opening.rule)?.value;
  setText(byId("welcome-rules"), (start ? [rule, start] : [rule]).map((name) => t(`about-${name}`)).join(" "));
}

/** @param {boolean} isOpen */
function showMenu(isOpen) {
  byId("menu").hidden = !isOpen;
  byId("more").ariaExpanded = String(isOpen);
}

export function setUpGame() {
  for (const type of /** @type {const} */ (["undo", "redo", "restart", "pass"])) onClick(type, () => ask({ type }));
  onClick("draw", () => ask({ type: "draw", ask: true }));
  for (const type of /** @type {const} */ (["hint", "why"])) {
    onClick(type, () => {
      ask({ type, id: "coach" });
      store.advice = t("thinking");
      draw();
    });
  }
  addEventListener("click", (event) =>
    showMenu(event.composedPath().includes(byId("more")) && Boolean(byId("menu").hidden)),
  );
  addEventListener("keydown", ({ key }) => key === "Escape" && showMenu(false));
  const resign = () => ask({ type: "resign" });
  // Only between friends does taking a resignation back need consent.
  onClick("resign", ({ mode }) =>
    mode === "friend" ? confirmFirst(t("resign-question"), t("resign"), resign) : resign(),
  );
  onClick("free-seat", () => confirmFirst(t("free-seat-question"), t("free-seat"), () => ask({ type: "free_seat" })));
  onClick("pause", ({ paused }) => ask({ type: "pause", paused: !paused }));
  onClick("copy", () => copyText("invitation", "copy", t("copied")));
  keepSetting("name");
  field("name").addEventListener("change", () => ask(joining(store.game)));
  for (const paint of [drawPlayers, drawActions, drawFriends, drawThinking, drawWelcome]) onDraw(paint);
  setInterval(() => store.state && drawClocks(store.state), 100);
}

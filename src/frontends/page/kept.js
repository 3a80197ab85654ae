// The list of kept games and studies, and the warning when the present one cannot be kept.

/** @import { StoredRoom } from "./messages.js" */
/** @import { Visit } from "./local-storage.js" */
import { byId, confirmFirst, html, listEntry, setText } from "./dom.js";
import { t, words } from "./language.js";
import { forget, keepSeat, seatAt, visits } from "./local-storage.js";
import { joining } from "./router.js";
import { ask, onDraw, store, tell } from "./store.js";

/** What the server has told its owner, or the browser's own storage. @type {StoredRoom[]} */
let stored = [];

/** This browser's visits, and the stored rooms that it has not been at. @returns {Visit[]} */
function rooms() {
  const known = new Map(visits().map((visit) => [visit.game, visit]));
  for (const { game, summary, time_ms: time } of stored) {
    const { title, study: isStudy, blank: isEmpty, earlier, phrases } = summary;
    if (!known.has(game)) known.set(game, { game, title, isStudy, isEmpty, earlier, phrases, time, unsaved: false });
  }
  return [...known.values()]
    .filter(({ isEmpty }) => !isEmpty)
    .sort((a, b) => b.time - a.time)
    .map(translated);
}

/** A room that was stored before there were languages has its titles only in English. @param {Visit} room */
function translated(room) {
  const [title, ...earlier] = room.phrases?.map(words) ?? [];
  return title ? { ...room, title, earlier } : room;
}

/** @param {string} game @param {string} [id] */
function joiningStored(game, id) {
  const token = stored.find((room) => room.game === game)?.token;
  if (token && !seatAt(game)) keepSeat(game, token);
  return joining(game, id);
}

/** A guest or a watcher can only take the entry off the list. @param {Visit} room */
function deleteButton({ game, title, earlier = [], isGuest }) {
  const mayDelete = !isGuest || store.isOwner;
  const button = html("button", mayDelete ? t("delete") : t("remove"));
  const question = earlier.length > 0 ? t("delete-series-question", { title }) : t("delete-question", { title });
  const request = () => ask({ type: "delete", id: `delete ${game}`, game, token: seatAt(game) });
  button.onclick = () => (mayDelete ? confirmFirst(question, t("delete"), request) : takeDeleted(game));
  return Object.assign(button, { className: "delete", disabled: game === store.game });
}

/** @param {Visit} room */
function rowsOf(room) {
  const { game, title, time, unsaved, earlier = [] } = room;
  const when =
    game === store.game
      ? t("on-the-board")
      : new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  const present = listEntry(title, unsaved ? `${when} · ${t("not-downloaded")}` : when, () => ask(joiningStored(game)));
  const before = earlier.map((title, index) =>
    listEntry(title, t("earlier-game"), () => ask(joiningStored(game, `earlier ${index}`))),
  );
  return [html("div", "", present, deleteButton(room)), ...before.reverse()];
}

const drawList = () => byId("recent").replaceChildren(...rooms().flatMap(rowsOf));

export function listKept() {
  drawList();
  if (store.isOwner) tell({ type: "stored" });
}

/** @param {StoredRoom[]} rooms */
export function takeStored(rooms) {
  stored = rooms;
  drawList();
}

/** @param {string} game */
export function takeDeleted(game) {
  forget(game);
  takeStored(stored.filter((room) => room.game !== game));
}

export function setUpKept() {
  addEventListener("beforeunload", (event) => store.state?.storage_fault && event.preventDefault());
  onDraw(({ storage_fault: fault }) => {
    byId("storage-fault").hidden = !fault;
    setText(byId("storage-fault"), fault ? t("storage-fault") : "");
    byId("storage-fault").title = fault ?? "";
  });
}

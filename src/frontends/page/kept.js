// The list of kept games and studies, and the warning when the present one cannot be kept.

/** @import { StoredRoom } from "./messages.js" */
/** @import { Visit } from "./local-storage.js" */
import { byId, confirmFirst, html, listEntry, setText } from "./dom.js";
import { forget, keepSeat, seatAt, visits } from "./local-storage.js";
import { joining } from "./router.js";
import { ask, onDraw, store, tell } from "./store.js";

/** What the server has told its owner, or the browser's own storage. @type {StoredRoom[]} */
let stored = [];

/** This browser's visits, and the stored rooms that it has not been at. @returns {Visit[]} */
function rooms() {
  const known = new Map(visits().map((visit) => [visit.game, visit]));
  for (const { game, summary, time_ms: time } of stored) {
    const { title, study: isStudy, blank: isEmpty, earlier } = summary;
    if (!known.has(game)) known.set(game, { game, title, isStudy, isEmpty, earlier, time, unsaved: false });
  }
  return [...known.values()].filter(({ isEmpty }) => !isEmpty).sort((a, b) => b.time - a.time);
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
  const button = html("button", mayDelete ? "Delete" : "Remove");
  const what = earlier.length > 0 ? `“${title}” and the games before it` : `“${title}”`;
  const request = () => ask({ type: "delete", id: `delete ${game}`, game, token: seatAt(game) });
  button.onclick = () => (mayDelete ? confirmFirst(`Delete ${what} for good?`, "Delete", request) : takeDeleted(game));
  return Object.assign(button, { className: "delete", disabled: game === store.game });
}

/** @param {Visit} room */
function rowsOf(room) {
  const { game, title, time, unsaved, earlier = [] } = room;
  const when =
    game === store.game
      ? "On the board"
      : new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const present = listEntry(title, unsaved ? `${when} · not downloaded` : when, () => ask(joiningStored(game)));
  const before = earlier.map((title, index) =>
    listEntry(title, "An earlier game of that series", () => ask(joiningStored(game, `earlier ${index}`))),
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
    setText(byId("storage-fault"), fault ?? "");
  });
}

// The comment field of a study. What is typed stays in the browser until the room has stored it.

/** @import { State } from "./messages.js" */
import { byId, field } from "./dom.js";
import { recall, remember } from "./local-storage.js";
import { beforeAsking, isEditable, onDraw, store, tell } from "./store.js";

const TYPING_PAUSE_MS = 250;
/** A room that cannot store a comment has said so by then. */
const STORING_MS = 1500;

/** @typedef {{ text: string, place: string, id?: string }} Draft */

/** What has been typed at the present place, until the room has confirmed it. @type {Draft | undefined} */
let draft;
/** The texts that the room has confirmed, by place. @type {Map<string, string>} */
const confirmed = new Map();
/** The drafts that are on their way, by the id of their message. @type {Map<unknown, Draft>} */
const sent = new Map();
let [typing, count] = [0, 0];

/** @param {State} state */
const placeOf = (state) => JSON.stringify([store.game, state.study?.game, state.at, state.moves]);

/** The drafts that outlive the tab, by place. @returns {Record<string, string | undefined>} */
const keptDrafts = () => JSON.parse(recall("drafts") ?? "{}");

/** @param {string} place @param {string | undefined} text */
const keepDraft = (place, text) => remember("drafts", JSON.stringify({ ...keptDrafts(), [place]: text }));

function dropStoredDrafts() {
  if (store.state?.storage_fault) return;
  for (const [place, text] of confirmed) if (keptDrafts()[place] === text) keepDraft(place, undefined);
  confirmed.clear();
}

function sendDraft() {
  clearTimeout(typing);
  if (!draft || draft.id || !store.state || draft.place !== placeOf(store.state)) return;
  draft.id = `comment ${++count}`;
  sent.set(draft.id, draft);
  tell({
    type: "edit",
    id: draft.id,
    action: "comment",
    text: draft.text,
    node: store.state.line[store.state.at].node,
  });
}

/** @param {State} state @param {unknown} id @param {boolean} hasJustJoined */
export function followComment(state, id, hasJustJoined) {
  const place = placeOf(state);
  const answered = sent.get(id);
  if (answered) confirmed.set(answered.place, answered.text);
  if (answered === draft) draft = undefined;
  sent.delete(id);
  if (confirmed.size > 0) setTimeout(dropStoredDrafts, STORING_MS);
  // What was typed into a connection that died, or into a tab that was closed, is sent again.
  if (hasJustJoined || draft?.place !== place) {
    const text = keptDrafts()[place];
    const isDue = text !== undefined && isEditable(state) && (hasJustJoined || confirmed.get(place) !== text);
    draft = isDue ? { text, place } : undefined;
    sendDraft();
  }
}

/** The field is as high as its text. */
function fitComment() {
  const { style } = byId("comment");
  style.height = "auto";
  style.height = `${byId("comment").scrollHeight + 2}px`;
}

export function setUpComment() {
  byId("comment").oninput = () => {
    if (!store.state) return;
    draft = { text: field("comment").value, place: placeOf(store.state) };
    keepDraft(draft.place, draft.text);
    fitComment();
    clearTimeout(typing);
    typing = setTimeout(sendDraft, TYPING_PAUSE_MS);
  };
  byId("comment").onblur = sendDraft;
  for (const type of ["beforeunload", "visibilitychange"]) addEventListener(type, sendDraft);
  beforeAsking.push(sendDraft, dropStoredDrafts);
  onDraw((state) => {
    const comment = draft?.text ?? state.study?.comment ?? "";
    if (field("comment").value !== comment) field("comment").value = comment;
    field("comment").readOnly = !isEditable(state) || state.role === "watcher";
    fitComment();
  });
}

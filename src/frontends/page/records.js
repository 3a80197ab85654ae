// Files in and out: opening, pasting with a preview, downloads, and the lists of games.

/** @import { GameList, Preview, RecordFormat, Request, State } from "./messages.js" */
import { all, byId, copyText, dialog, field, listEntry, setText } from "./dom.js";
import { listKept } from "./kept.js";
import { t } from "./language.js";
import { recall, remember } from "./local-storage.js";
import { gameLink, isSetUp, mayLeave, positionLink } from "./router.js";
import { grid, stone } from "./shapes.js";
import { ask, draw, onClick, onDraw, rows, say, store, tell } from "./store.js";
import { hasServer } from "./transport.js";

const PNG_SCALE = 2;

/** It can be opened again in another encoding. @type {File | undefined} */
let lastFile;

/** @param {Blob} content @param {string} ending */
function download(content, ending) {
  const title = (store.state?.study?.name || store.state?.study?.title || "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: `${title || "fivefold"}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text @param {string} ending */
export const downloadText = (text, ending) => download(new Blob([text], { type: "application/octet-stream" }), ending);

/** @param {Blob} diagram */
async function downloadAsPng(diagram) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(diagram) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  download(await canvas.convertToBlob(), "png");
}

/** @param {RecordFormat} format @param {BlobPart} content @param {unknown} id */
export function takeRecord(format, content, id) {
  const blob = new Blob([content], { type: format === "svg" ? "image/svg+xml" : "application/octet-stream" });
  if (id === "png") downloadAsPng(blob).catch((cause) => say(t("cannot-draw", { cause: String(cause) }), true));
  else download(blob, format);
}

/** @param {string} side Of row 1. */
function countRowsFrom(side) {
  field("rows-from-bottom").checked = side === "bottom";
  remember("rows-from-bottom", String(side === "bottom"));
  draw();
}

/** Renju's books and sites count from the bottom, which a player who has not chosen may not know. @param {State} state */
export function suggestRows({ rule }) {
  if (rule !== "renju" || recall("rows-from-bottom") !== undefined) return;
  say(t("renju-rows"), false, [t("count-so"), () => countRowsFrom("bottom")]);
}

/** A file's bytes. If there are none, it has said why. @param {Blob} file @param {string} name */
export async function bytesOf(file, name) {
  if (file.size > store.fileBytes && store.online) {
    const mebibytes = (/** @type {number} */ bytes) => `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MiB`;
    return say(t("file-too-large", { name, size: mebibytes(file.size), most: mebibytes(store.fileBytes) }), true);
  }
  return file.arrayBuffer().catch(() => say(t("cannot-read-file", { name }), true));
}

/** @param {Blob} file @param {string} name @param {Partial<Request & { type: "study" }>} [settings] */
async function open(file, name, settings) {
  for (const box of all("dialog")) dialog(box.id).close();
  const bytes = await bytesOf(file, name);
  if (!bytes || !(await mayLeave())) return;
  if (settings?.rows) countRowsFrom(settings.rows);
  ask({ type: "study", id: "open", name: name.replace(/\.\w+$/, ""), rewind: true, ...settings }, bytes);
  if (store.online) say(t("opening-file", { name }));
}

/** @param {File} file */
function openFile(file) {
  lastFile = file;
  field("encoding").value = "";
  return open(file, file.name);
}

const pasteSettings = () => ({
  encoding: "utf-8",
  rule: field("paste-rule").value,
  size: field("paste-size").value,
  rows: field("paste-rows").disabled ? undefined : field("paste-rows").value,
});

function askForPreview() {
  const text = new TextEncoder().encode(field("paste").value);
  if (text.length === 0) showPreview(t("paste-help"));
  else if (text.length > store.fileBytes) showPreview(t("paste-too-long"));
  else tell({ type: "preview", id: "preview", ...pasteSettings() }, text.buffer);
}

/** Asks only for what the text does not say. @param {Preview | string} preview Or why there is none. */
export function showPreview(preview) {
  const board = byId("preview");
  field("load").disabled = typeof preview === "string";
  if (typeof preview === "string") {
    setText(byId("preview-text"), preview);
    return board.replaceChildren(...grid(board, { width: 15, height: 15 }));
  }
  const stated = { rule: preview.states_rule, size: preview.states_size, rows: preview.states_rows };
  for (const [name, isStated] of Object.entries(stated)) field(`paste-${name}`).disabled = isStated;
  if (stated.rule) field("paste-rule").value = preview.rule;
  if (stated.size)
    field("paste-size").value =
      preview.width === preview.height ? `${preview.width}` : `${preview.width}x${preview.height}`;
  const count = preview.stones.length;
  const found = preview.games > 1 ? t("paste-games", { count, games: preview.games }) : t("paste-stones", { count });
  setText(byId("preview-text"), stated.rule && stated.rows ? found : `${found} ${t("paste-check")}`);
  const from = field("paste-rows").value === "bottom" ? "bottom" : "top";
  board.replaceChildren(...grid(board, preview, from), ...preview.stones.map((it) => stone(it, it.colour, it.number)));
}

/** @param {string} text */
function startPasting(text) {
  const { rule = "freestyle", width = 15, height = 15 } = store.state ?? {};
  const settings = {
    paste: text,
    "paste-rule": rule,
    "paste-size": width === height ? `${width}` : `${width}x${height}`,
    "paste-rows": rule === "renju" && recall("rows-from-bottom") === undefined ? "bottom" : rows(),
  };
  for (const [id, value] of Object.entries(settings)) Object.assign(field(id), { value, disabled: false });
  dialog("records-dialog").close();
  dialog("paste-dialog").showModal();
  askForPreview();
}

/** @param {GameList} list */
export function showGames({ query, skip, total, games }) {
  if (query !== field("search").value) return;
  const entries = games.map(({ index, title, moves }) =>
    listEntry(`${index + 1}. ${title || t("untitled-game")}`, t("count-moves", { count: moves }), () =>
      ask({ type: "select", index }),
    ),
  );
  byId("game-list")[skip > 0 ? "append" : "replaceChildren"](...entries);
  setText(byId("game-count"), t("count-games", { count: total }));
  field("more-games").disabled = skip + games.length >= total;
}

const listGames = (skip = 0) => tell({ type: "list", query: field("search").value, skip });

export function openGameList() {
  field("search").value = "";
  dialog("games-dialog").showModal();
  listGames();
}

export function setUpRecords() {
  // It opens without a game too, since at the quota some must be deleted before there can be one.
  byId("records").onclick = () => {
    byId("reopening").hidden = !lastFile;
    setText(byId("last-file"), t("read-as", { name: lastFile?.name ?? "" }));
    listKept();
    dialog("records-dialog").showModal();
  };
  const showLink = (/** @type {State} */ state) =>
    (field("position-link").value = positionLink(state, field("as-problem").checked));
  onClick("as-problem", showLink);
  onClick("share", (state) => {
    field("as-problem").checked = Boolean(state.study?.drill) || isSetUp(state);
    showLink(state);
    // Without a server, a room is only in this browser.
    field("room-link").value = gameLink(store.game);
    for (const part of all("h3:has([for=room-link]), div:has(> #room-link)")) part.hidden = !hasServer;
    dialog("share-dialog").showModal();
  });
  for (const kind of /** @type {const} */ (["sgf", "lib", "psq", "svg", "png"])) {
    onClick(`save-${kind}`, () => {
      dialog("share-dialog").close();
      ask({ type: "save", id: kind, format: kind === "png" ? "svg" : kind });
    });
  }
  onClick("copy-position", () => copyText("position-link", "copy-position", t("copied")));
  onClick("copy-room", () => copyText("room-link", "copy-room", t("copied")));
  onClick("open", () => field("file").click());
  field("file").onchange = async () => {
    const file = field("file").files?.[0];
    if (file) await openFile(file);
    field("file").value = "";
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
  byId("encoding").onchange = () =>
    lastFile && open(lastFile, lastFile.name, { encoding: field("encoding").value || null });

  onClick("start-pasting", () => startPasting(""));
  addEventListener("paste", (event) => {
    if (document.activeElement?.matches("input, textarea") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    startPasting(event.clipboardData?.getData("text") ?? "");
  });
  byId("paste-rule").oninput = () => {
    if (field("paste-rule").value !== "renju") return;
    if (!field("paste-rows").disabled) field("paste-rows").value = "bottom";
    if (!field("paste-size").disabled) field("paste-size").value = "15";
  };
  byId("paste-dialog").oninput = askForPreview;
  onClick("load", () => open(new Blob([field("paste").value]), t("pasted-moves"), pasteSettings()));

  onClick("games", openGameList);
  byId("search").oninput = () => listGames();
  onClick("more-games", () => listGames(byId("game-list").children.length));
  onDraw(({ study }) => {
    byId("games").hidden = !study || study.games < 2 || study.drill !== null;
    setText(byId("games"), t("game-of", { number: (study?.game ?? 0) + 1, count: study?.games ?? 1 }));
  });
}

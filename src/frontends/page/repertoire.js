// The study as one side's repertoire: drilling it, and finding where played games left it.

/** @import { Colour, DepartingMove, Departures } from "./messages.js" */
import { byId, field, listEntry, setText } from "./dom.js";
import { t } from "./language.js";
import { keepSetting } from "./local-storage.js";
import { visitPlace } from "./prepare.js";
import { bytesOf } from "./records.js";
import { ask, enable, isEditable, onClick, onDraw, store } from "./store.js";

/** The one that was picked, and its place, at which the board marks it. @type {DepartingMove | undefined} */
let picked;

const colour = () => /** @type {Colour} */ (field("repertoire-side").value);

export function departureMarks() {
  const { study, line, at = 0 } = store.state ?? {};
  const isThere = picked?.game === study?.game && picked?.node === line?.[at].node;
  return picked && isThere ? [{ point: picked.played, kind: "played" }] : [];
}

/** @param {DepartingMove} move */
function entry(move) {
  const { number, played: point, known, own, count, title } = move;
  const text = own ? t("left-by-you", { number, point, points: known }) : t("left-by-opponent", { number, point });
  return listEntry(text, [t("count-games", { count }), title].filter(Boolean).join(" · "), () => {
    picked = move;
    visitPlace(move);
  });
}

/** @param {Departures} [found] */
export function takeDepartures(found) {
  picked = undefined;
  setText(byId("departures-summary"), found ? t("games-left", { number: found.left, count: found.games }) : "");
  byId("departures").replaceChildren(...(found?.moves ?? []).map(entry));
}

export function setUpRepertoire() {
  for (const id of ["repertoire-side", "own-name"]) keepSetting(id);
  onClick("rehearse", () =>
    ask({ type: "drill", action: "repertoire", colour: colour(), now: Math.floor(Date.now() / 1000) }),
  );
  onClick("compare", () => field("own-games").click());
  field("own-games").onchange = async () => {
    const file = field("own-games").files?.[0];
    const bytes = file && (await bytesOf(file, file.name));
    field("own-games").value = "";
    if (!bytes || !store.state) return;
    const { rule, width, height } = store.state;
    ask({ type: "compare", colour: colour(), name: field("own-name").value, rule, size: `${width}x${height}` }, bytes);
  };
  onDraw((state) => ["rehearse", "compare"].forEach((id) => enable(id, isEditable(state))));
}

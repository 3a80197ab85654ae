// All the games of a study at once: their review, and a sheet to print.

/** @import { WorstMoment } from "./messages.js" */
import { byId, field, fillSelect, percent, setText } from "./dom.js";
import { t } from "./language.js";
import { keepSetting } from "./local-storage.js";
import { visitPlace } from "./prepare.js";
import { ask, enable, isEditable, onClick, onDraw, store } from "./store.js";
import { table } from "./table.js";
import { FAULTS, faultName } from "./words.js";

/** @param {WorstMoment} moment */
const momentCells = ({ player, game, number, fault, loss }) => [
  player,
  `${game + 1}`,
  `${number}`,
  `${faultName(fault ?? "mistake")} −${percent(loss)}`,
];

export function setUpTournament() {
  const [drawPlayers, drawWorst] = [
    table("standings"),
    table("worst", (/** @type {WorstMoment} */ moment) => visitPlace(moment)),
  ];
  fillSelect("tournament-time", [20, 100, 500, 2000], 100, (ms) => t("time-a-move", { count: ms / 1000 }));
  keepSetting("tournament-time");
  onClick("review-all", () => ask({ type: "tournament", time_ms: Number(field("tournament-time").value) }));
  onClick("make-sheet", () => ask({ type: "sheet", id: "sheet" }));
  for (const file of /** @type {const} */ (["report", "puzzles"])) {
    onClick(`export-${file}`, () => ask({ type: "export", id: file, file }));
  }
  onDraw((state) => {
    const { tournament: all, work } = store.preparation ?? {};
    const start = !all ? t("review-all") : all.open > 0 ? t("review-go-on") : t("review-again");
    setText(byId("review-all"), start);
    byId("review-all").classList.toggle("primary", all?.open !== 0);
    byId("tournament-controls").hidden = Boolean(work);
    byId("tournament-help").hidden = Boolean(all || work);
    for (const id of ["review-all", "make-sheet"]) enable(id, isEditable(state) && !work);
    byId("export-report").hidden = !all;
    byId("export-puzzles").hidden = !all?.puzzles;
    drawPlayers([t("a-player"), t("part-games"), t("accuracy"), ...Object.values(FAULTS)], all?.players ?? [], (it) =>
      [it.name, it.games, it.accuracy.toFixed(1), ...it.faults].map(String),
    );
    drawWorst([t("worst-moments"), t("a-game"), t("a-move"), t("given-away")], all?.worst ?? [], momentCells);
  });
}

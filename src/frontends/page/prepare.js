// The tab for preparing: its four parts, and the long job that one of them may be running.

import { all, byId, setText } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./local-storage.js";
import { ask, draw, onClick, onDraw, store, tell } from "./store.js";

/** @param {string} part */
export const isShown = (part) =>
  document.body.dataset.mode === "study" &&
  document.body.dataset.tab === "prepare" &&
  byId("tab-prepare").dataset.part === part;

/** Goes to a node of any of the study's games. @param {{ game: number, node: number }} place */
export function visitPlace({ game, node }) {
  if (game !== store.state?.study?.game) ask({ type: "select", index: game });
  ask({ type: "visit", node });
}

export function setUpPrepare() {
  const tab = byId("tab-prepare");
  tab.dataset.part = recall("part") ?? "swaps";
  for (const button of all("#parts button")) {
    button.onclick = () => {
      remember("part", (tab.dataset.part = button.value));
      // An edit may have changed the games since they were summed up.
      tell({ type: "preparation" });
      draw();
    };
  }
  onClick("stop-long", () => ask({ type: "stop", preparation: true }));
  onDraw(() => {
    for (const button of all("#parts button")) {
      button.ariaPressed = String(button.value === tab.dataset.part);
      byId(`part-${button.value}`).hidden = button.value !== tab.dataset.part;
    }
    const work = store.preparation?.work;
    byId("long-work").hidden = !work;
    if (!work) return;
    Object.assign(byId("long-bar"), { max: Math.max(1, work.total), value: work.done });
    setText(byId("long-text"), t(`working-${work.kind}`, { number: work.done, count: work.total }));
  });
}

// The tree, its edits and its analysis, and that none of it is lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MARKUP,
  PHONE,
  click,
  download,
  hasStones,
  newGame,
  openFile,
  place,
  play,
  sees,
  server,
  setting,
  share,
  startServer,
  stones,
  study,
  tab,
  visit,
} from "./harness.js";

const GAME = "h8 i9 h10 h9 g9 i7 i8 j8 k7 j7 j9 k9";
const nodes = (page) =>
  page.locator("#tree [data-node]").evaluateAll((all) => all.map((node) => node.dataset.name).join(" "));
// Counted by their edges, which are drawn out of view as well.
const hasNodes = (page, count) =>
  page.locator(`xpath=//*[@id="tree"]/*[count(*[@d])=${count - 1}]`).waitFor({ state: "attached" });

test("a trial move is a variation, which keys promote, delete and bring back", async () => {
  const page = await study(GAME);
  for (let step = 0; step < 10; step++) await page.keyboard.press("ArrowLeft");
  await hasStones(page, 2);
  await play(page, "A1");
  assert.equal(await nodes(page), `start ${GAME.toUpperCase()} A1`);
  await page.keyboard.press("p");
  await page.locator("#promote:disabled").waitFor({ state: "attached" });
  assert.match(await nodes(page), /^start H8 I9 A1 H10/);
  await page.keyboard.press("ArrowDown");
  await page.locator("#stones [data-point=H10]").waitFor();
  await page.keyboard.press("Delete");
  await hasNodes(page, 4);
  await page.keyboard.press("Control+z");
  await hasNodes(page, 14);
  await page.click("#tree [data-name=I9]");
  await hasStones(page, 2);
  assert.equal(await page.locator("#marks .next").count(), 2);
  for (const key of ["b", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await hasNodes(page, 15);
});

test("names, comments, marks and analysis outlive a reload, a closed tab and a restart, and stay text", async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  let page = await study(`(;PB[Ada];B[hh](;W[ii])(;W[hi]))`, {}, own.url);
  await setting(page, "search-time", "1");
  await setting(page, "show-details", true);
  await page.check("#engine-on");
  await sees(page, "#search-status", /Depth.*nodes$/);
  await tab(page, "edit");
  await page.fill("#name-white", MARKUP);
  await tab(page, "tree");
  await page.fill("#comment", `${MARKUP}]`);
  await page.click("[data-tool=triangle]");
  await click(page, "H8");
  await page.click("[data-tool=label]");
  await page.fill("#label-text", "<i>&");
  await click(page, "C3");
  await sees(page, "#marks .label", "<i>&");
  await page.evaluate(`localStorage["fivefold-1-engine-on"] = "false"`);

  const isWhole = async () => {
    await sees(page, "#marks .label", "<i>&");
    await sees(page, "#rules", `Ada – ${MARKUP}`);
    assert.equal(await page.inputValue("#comment"), `${MARKUP}]`);
    assert.deepEqual([await nodes(page), await page.locator("#marks .mark, img").count()], ["start H8 I9 H9", 1]);
  };
  await page.reload();
  await isWhole();
  const context = page.context();
  await page.close();
  await own.stop();
  own = await startServer(own.port);
  page = await context.newPage();
  await page.goto(own.url);
  await isWhole();

  await openFile(page, "a1");
  await page.click("#leave-cancel");
  await isWhole();
  assert.match(String(await download(page, "svg")), /&lt;img src.*&lt;i&gt;&amp;|&lt;i&gt;&amp;.*&lt;img src/s);
  const sgf = String(await download(page, "sgf"));
  assert.match(sgf, /XA\[.*"origin":"search"/);
  await page.keyboard.press("Home");
  await hasStones(page, 0);
  await openFile(page, sgf);
  await isWhole();
});

test("the graph agrees with the analysis, and a line is shown by a tap and added by another", async () => {
  const page = await study("h8 i9 h10 j7", PHONE);
  await setting(page, "line-count", "2");
  await setting(page, "search-time", "0");
  await setting(page, "show-details", true);
  await page.tap("[data-aim=best]");
  await sees(page, "#search-status", /Depth ([7-9]|\d\d).*searching/);
  await page.locator("#lines li").nth(1).waitFor();
  await page.tap("#stop");
  await sees(page, "#search-status", /nodes$/);
  const worth = await page.textContent("#lines b");
  assert.ok(
    (await page.textContent("#chance")).startsWith(worth.includes("wins") ? "Black 100%" : `Black ${worth}`),
    worth,
  );

  const line = (await page.textContent("#lines li:nth-child(2) span")).split(" ");
  await page.tap("#lines li:nth-child(2) span");
  assert.equal(await page.locator("#marks .ghost").count(), line.length);
  await page.tap("#lines li:nth-child(2) .add");
  await hasNodes(page, 5 + line.length);
  assert.equal((await stones(page)).at(-1), line[0]);
});

test("defences, the balance search, fouls and the heat map are on offer", async () => {
  const page = await study("(;SZ[13]RU[renju];B[hh];W[aa];B[ih];W[ac];B[ji];W[ae];B[jj];W[ag])");
  await click(page, "J8");
  await sees(page, "#message", "double three");
  await page.press("#settings", "Enter");
  await page.check("#show-heat");
  await page.keyboard.press("Escape");
  await page.locator("#marks .heat").first().waitFor();
  await setting(page, "search-time", "1");
  await page.click("[data-aim=balance_two]");
  await page.locator("#marks .ghost").nth(1).waitFor();
  await page.goto(`${server.url}#moves=h8g8i8i9j8j9k8`);
  await hasStones(page, 7);
  await page.click("[data-aim=defences]");
  await sees(page, "#no-lines", "1 defence");
  await page.hover("#lines li");
  await page.locator("#marks .ghost[data-point=L8]").waitFor();
});

test("the editor sets up, turns and shifts a position, which can be linked to, played and drawn", async () => {
  const page = await study("h8 i9");
  await tab(page, "edit");
  await play(page, "B3 C3");
  await page.click("[data-tool=erase]");
  await click(page, "I9");
  await hasStones(page, 3);
  await page.selectOption("#edit-turn", "white");
  await page.selectOption("#edit-rule", "renju");
  await page.click("[data-symmetry=rotate-90]");
  await page.click("[data-dx='-1']");
  await page.locator("#stones [data-point=L2]").waitFor();
  assert.deepEqual((await stones(page)).sort(), ["G8", "L2", "L3"]);
  assert.equal((await download(page, "png")).toString("latin1", 1, 4), "PNG");

  const other = await visit(await share(page));
  await sees(other, "#rules", "Renju · 15×15");
  await newGame(other, { opponent: "human", start: "position" });
  await sees(other, "#status", "White to move");
  assert.equal(await other.locator("#stones .black").count(), 3);
});

test("Study and Play go back and forth between a game and its study", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human" });
  await play(page, "H8 I9");
  await page.click("#study");
  await hasNodes(page, 3);
  await page.mouse.click(...(await place(page, "A1")));
  await hasStones(page, 3);
  await page.click("#play");
  await hasStones(page, 2);
  await page.click("#study");
  await hasStones(page, 3);
});

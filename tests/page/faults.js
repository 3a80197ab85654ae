// What once went wrong for a player: clocks, connections, fair play, openings, problems and stray taps.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  click,
  download,
  faultyLine,
  friends,
  hasStones,
  menu,
  newGame,
  openFile,
  play,
  sees,
  server,
  setting,
  share,
  stones,
  study,
  tab,
  visit,
} from "./harness.js";

const PROBLEM = "(;AB[hh][ih][jh]AW[bb][cb][db]PL[B])";
const marksAt = (page) => page.locator("#marks [data-mark]").evaluateAll((all) => all.map((it) => it.dataset.mark));

test("a clock waits for the first move while the host is away with the link", async () => {
  const host = await visit();
  await newGame(host, { opponent: "friend", clock: "own", minutes: "0.01", increment: "60" });
  const link = host.url();
  await host.goto("about:blank");
  const guest = await visit(link);
  await sees(guest, "#player-black time", "away");
  // More than the 0.6 s that Black has.
  await guest.waitForTimeout(1000);
  await host.goto(link);
  await sees(host, "#status", "Your move");
  await sees(host, "#player-black time", "0:01");
});

test("without a connection the clock runs on, and a move is sent later or reported as lost", async () => {
  const line = faultyLine();
  const host = await visit();
  await newGame(host, { opponent: "friend", clock: "10+5" });
  const guest = await visit(host.url(), {}, line.attach);
  await play(host, "H8");
  await sees(guest, "#status", "Your move");
  line.cut();
  await click(guest, "I9");
  await sees(guest, "#status", "No connection");
  const shown = await guest.textContent("#player-white time");
  assert.match(shown, /^9:/);
  await guest.locator("#player-white time", { hasNotText: shown }).waitFor();
  line.mend();
  await hasStones(host, 2);

  await play(host, "J10");
  await sees(guest, "#status", "Your move");
  line.cut();
  await click(guest, "A1");
  await menu(host, "resign");
  await host.press("#confirm-yes", "Enter");
  await sees(host, "#status", "You lose");
  line.mend();
  await sees(guest, "#message", "Your move A1 did not arrive");
});

test("the engine helps neither a player of a live game nor a second browser", async () => {
  const [host, guest] = await friends();
  for (const [i, point] of ["C3", "D5", "F2", "H4", "K3"].entries()) {
    await hasStones([host, guest][i % 2], i);
    await play([host, guest][i % 2], point);
  }
  await guest.press("#new", "Enter");
  assert.ok(await guest.locator("#this-position").evaluate((option) => option.disabled));
  const second = await visit(host.url());
  await second.click("#study");
  await sees(second, "#message", "once it is over");
  await second.goto(await share(second));
  await second.locator("[data-mode=study]").waitFor();
  await play(second, "K5");
  await second.check("#engine-on");
  await sees(second, "#message", "keeps quiet");
  assert.deepEqual([await second.locator("#lines li").count(), await second.textContent("#chance")], [0, ""]);
  await second.press("#new", "Enter");
  await second.selectOption("#start", "position");
  await second.press("#new-start", "Enter");
  await second.press("#leave", "Enter");
  await sees(second, "#message", "keeps quiet");
  await menu(host, "resign");
  await host.press("#confirm-yes", "Enter");
  await sees(host, "#status", "You lose");
});

test("an engine that is winning declines a draw, also after Undo and Redo and a reload", async () => {
  const page = await study("h8 a1 i8 a3 j8 a5 o1 a7 o3 a9 o5 a11 o7 a13 o9 a15 o11 c1 o13 c15");
  await newGame(page, { colour: "white", start: "position" });
  await hasStones(page, 21);
  await page.click("#undo");
  await hasStones(page, 19);
  await menu(page, "redo");
  await hasStones(page, 21);
  for (const prepare of [() => {}, () => page.reload()]) {
    await prepare();
    await hasStones(page, 21);
    await menu(page, "draw");
    await sees(page, "#message", "declines the draw");
  }
});

test("a draw cannot be offered before the friend has come, and then stands through one's own move", async () => {
  const host = await visit();
  await newGame(host, { opponent: "friend" });
  assert.ok(await host.isDisabled("#draw"));
  const guest = await visit(host.url());
  await menu(host, "draw");
  await play(host, "H8");
  await hasStones(guest, 1);
  await guest.click("#agree");
  await sees(host, "#status", /^Draw$/);
});

test("a swap and a declaration are announced and listed, and Yamaguchi's numbers fit a phone", async () => {
  const host = await visit(server.url, PHONE);
  await newGame(host, { opponent: "friend", start: "yamaguchi" });
  const guest = await visit(host.url());
  await play(host, "H8 H7 I7");
  await host.selectOption("#offers", "3");
  assert.equal(await host.locator("html").evaluate((root) => root.scrollWidth), PHONE.viewport.width);
  await host.tap("#declare");
  await sees(guest, "#note", "Player 1 declares 3 fifth moves");
  await guest.click("#choose-black");
  await sees(host, "#note", "Player 2 takes Black");
  assert.deepEqual(await host.locator("#moves .decision").allTextContents(), [
    "Player 1 declares 3 fifth moves",
    "Player 2 takes Black",
  ]);
  await play(host, "G9");
  await sees(guest, "#status", "Offer fifth move 1");
  await click(guest, "A1");
  await host.locator("#marks .offer").waitFor();
  assert.equal(await host.locator("#marks :is(.black, .white)").count(), 0);

  await newGame(guest, { start: "swap", strength: "20" });
  await play(guest, "H8 A1 I8");
  await sees(guest, "#note", /fivefold takes (Black|White)/);
  await sees(guest, "#moves .decision", "fivefold takes");
});

test("a player who looks back sees that the turn has come", async () => {
  const [host, guest] = await friends();
  await play(host, "H8");
  await hasStones(guest, 1);
  await play(guest, "I9");
  await hasStones(host, 2);
  await guest.click("#first");
  await sees(guest, "#note", "looking back");
  await play(host, "A1");
  await sees(guest, "#status", "Your move");
  assert.deepEqual(await stones(guest), []);
  await guest.click("#back");
  await hasStones(guest, 3);
});

test("renju suggests row 1 at the bottom and 15x15, for pasted moves and for a RenLib file", async () => {
  const page = await study("(;SZ[20];B[hh])");
  await page.press("#records", "Enter");
  await page.press("#start-pasting", "Enter");
  await page.fill("#paste", "h8 i9");
  await page.selectOption("#paste-rule", "renju");
  assert.deepEqual([await page.inputValue("#paste-rows"), await page.inputValue("#paste-size")], ["bottom", "15"]);
  await page.click("#load");
  await hasStones(page, 2);
  assert.deepEqual(await stones(page), ["H8", "I9"]);

  const other = await visit();
  await openFile(other, await download(page, "lib"));
  await other.click("#suggestion");
  await other.locator("#stones [data-point=I9]").waitFor();
});

test("a diagram of a drill has the position on the board, and who is to move", async () => {
  const page = await study(`(;B[aa];W[bb])${PROBLEM}`);
  await page.click("#game-list button");
  await tab(page, "solve");
  await page.click("#drill-problems");
  await page.click("#drill-next");
  await sees(page, "#status", "Black to play and win");
  const diagram = String(await download(page, "svg"));
  assert.equal(diagram.match(/r="15"/g).length, 6);
  assert.match(diagram, /Black to move/);
});

test("a problem that is corrected after a try is the one that its download opens at", async () => {
  const page = await study(PROBLEM);
  await play(page, "K8");
  await page.click("#previous");
  await hasStones(page, 6);
  await tab(page, "edit");
  await play(page, "O15");
  const other = await study(await download(page, "sgf"));
  assert.deepEqual((await stones(other)).sort(), (await stones(page)).sort());
});

test("a problem's links pose the problem, and do not show its answer", async () => {
  const page = await study(PROBLEM);
  await page.check("#engine-on");
  await page.locator("#marks .candidate").first().waitFor();
  for (const link of [await share(page), page.url()]) {
    const watchMarks = `new MutationObserver(() => (window.hasShown ||= document.querySelector("#marks .candidate, #lines li") !== null))
      .observe(document, { childList: true, subtree: true }); localStorage["fivefold-1-engine-on"] = "true"`;
    const friend = await visit(link, {}, (tab) => tab.addInitScript(watchMarks));
    await sees(friend, "#status", "Black to play and win");
    assert.equal(await friend.evaluate("window.hasShown"), false);
  }
  assert.equal(await page.getAttribute("body", "data-mode"), "study");
});

test("a review keeps its work through a stop, and goes on after a reload", async () => {
  const page = await study("h8 i9 h10 j7 g7 k10 e9 l6 f12 d5 m13 c12");
  await tab(page, "review");
  await page.selectOption("#review-time", "2000");
  await page.click("#review");
  const done = () => page.locator("#review-bar").evaluate((bar) => bar.value);
  await page.locator('#review-bar[value]:not([value="0"])').waitFor();
  await page.click("#stop-review");
  await sees(page, "#review", "Go on with the review");
  await page.selectOption("#review-time", "500");
  await page.click("#review");
  await page.locator("#stop-review").waitFor();
  const before = await done();
  assert.ok(before >= 1);
  await page.reload();
  await page.locator("#stop-review, #turning-point").locator("visible=true").waitFor();
  assert.ok((await page.isVisible("#turning-point")) || (await done()) >= before);
  await page.locator("#turning-point").waitFor();
});

test("a proof is still in the Solve tab after a reload", async () => {
  const page = await study(PROBLEM);
  await tab(page, "solve");
  await page.click("#prove");
  await sees(page, "#proof", "Black has a forced win");
  await page.reload();
  await sees(page, "#proof", "Black has a forced win");
});

test("a shared study is stepped through in a copy, which says so, and has its file's name", async () => {
  const owner = await study("(;B[hh];W[ii](;B[jj])(;B[aa]))");
  assert.equal(await owner.inputValue("#study-name"), "game");
  await owner.fill("#study-name", "Kagetsu");
  await owner.press("#study-name", "Enter");
  await owner.click("#next");
  await hasStones(owner, 1);
  const reader = await visit(owner.url());
  await reader.click("#next");
  await hasStones(reader, 2);
  await reader.click("#tree [data-name=A1]");
  await hasStones(reader, 3);
  assert.equal(await reader.inputValue("#study-name"), "Copy of Kagetsu");
  assert.deepEqual(await stones(owner), ["H8"]);
});

test("in a quiet position the defences are a sentence, and no point ever has two marks", async () => {
  const page = await study("(;B[hh];W[aa]LB[ih:A]TR[ih][aa](;B[ih])(;B[ii])(;B[gg]))");
  await page.click("#tree [data-name=A1]");
  await setting(page, "search-time", "1");
  await page.check("#engine-on");
  await page.locator("#lines li").nth(2).waitFor();
  const points = await marksAt(page);
  assert.equal(new Set(points).size, points.length);
  await page.goto(`${server.url}#moves=h8i9`);
  await page.click("[data-aim=defences]");
  await sees(page, "#no-lines", "Nothing is threatened");
  assert.equal(await page.locator("#marks .candidate, #lines li").count(), 0);
});

test("a drill ends with its score", async () => {
  const page = await study("(;AB[aa][ac][ae]AW[hh][ih][jh][kh]PL[W])");
  await tab(page, "solve");
  await page.click("#drill-problems");
  await sees(page, "#status", "White to play and win");
  await play(page, "G8");
  await page.click("#drill-go-on");
  await sees(page, "#status", "The drill is over");
  await page.reload();
  await sees(page, "#status", "The drill is over");
  await sees(page, "#drill-score", "1 of 1");
  await page.press("#drill-again", "Enter");
  await sees(page, "#drill-score", "0 of 0");
});

test("a double click on Rematch, a tap on the message and a size of 30 do nothing odd", async () => {
  const page = await visit(server.url, PHONE);
  await newGame(page, { opponent: "human" });
  await play(page, "H8");
  await menu(page, "resign");
  await page.dblclick("#rematch");
  await hasStones(page, 0);
  await play(page, "C3");
  assert.equal(await page.textContent("#message"), "");

  await click(page, "C3");
  await sees(page, "#message", "occupied");
  const { x, y } = await page.locator("#new").boundingBox();
  await page.touchscreen.tap(x + 10, y + 20);
  await page.locator("#message:empty").waitFor({ state: "attached" });
  assert.equal(await page.locator("dialog[open]").count(), 0);

  await page.press("#new", "Enter");
  await page.fill("#size", "30");
  await sees(page, "#new-fault", "from 5 to 26");
  assert.ok(await page.isDisabled("#new-start"));
});

test("between friends, Redo brings back both moves of an Undo", async () => {
  const [host, guest] = await friends();
  await play(host, "H8");
  await hasStones(guest, 1);
  await play(guest, "I9");
  await host.click("#undo");
  await guest.click("#agree");
  await hasStones(host, 0);
  await menu(host, "redo");
  await guest.press("#agree", "Enter");
  await hasStones(host, 2);
});

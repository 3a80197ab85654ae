// The coach, the ladder and the languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, hasStones, menu, newGame, play, sees, server, setting, study, tab, visit } from "./harness.js";

const coached = (page) => page.locator("#marks .coached").count();

test("a first visit says the aim, and each rule has its sentence where it is chosen", async () => {
  const page = await visit();
  await sees(page, "#welcome", "five in a row");
  await page.press("#new", "Enter");
  await page.selectOption("#start", "rif");
  await sees(page, "#about-rules", /In renju Black may not.*offers two fifth moves/);
});

test("threats are shown to a player who asks, and a hint names the one that it stops", async () => {
  const page = await study("g7 f6 h8 a1 i9 a3 j10");
  await newGame(page, { colour: "white", start: "position" });
  await sees(page, "#status", "Your move");
  assert.equal(await coached(page), 0);
  await setting(page, "show-threats", true);
  await sees(page, "#note", "Watch out for Black's four at G7-J10.");
  assert.equal(await coached(page), 4);
  await page.click("#hint");
  await sees(page, "#note", "K11 stops Black's four at G7-J10.");
});

test("the end of a game leads to its review, which says where it turned and why", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human" });
  await play(page, "H8 H9 I8 I9 J8 A1");
  await menu(page, "why");
  await sees(page, "#note", "A1: This leaves Black's open three at H8-J8.");
  await play(page, "K8 L8 G8");
  await setting(page, "review-time", "100");
  await page.click("#review-game");
  await sees(page, "#turning-point", /The game turned at move \d, White's/);
  await page.click("#moves .blunder:has-text('A1')");
  await sees(page, "#review-text", "Blunder: A1. This leaves Black's open three at H8-J8.");
  assert.equal(await coached(page), 3);
  await sees(page, "#legend", "better");
});

test("a wrong move in a drill is explained", async () => {
  const page = await study("(;AB[hh][ih][jh]AW[cc][dc][ec]PL[B])");
  await tab(page, "solve");
  await page.click("#drill-position");
  await sees(page, "#status", "Black to play and win");
  await click(page, "O15");
  await sees(page, "#note", "This leaves White's open three at C3-E3. Try again.");
  assert.equal(await coached(page), 3);
});

test("a win suggests the next step up the ladder, and a loss the next down", async () => {
  const page = await study("h8 a1 i8 a3 j8 a5 k8 a7");
  await newGame(page, { start: "position", strength: "35" });
  await play(page, "L8");
  await sees(page, "#status", "You win");
  await sees(page, "#climb", "strength 40");
  await page.click("#climb");
  await sees(page, "#player-black .name", "fivefold (easy)");
  await menu(page, "resign");
  await sees(page, "#status", "You lose");
  await sees(page, "#climb", "strength 35");
});

test("the page follows the browser's language or the menu's, and fetches no other", async () => {
  const fetched = [];
  const listen = (page) => page.on("request", (it) => it.url().endsWith(".ftl") && fetched.push(it.url().slice(-6)));
  const page = await visit(server.url, { locale: "zh-CN" }, listen);
  await sees(page, "#status", "轮到你");
  await click(page, "H8");
  await hasStones(page, 2);
  await click(page, "H8");
  await sees(page, "#message", "H8已有棋子");
  await page.press("#settings", "Enter");
  await page.selectOption("#language", "ru");
  await sees(page, "#status", "Ваш ход");
  await page.press("#records", "Enter");
  await sees(page, "#recent", "фристайл, 2 камня");
  assert.deepEqual(fetched, ["zh.ftl", "ru.ftl"]);
});

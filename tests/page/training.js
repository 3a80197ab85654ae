// The review, proofs and drills.

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, hasStones, play, sees, stones, study, tab } from "./harness.js";

test("a review marks a blunder everywhere, and it can be replayed", async () => {
  const page = await study("h8 h9 i8 i9 j8 a1 k8 l8 g8");
  await tab(page, "review");
  await page.selectOption("#review-time", "100");
  await page.click("#review");
  await page.click("#moves .blunder:has-text('A1')");
  await sees(page, "#review-text", "Blunder: A1");
  for (const mark of ["#graph .dot.blunder", "#marks .badge.blunder", "#marks .better"]) {
    await page.locator(mark).first().waitFor({ state: "attached" });
  }
  const [better] = (await page.textContent("#better span")).split(" ");
  await page.click("#replay-white");
  await page.locator("#drill-score").waitFor();
  while (!(await page.textContent("#drill-score")).includes("A1")) {
    const problem = await page.textContent("#rules");
    await page.click("#drill-next");
    await page.locator("#rules", { hasNotText: problem }).waitFor();
  }
  await click(page, "O15");
  await sees(page, "#status", "Not good enough");
  await play(page, better);
  await sees(page, "#status", "Solved");
});

test("a proof can be started again after a move, and answers any defence", async () => {
  const page = await study("h8 i9");
  await tab(page, "solve");
  await page.selectOption("#proof-time", "60000");
  await page.click("#prove");
  await sees(page, "#proof", "Looking for a proof");
  await play(page, "I8 A1 J8 A3");
  await page.click("#prove");
  await sees(page, "#proof", "Black has a forced win");
  await page.click("#proof-step");
  await sees(page, "#proof", "Try any move for White");
  await play(page, "O15");
  await sees(page, "#proof", "The answer is");
  await page.click("#proof-step");
  await sees(page, "#status", "Black wins");
});

test("a drill tells a wrong move, defends, and keeps the score through a reload", async () => {
  const page = await study(
    "(;GN[One]AB[hh][ih][jh]AW[bb][cb][db]PL[B])(;GN[Two]AB[aa][ac][ae]AW[hh][ih][jh][kh]PL[W])",
  );
  await page.click("#game-list button");
  await tab(page, "solve");
  await page.click("#drill-problems");
  await sees(page, "#status", "Black to play and win");
  await click(page, "O15");
  await sees(page, "#note", "Try again");
  await click(page, "K8");
  await hasStones(page, 8);
  await play(page, (await stones(page)).includes("G8") ? "L8" : "G8");
  await sees(page, "#status", "Solved");
  await page.keyboard.press(".");
  await sees(page, "#status", "White to play and win");
  await play(page, "G8");
  await page.reload();
  await sees(page, "#drill-score", "1 of 2");
  await page.click("#drill-end");
  await page.locator("#tree").waitFor();
  assert.equal(await page.locator("#tree [data-node]").count(), 1);
});

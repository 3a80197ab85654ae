// Preparing for a tournament, on a laptop and on a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, PROGRAM, click, hasStones, play, sees, startServer, stones, study, tab } from "./harness.js";

const GAMES =
  "(;RU[renju]PB[Ada]PW[<b>Bo</b>]DT[2024-05-01]RE[W+R];B[hh];W[hg];B[hj];W[ii];B[hi];W[ij];B[hk];W[ih];B[oo];W[hl])" +
  "(;RU[renju]PB[Cy]PW[Ada]DT[2025-02-09]RE[B+R];B[hh];W[ih];B[fh];W[ig];B[gi])";

async function part(page, name) {
  await tab(page, "prepare");
  await page.click(`#parts [value=${name}]`);
}

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

for (const [size, options] of [
  ["laptop", undefined],
  ["phone", PHONE],
]) {
  test(`a swap table's row goes on the board with its fifth moves, on a ${size}`, async () => {
    const page = await study("Zuisei", options);
    await hasStones(page, 3);
    await part(page, "swaps");
    await page.selectOption("#swap-rule", "rif");
    await page.click("#make-swaps");
    await page.locator("#swap-rows tbody tr").nth(2).waitFor();
    await page.press("#stop-long", "Enter");
    await page.locator("#make-swaps").waitFor();
    await page.reload();
    const fourth = await page.textContent("#swap-rows tbody button");
    await page.click("#swap-rows tbody button");
    await hasStones(page, 4);
    assert.ok(fourth.includes((await stones(page))[3]));
    await page.locator("#marks .candidate.best").nth(1).waitFor();
  });

  test(`the explorer filters the book's games and opens one, on a ${size}`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "fivefold-"));
    const book = join(folder, "games.book");
    execFileSync(PROGRAM, ["book", "import", "-", "--book", book], { input: GAMES, stdio: "pipe" });
    const server = await startServer("0", ["--book", book]);
    t.after(() => server.stop().then(() => rmSync(folder, { recursive: true })));
    const page = await study("(;RU[renju];B[hh];W[hi])", options, server.url);
    await part(page, "games");
    await sees(page, "#games-summary", "2 games");
    await page.click("#found-moves tbody button");
    await hasStones(page, 3);
    await page.fill("#games-player", "Ada");
    await page.press("#games-player", "Enter");
    await page.selectOption("#games-colour", "black");
    await sees(page, "#games-summary", "1 game:");
    await page.click("#found-games button:has-text('Ada – <b>Bo</b>')");
    await page.click("#leave");
    await page.locator("#stones [data-point=H7]").waitFor();
    await hasStones(page, 3);
  });

  test(`a repertoire is drilled, and compared with played games, on a ${size}`, async () => {
    const page = await study("(;RU[renju];B[hh];W[hg];B[hf])", options);
    await part(page, "repertoire");
    await page.click("#rehearse");
    await sees(page, "#rules", "0 due · 2 new");
    await play(page, "H8");
    await hasStones(page, 2);
    await click(page, "A1");
    await sees(page, "#status", "not in the repertoire");
    await play(page, { H7: "H6", H9: "H10", G8: "F8", I8: "J8" }[(await stones(page))[1]]);
    await sees(page, "#drill-score", "1 of 2");
    await page.click("#drill-end");
    await page.setInputFiles("#own-games", { name: "own.sgf", mimeType: "text/plain", buffer: Buffer.from(GAMES) });
    await sees(page, "#departures-summary", "2 of 2");
    await page.click("#departures button:has-text('you played H10, and not H6')");
    await hasStones(page, 2);
  });

  test(`a whole file is reviewed, and gives a report, problems and a sheet, on a ${size}`, async () => {
    const page = await study(GAMES, options);
    await page.click("#game-list button");
    await part(page, "file");
    await page.click("#review-all");
    await sees(page, "#review-all", "Review again");
    await sees(page, "#standings", "<b>Bo</b>");
    await page.click("#worst tr:has-text('Missed win'):has(td:text-is('9')) button");
    await hasStones(page, 8);
    assert.match(await downloaded(page, "#export-report"), /Ada/);
    assert.match(await downloaded(page, "#export-puzzles"), /Black to move and win/);
    assert.match(await downloaded(page, "#make-sheet"), /2\. White to move/);
  });
}

test("chosen moves are scored, and the solver gives the shortest win and all of them", async () => {
  const page = await study("h8 a1 i8 a3 j8 a5");
  await hasStones(page, 6);
  await page.click("#tab-engine summary");
  await page.click("[data-choice=only]");
  await click(page, "O15");
  await sees(page, "#lines", "O15");
  await tab(page, "solve");
  await page.click("#prove-shortest");
  await sees(page, "#proof-details", "The shortest win is in 2.");
  await page.click("#prove-all");
  await sees(page, "#proof-details", /Winning moves: .*G8/);
});

// Games against the engine, and on one screen.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import {
  click,
  download,
  hasStones,
  menu,
  newGame,
  play,
  sees,
  setting,
  startServer,
  stones,
  visit,
} from "./harness.js";

test("a whole game against the engine, with a hint, a reload, a look back and a rematch", async () => {
  const page = await visit();
  await newGame(page, { strength: "80" });
  await page.click("#hint");
  await sees(page, "#note", "H8 makes no three or four yet");
  await setting(page, "show-details", true);
  // Scattered stones make no row, so any network wins.
  const scattered = ["1", "15", "3", "13"].flatMap((row) => [..."ACEGIKMO"].map((column) => column + row));
  while (!(await page.textContent("#status")).includes("lose")) {
    const taken = await stones(page);
    await click(
      page,
      scattered.find((point) => !taken.includes(point)),
    );
    await hasStones(page, taken.length + 2);
  }
  await sees(page, "#note", "Five in a row");
  assert.ok((await page.locator("#marks .five").count()) >= 5);
  await sees(page, "#thinking", "nodes");
  await sees(page, "#chance", "White 100%");

  const game = await stones(page);
  await page.reload();
  await hasStones(page, game.length);
  await page.click("#moves button:nth-child(3)");
  assert.deepEqual(await stones(page), game.slice(0, 3));
  await page.click("#undo");
  await hasStones(page, game.length - 2);
  await sees(page, "#status", "Your move");
  await menu(page, "redo");
  await page.click("#rematch");
  await sees(page, "#status", "Your move (White)");
  await hasStones(page, 1);
});

test("a five ends the game, and undone stones do not count", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human" });
  await play(page, "K11 B3 L11 B4 N11 B5 O11 B6 M11");
  await sees(page, "#status", "Black wins");
  await click(page, "B7");
  await sees(page, "#message", "The game is over");
  await hasStones(page, 9);

  await menu(page, "restart");
  await hasStones(page, 0);
  await play(page, "D4 D10 E4 F10 F4 H10 G4 J10");
  await page.click("#undo");
  await page.keyboard.press("u");
  await hasStones(page, 6);
  await play(page, "H4");
  assert.equal(await page.textContent("#status"), "White to move");
  assert.ok(!(await stones(page)).includes("G4"));
});

test("ten fresh games are not all alike", async () => {
  const [page, replies] = [await visit(), new Set()];
  for (let game = 0; game < 10 && replies.size < 2; game++) {
    await newGame(page, {});
    await click(page, "H8");
    await hasStones(page, 2);
    replies.add((await stones(page))[1]);
  }
  assert.ok(replies.size > 1);
});

test("a restart with White against the engine can be undone", async () => {
  const page = await visit();
  await newGame(page, { colour: "white" });
  await hasStones(page, 1);
  await click(page, "A1");
  await hasStones(page, 3);
  const game = await stones(page);
  await menu(page, "restart");
  await hasStones(page, 1);
  await page.click("#undo");
  await hasStones(page, 3);
  assert.deepEqual(await stones(page), game);
});

test("Swap2 is played by keyboard", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", start: "swap2" });
  for (const key of ["ArrowUp", "Enter", "ArrowRight", "Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await page.press("#choose-white", "Enter");
  await sees(page, "#status", "White to move");
  assert.deepEqual(await stones(page), ["H8", "I8", "J8"]);
});

test("Soosõrv-8 says what to do at each step and why a stone is refused, and then allows a pass", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", start: "soosorv-8" });
  await sees(page, "#status", "Player 1 to put down move 1, a black stone, in the centre");
  await play(page, "H8");
  await click(page, "A1");
  await sees(page, "#message", "move 2 must be within the central 3x3");
  await play(page, "H7 H6");
  await sees(page, "#rules", "Renju · 15×15 · Soosõrv-8 · D1 Kansei");
  await page.press("#choose-white", "Enter");
  await play(page, "H10");
  await page.press("#declare-2", "Enter");
  await page.press("#choose-black", "Enter");
  await sees(page, "#status", "offer fifth move 1 of 2");
  await click(page, "G8");
  await click(page, "I8");
  await sees(page, "#message", "symmetric to the offer G8");
  await click(page, "G9");
  await sees(page, "#status", "pick the offered fifth move");
  await play(page, "G9");
  await menu(page, "pass");
  await sees(page, "#note", "White passes");
});

test("a clock runs out", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", clock: "own", minutes: "0.01", increment: "0" });
  await sees(page, "#status", "White wins");
  await sees(page, "#note", "Time");
  await sees(page, "#player-black time", "0:00");
  assert.match(String(await download(page, "sgf")), /RE\[W\+T\]/);
});

test(
  "serve --open hands its address to the browser",
  { skip: process.platform !== "linux", timeout: 60_000 },
  async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "fivefold-"));
    const opened = join(folder, "opened");
    writeFileSync(join(folder, "xdg-open"), `#!/bin/sh\necho "$1" >${opened}.new && mv ${opened}.new ${opened}\n`, {
      mode: 0o755,
    });
    const own = await startServer("0", ["--open"], { PATH: `${folder}:${process.env.PATH}` });
    t.after(own.stop);
    t.after(() => rmSync(folder, { recursive: true }));
    while (!existsSync(opened)) await pause(50, null, { signal: t.signal });
    assert.equal(readFileSync(opened, "utf8").trim(), own.url);
  },
);

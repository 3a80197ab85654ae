/** @import { BrowserContextOptions, Page, WebSocketRoute } from "playwright-core" */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, afterEach, before, test } from "node:test";
import {
  PHONE, click, hasStones, newGame, newPage, place, play, sees, startBrowser, startServer, stones,
} from "./harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

let server, browser;
/** Script errors, and anything that the page's security policy had to stop. @type {string[]} */
const faults = [];

before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(() => Promise.all([server.stop(), browser.close()]));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

/** @param {string} url @param {BrowserContextOptions} [options] @param {(page: Page) => unknown} [prepare] */
async function visit(url = server.url, options, prepare) {
  const page = await newPage(browser, options);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (entry) => entry.text().includes("Security Policy") && faults.push(entry.text()));
  await prepare?.(page);
  await page.goto(url);
  await page.locator("#grid text").first().waitFor();
  return page;
}

test("a whole game against the engine, with a hint, a reload and a look back", async () => {
  const page = await visit();
  await page.click("#hint");
  await sees(page, "#message", "Hint: H8");
  // Scattered stones make no row, so any network wins.
  const scattered = ["1", "15", "3", "13"].flatMap((row) => [..."ACEGIKMO"].map((column) => column + row));
  while (!(await page.textContent("#status")).includes("wins")) {
    const taken = await stones(page);
    await click(page, scattered.find((point) => !taken.includes(point)));
    await hasStones(page, taken.length + 2);
  }
  assert.equal(await page.textContent("#status"), "White wins: five in a row");
  assert.ok((await page.locator("#marks .five").count()) >= 5);
  await sees(page, "#effort", "nodes");
  await sees(page, "#chance", "White 100%");

  const game = await stones(page);
  await page.reload();
  await hasStones(page, game.length);
  await page.click("#moves button:nth-child(3)");
  assert.deepEqual(await stones(page), game.slice(0, 3));
  await page.click("#undo");
  await hasStones(page, game.length - 2);
  await sees(page, "#status", "Your move");
});

test("a five ends the game, and undone stones do not count", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human" });
  await play(page, "K11 B3 L11 B4 N11 B5 O11 B6 M11");
  await sees(page, "#status", "Black wins");
  await click(page, "B7");
  await sees(page, "#message", "The game is over");
  await hasStones(page, 9);

  await page.click("#restart");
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

test("two browsers play through a dropped connection and a reload, and a third watches", async () => {
  const host = await visit();
  await newGame(host, { opponent: "friend" });
  await host.fill("#name", MARKUP);
  await host.press("#name", "Enter");
  const link = await host.inputValue("#invitation");
  /** @type {WebSocketRoute[]} */
  let ends = [];
  const tap = (page) => page.routeWebSocket("**/ws", (route) => (ends = [route, route.connectToServer()]));
  const guest = await visit(link, PHONE, tap);
  const watcher = await visit(link);
  await sees(guest, "#player-black .name", MARKUP);
  await click(guest, "A1");
  await sees(guest, "#message", "not your turn");
  await click(watcher, "A1");
  await sees(watcher, "#message", "only watching");

  const dropped = ends;
  await Promise.all(dropped.map((end) => end.close()));
  await play(host, "H8");
  await sees(guest, "#status", "Your move");
  assert.notEqual(ends, dropped);
  await guest.touchscreen.tap(...(await place(guest, "I9")));
  await hasStones(host, 2);

  await guest.reload();
  await guest.click("#undo");
  await sees(host, "#request", "asks to take a move back");
  assert.deepEqual(await stones(watcher), ["H8", "I9"]);
  await host.click("#agree");
  await Promise.all([host, guest, watcher].map((page) => hasStones(page, 1)));
  assert.equal(await guest.locator("img").count(), 0);
});

test("a record is opened, studied, proved, linked to and downloaded", async () => {
  const page = await visit();
  const sgf = `(;SZ[13]RU[renju]PB[Ada];B[hh];W[aa];B[ih];W[ac];B[ji];W[ae];B[jj];W[ag]C[${MARKUP}])`;
  await page.click("#records");
  await page.setInputFiles("#file", { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(sgf) });
  await sees(page, "#comment", MARKUP);
  await sees(page, "#rules", "Renju · 13×13");
  assert.equal(await page.locator("#marks .forbidden").count(), 1);
  await click(page, "J8");
  await sees(page, "#message", "double three");
  await page.check("#show-heat");
  await page.locator("#marks .heat").first().waitFor();
  await page.locator("#marks .candidate").nth(2).waitFor();

  await page.click("#previous");
  await hasStones(page, 7);
  const other = await visit(page.url());
  await hasStones(other, 7);
  await sees(other, "#rules", "Renju · 13×13");
  await other.close();

  await page.click("#records");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-sgf")]);
  assert.match(await readFile(await download.path(), "utf8"), /RU\[.*PB\[Ada\].*W\[ag\]C\[<img/s);
  await page.fill("#paste", "h8 a1 i8 a3 j8 a5");
  await page.click("#load");
  await hasStones(page, 6);
  await page.click("#prove");
  await sees(page, "#proof", "Black has a forced win");
  await page.click("#back");
  await sees(page, "#status", "Your move");
});

test("Swap2 is played by keyboard", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", start: "swap2" });
  for (const key of ["ArrowUp", "Enter", "ArrowRight", "Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await page.click("#choose-white");
  await sees(page, "#status", "White to move");
  assert.deepEqual(await stones(page), ["H8", "I8", "J8"]);
});

test("on a phone nothing overflows, and a fine board needs a second tap", async () => {
  const page = await visit(`${server.url}#size=26&moves=`, PHONE);
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), PHONE.viewport.width);
  const spot = await place(page, "Z26");
  await page.touchscreen.tap(...spot);
  await sees(page, "#message", "Tap Z26 again");
  await page.touchscreen.tap(...spot);
  await hasStones(page, 1);
});

test("a bad link or a restarted server leaves a board and a reason", async (t) => {
  let own = await startServer();
  t.after(() => own.stop());
  const page = await visit(`${own.url}#moves=h8h8`);
  await sees(page, "#message", "occupied");
  await newGame(page, { opponent: "human" });
  await play(page, "C3 D4");
  await own.stop();
  await sees(page, "#status", "Reconnecting");
  own = await startServer(new URL(own.url).port);
  await page.waitForURL(/moves=c3d4/);
  await sees(page, "#message", "no longer has that game");
});

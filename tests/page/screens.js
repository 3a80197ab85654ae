// The layout: on a phone and a laptop, in each language, under a double tap, and for assistive technology.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { PHONE, hasStones, menu, newGame, place, play, sees, server, setting, study, tab, visit } from "./harness.js";

/**
 * The place of each visible control in the window, by its id or its words.
 * They are found and measured in one step, since a list may be redrawn between two.
 */
const controls = (page, within = "body") =>
  page
    .locator("html")
    .evaluate(
      (root, selector) =>
        [...root.querySelectorAll(selector)]
          .filter((control) => control.checkVisibility({ visibilityProperty: true }))
          .map((control) => ({ name: control.id || control.textContent, ...control.getBoundingClientRect().toJSON() })),
      `${within} :is(button, select, textarea, input:not([type=checkbox]), label:has([type=checkbox]))`,
    );

/** Nothing is small or sticks out, and the board and `main` are in view together. */
async function fitsPhone(page, main, within) {
  const { width, height } = PHONE.viewport;
  const unfit = (await controls(page, within)).filter(
    (box) => Math.min(box.width, box.height) < 43.9 || box.right > width,
  );
  assert.deepEqual(unfit, []);
  assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
  for (const selector of within ? main : ["#board", ...main]) {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= height, `${selector} is out of view`);
  }
}

test("every screen fits a phone of 360 pixels, with targets of 44", async () => {
  const page = await study("(;PB[Ada]RU[renju];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])", {
    ...PHONE,
    colorScheme: "dark",
  });
  assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(23, 22, 20)");
  for (const name of ["tree", "engine", "review", "edit", "prepare", "solve"]) {
    await tab(page, name);
    await fitsPhone(page, ["#steps", "#tabs"]);
    await page.evaluate("scrollTo(0, 9999)");
    await fitsPhone(page, ["#steps"]);
    await page.evaluate("scrollTo(0, 0)");
  }
  await page.tap("#drill-position");
  await sees(page, "#status", "to play and win");
  await fitsPhone(page, ["#status", "#drill-actions"]);
  for (const [opener, main] of [
    ["#new", "#new-start"],
    ["#records", "#open"],
    ["#share", "#save-png"],
    ["#settings", "#two-taps"],
  ]) {
    await page.press(opener, "Enter");
    await fitsPhone(page, [main], "dialog[open]");
    await page.keyboard.press("Escape");
  }
  await newGame(page, { opponent: "human", start: "soosorv-8", clock: "5+3" });
  await play(page, "H8 H7 H6");
  await page.tap("#choose-white");
  await play(page, "H10");
  await fitsPhone(page, ["#players", "#status", "#declare-8", "#actions"]);
});

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Goes through every kind of screen, and looks at each. */
async function tour(options, look) {
  const page = await visit(server.url, options);
  await look(page, "first visit");
  for (const opener of ["#new", "#records", "#share", "#settings"]) {
    await page.press(opener, "Enter");
    await look(page, opener);
    await page.keyboard.press("Escape");
  }
  await newGame(page, { opponent: "human", clock: "5+3" });
  await play(page, "H8 H9 I8 I9 J8 A1 K8 L8 G8");
  await look(page, "result");
  await setting(page, "review-time", "100");
  await page.press("#review-game", "Enter");
  await page.locator("#turning-point").waitFor();
  for (const name of ["review", "tree", "engine", "edit", "prepare", "solve"]) {
    await page.press(`#tabs [value=${name}]`, "Enter");
    await look(page, name);
  }
  await page.press("#tabs [value=prepare]", "Enter");
  for (const name of ["games", "repertoire", "file"]) {
    await page.press(`#parts [value=${name}]`, "Enter");
    await look(page, name);
  }
  await page.press("#tabs [value=solve]", "Enter");
  await page.press("#first", "Enter");
  await hasStones(page, 0);
  for (let step = 0; step < 8; step++) await page.keyboard.press(".");
  await hasStones(page, 8);
  await page.press("#drill-position", "Enter");
  await page.locator("#drill-reveal:enabled").waitFor();
  await look(page, "drill");
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious fault on any ${colorScheme} screen of a laptop, and none scrolls`, () =>
    tour({ colorScheme, viewport: { width: 1366, height: 650 } }, async (page, name) => {
      await page.evaluate(`window.axe || (() => { ${AXE} })(); 0`);
      const { violations } = await page.evaluate("axe.run({ preload: false })");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
        [],
        name,
      );
      assert.equal(await page.locator("html").evaluate((root) => root.scrollHeight), 650, name);
    }));
}

for (const locale of ["zh", "ja", "ru", "vi", "cs"]) {
  test(`no word sticks out of a phone or a button in ${locale}`, () =>
    tour({ ...PHONE, locale }, async (page, name) => {
      const clipped = await page
        .locator("button:visible:not(.lines *), dialog[open], html")
        .evaluateAll((all) =>
          all.filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.id || it.textContent.slice(0, 30)),
        );
      assert.deepEqual(clipped, [], name);
    }));
}

test("a fine board needs a second tap", async () => {
  const page = await visit(`${server.url}#size=26&moves=`, PHONE);
  const spot = await place(page, "Z26");
  await page.touchscreen.tap(...spot);
  await sees(page, "#message", "Tap Z26 again");
  await page.touchscreen.tap(...spot);
  await hasStones(page, 1);
});

test("buttons stay where they are, and a double click hits nothing that its first half brought", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", start: "swap2" });
  const fixed = () => controls(page, ":is(header, #actions, #steps)");
  const before = await fixed();
  await play(page, "H8 I8 J8");
  assert.deepEqual(await fixed(), before);
  await page.click("#choose-white");
  await menu(page, "resign");
  await page.locator("#rematch").waitFor();
  assert.deepEqual(await fixed(), before);

  // The dialog's Start button lies over the board. The two clicks are made in the page, so that no load delays the second.
  await page.click("#new");
  await page.selectOption("#start", "empty");
  const url = page.url();
  await page.evaluate(`{
    const { x, y } = document.querySelector("#new-start").getBoundingClientRect();
    const clicks = [1, 2].map((detail) => new MouseEvent("click", { detail, clientX: x + 9, clientY: y + 9, bubbles: true, cancelable: true }));
    document.querySelector("#board").addEventListener("click", () => (window.wasHit = true));
    for (const click of clicks) (window.target = document.elementFromPoint(x + 9, y + 9)).dispatchEvent(click);
  }`);
  await page.waitForURL((now) => now.href !== url);
  assert.deepEqual(await page.evaluate("[target.id, window.wasHit]"), ["board", undefined]);
});

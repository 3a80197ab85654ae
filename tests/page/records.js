// Files and pasted text.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  MARKUP,
  click,
  download,
  hasStones,
  menu,
  newGame,
  openFile,
  play,
  sees,
  share,
  startServer,
  stones,
  study,
  visit,
} from "./harness.js";

test("a file opens with all its games, variations and set-up stones, and its list can be searched", async () => {
  const page = await study(
    `(;PB[Ada]PW[Bo];B[hh])(;PB[${MARKUP}]EV[Cup]AB[aa][bb][cc]PL[W](;W[dd];B[])(;W[ee]C[aside]))`,
  );
  await sees(page, "#game-count", "2 games");
  await page.fill("#search", "cup IMG");
  await sees(page, "#game-count", "1 game");
  await page.click("#game-list button");
  await hasStones(page, 3);
  await sees(page, "#games", "Game 2 of 2");
  await page.click("#tree [data-name=E5]");
  await hasStones(page, 4);
  assert.equal(await page.inputValue("#comment"), "aside");
  assert.equal(await page.locator("#tree [data-name=pass], img").count(), 1);
  assert.match(String(await download(page, "sgf")), /Ada.*AB\[aa\]\[bb\]\[cc\].*W\[dd\].*aside/s);

  const library = await download(page, "lib");
  await sees(page, "#message", "Left out");
  await openFile(page, library);
  await page.locator("#tree [data-name=H8]").waitFor();
  assert.equal(await page.locator("#tree [data-name=E5]").count(), 1);
});

test("a far branch is drawn when it is scrolled into view", async () => {
  const page = await study(`(;${[..."abcdefghijklmno"].flatMap((x) => [`(;B[${x}a])`, `(;B[${x}b])`]).join("")})`);
  await page.locator("#tree [data-name=A1]").waitFor();
  assert.equal(await page.locator("#tree [data-name=O2]").count(), 0);
  await page.locator("#tree").evaluate((box) => box.scrollTo(0, 9999));
  await page.click("#tree [data-name=O2]");
  await page.locator("#stones [data-point=O2]").waitFor();
});

test("a file past the limit is refused with the real limit", async () => {
  const page = await visit();
  await page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(33 << 20)], "huge.lib"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }`);
  await sees(page, "#message", "huge.lib has 33 MiB, and a file can have at most 32 MiB.");
  await openFile(page, `(;C[${"long ".repeat(400_000)}];B[hh])`);
  await hasStones(page, 1);
});

test("pasting asks for what the text does not say, and the board goes on counting the rows as it did", async () => {
  const page = await visit();
  await page.click("#records");
  await page.press("#start-pasting", "Enter");
  await page.fill("#paste", "(;RU[renju];B[hh];W[ab])");
  await sees(page, "#preview-text", /^2 stones\.$/);
  assert.ok((await page.isDisabled("#paste-rule")) && (await page.isDisabled("#paste-rows")));
  await page.fill("#paste", "h8 a1 c2");
  await sees(page, "#preview-text", "3 stones. Check the choices below");
  await page.selectOption("#paste-rule", "standard");
  await page.selectOption("#paste-rows", "bottom");
  await page.locator("#preview [data-point=A15]").waitFor();
  await page.click("#load");
  await sees(page, "#rules", "Standard");
  assert.deepEqual(await stones(page), ["H8", "A1", "C2"]);
  await page.reload();
  await hasStones(page, 3);
  assert.deepEqual(await stones(page), ["H8", "A1", "C2"]);
  await click(page, "C2");
  await sees(page, "#message", "C2 is occupied");
});

test("both games of a rematch are in Records and in the download, until they are deleted", async () => {
  const page = await visit();
  await newGame(page, { opponent: "human", rule: "caro" });
  await play(page, "H8");
  await menu(page, "resign");
  await page.click("#rematch");
  await hasStones(page, 0);
  await play(page, "C3 D4");
  assert.match(String(await download(page, "sgf")), /B\[cc\].*RE\[B\+R\].*B\[hh\]/s);
  await page.press("#records", "Enter");
  await page.click("#recent > button:has-text('caro, 1 stone · Black wins')");
  await page.locator("[data-mode=study] #stones [data-point=H8]").waitFor();
  await page.press("#records", "Enter");
  const row = page.locator("#recent > div", { hasText: "Black – White · caro, 2 stones" });
  await row.locator(".delete").press("Enter");
  await page.press("#confirm-yes", "Enter");
  await row.waitFor({ state: "detached" });
});

test("a file opens again in another encoding, and a set-up position has a link", async () => {
  const page = await study(Buffer.from("(;CA[windows-1251]C[\xca\xa4]AB[hh][ii]AW[aa]PL[B])", "latin1"));
  assert.equal(await page.inputValue("#comment"), "К¤");
  const link = await share(page);
  await page.press("#records", "Enter");
  await page.selectOption("#encoding", "gbk");
  await page.waitForFunction(() => globalThis.document.querySelector("#comment").value === "胜");
  const other = await visit(link);
  await other.click("#drill-end");
  await hasStones(other, 3);
  assert.match(String(await download(other, "sgf")), /AB\[hh\]\[ii\]AW\[aa\]PL\[B\]/);
});

test("the owner's link opens the book for writing, and leaves the address", async (t) => {
  const server = await startServer("0", ["--allow-host", "games.test", "--book", "owned.book"]);
  t.after(server.stop);
  const visitor = await study("h8 i9", {}, server.url);
  await visitor.locator("#book").waitFor();
  assert.ok(await visitor.isHidden("#add-to-book"));
  const owner = await study("h8 i9", {}, server.ownerLink);
  await owner.reload();
  await owner.click("#add-to-book");
  await sees(owner, "#message", "The study is in the book");
  assert.doesNotMatch(owner.url(), /owner/);
});

const data = process.env.FIVEFOLD_DATA;

test(
  "a library of 147,000 moves opens, and only a little of it is drawn",
  { skip: !data && "no FIVEFOLD_DATA" },
  async () => {
    const page = await study(await readFile(`${data}/libraries/opening-D13-1.lib`));
    for (let count = 1; count <= 6; count++) {
      await page.keyboard.press(".");
      await hasStones(page, count);
    }
    assert.ok((await page.locator("#marks .label").count()) > 0);
    // Every node but the root has an edge, in view or not.
    const nodes = 1 + (await page.locator("#tree path").count());
    assert.ok(nodes > 6 && nodes < 400, `${nodes} nodes`);
  },
);

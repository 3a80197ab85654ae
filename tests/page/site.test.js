// The page without a server, from a plain file host. SITE names the folder that scripts/site wrote.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import {
  PROGRAM,
  click,
  download,
  hasStones,
  newGame,
  openFile,
  play,
  sees,
  setting,
  stones,
  study,
  tab,
  visit,
} from "./harness.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SITE = process.env.SITE ?? inProject("dist/site");
const FILES = readdirSync(SITE, { recursive: true }).filter((name) => statSync(join(SITE, name)).isFile());
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the files from a subfolder, with no header but their type. */
async function host(t) {
  const fetched = [];
  const files = createServer(({ url }, response) => {
    const name = url.replace("/some/folder/", "") || "index.html";
    fetched.push(name);
    if (!FILES.includes(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(SITE, name)));
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  const stop = () => files.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${files.address().port}/some/folder/`, stop, fetched };
}

test("the download is at most 1.5 MB more than the compressed network", () => {
  const packed = (path) => gzipSync(readFileSync(path)).length;
  const total = FILES.reduce((sum, name) => sum + packed(join(SITE, name)), 0);
  assert.ok(total <= packed(inProject("src/engine/nnue/built-in.net")) + 1_500_000, `${total} bytes`);
});

test("the app is installable, a game goes on offline in the one language that it has fetched, and friends need the server", async (t) => {
  const { url, stop, fetched } = await host(t);
  const page = await visit(url);
  await newGame(page, { start: "pro", colour: "white" });
  await hasStones(page, 1);
  await click(page, "A1");
  await hasStones(page, 3);
  await sees(page, "#chance", "Black");
  const game = await stones(page);
  await page.evaluate(async () => {
    while (!(await globalThis.caches.match("locales/en.ftl"))) await new Promise((done) => setTimeout(done, 50));
  });
  assert.deepEqual([...new Set(fetched.filter((name) => name.endsWith(".ftl")))], ["locales/en.ftl"]);
  const tools = await page.context().newCDPSession(page);
  const manifest = await tools.send("Page.getAppManifest");
  assert.deepEqual([manifest.errors, JSON.parse(manifest.data).display], [[], "standalone"]);
  for (const { src } of JSON.parse(manifest.data).icons) assert.ok(fetched.includes(src), src);
  stop();
  await page.evaluate(`localStorage["fivefold-1-language"] = "ja"`);
  await page.reload();
  await hasStones(page, 3);
  assert.deepEqual(await stones(page), game);
  await click(page, "A15");
  await hasStones(page, 5);
  await page.click("#new");
  await page.selectOption("#opponent", "friend");
  await sees(page, "#new-fault", "need the server");
});

test("a study is edited during an endless search, reviewed, proved, downloaded and copied to a second tab", async (t) => {
  const { url } = await host(t);
  const page = await study("h8 h9 i8 i9 j8 a1 k8 l8 g8", {}, url);
  await page.click("#tree [data-name=H9]");
  await setting(page, "search-time", "0");
  await setting(page, "show-details", true);
  await page.check("#engine-on");
  await page.locator("#lines li").nth(2).waitFor();
  await page.fill("#comment", "kept");
  await page.locator("#tree .note").waitFor();
  await page.click("#stop");
  await sees(page, "#search-status", /nodes$/);
  await page.uncheck("#engine-on");

  await tab(page, "review");
  await page.selectOption("#review-time", "100");
  await page.click("#review");
  await page.click("#moves .blunder:has-text('A1')");
  await tab(page, "solve");
  await page.click("#prove");
  await sees(page, "#proof", "Black has a forced win");
  await play(page, "O15");
  assert.match((await download(page, "lib")).toString("latin1"), /RenLib.*kept/s);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await sees(second, "#message", "another tab");
  await second.locator("#tree .current[data-name=O15]").waitFor();
  assert.notEqual(second.url(), page.url());
});

/** A comment at the root, as the browser's storage has it. */
async function commentAfterReload(page) {
  await page.evaluate("localStorage.removeItem('fivefold-1-drafts')");
  await page.reload();
  await page.locator("[data-mode=study]").waitFor();
  return page.inputValue("#comment");
}

test("a comment in a large study is stored as an edit, and outlives a tab that closes at once", async (t) => {
  const branches = (colour, rows, below) =>
    [...rows].flatMap((y) => [..."abcdefghijklmno"].map((x) => `(;${colour}[${x}${y}]${below})`)).join("");
  const page = await study(
    `(;${branches("B", "abcd", branches("W", "efgh", branches("B", "ijkl", "")))})`,
    {},
    (await host(t)).url,
  );
  await page.locator("#comment").pressSequentially("one two three", { delay: 120 });
  await page.locator("#tree .note").waitFor();
  await page.waitForFunction("localStorage['fivefold-1-drafts'] === '{}'");
  const journal = await page.evaluate(
    async () => (await (await import("./storage.js")).load(globalThis.location.hash.slice(6))).stored.edits,
  );
  assert.ok(journal.includes("one two three") && journal.length < 1000, journal);
  assert.equal(await commentAfterReload(page), "one two three");

  const [context, address] = [page.context(), page.url()];
  await page.fill("#comment", "last words");
  await page.close();
  const next = await context.newPage();
  await next.goto(address);
  await next.waitForFunction("localStorage['fivefold-1-drafts'] === '{}'");
  assert.equal(await commentAfterReload(next), "last words");
});

test("while the storage is full a warning stays and leaving asks, and then the words are stored", async (t) => {
  const { url } = await host(t);
  const { origin } = new URL(url);
  let tools;
  // Chromium remembers the free space from the first write on, so the quota comes before that.
  const page = await visit(url, { serviceWorkers: "block" }, async (page) => {
    tools = await page.context().newCDPSession(page);
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
  });
  await openFile(page, "h8 i9");
  await page.locator("[data-mode=study]").waitFor();
  assert.ok(await page.isHidden("#storage-fault"));
  await page.evaluate(async () => {
    const opening = Object.assign(globalThis.indexedDB.open("filler"), {
      onupgradeneeded: () => opening.result.createObjectStore("all", { autoIncrement: true }),
    });
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    for (let hasRoom = true; hasRoom;) {
      const transaction = opening.result.transaction("all", "readwrite");
      transaction.objectStore("all").put(crypto.getRandomValues(new Uint8Array(10_000)));
      hasRoom = await new Promise((answer) =>
        Object.assign(transaction, { oncomplete: () => answer(true), onabort: () => answer(false) }),
      );
    }
  });
  const words = randomBytes(30_000).toString("hex");
  await page.fill("#comment", words);
  await sees(page, "#storage-fault", "storage is full");
  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await question).dismiss();
  await page.press("#new", "Enter");
  await page.press("#new-start", "Enter");
  await page.locator("#leave-lost").waitFor();
  await page.press("#leave-cancel", "Enter");
  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await page.locator("#storage-fault").waitFor({ state: "hidden" });
  assert.equal(await commentAfterReload(page), words);
});

test("what the last release stored opens, nothing is pruned, and at the quota a new game is refused", async (t) => {
  const { url } = await host(t);
  const old = (ending) =>
    readFileSync(inProject(`tests/release/af48a56/server/7d9acce7cd261fdc7b84d3fc851c320b.${ending}`), "utf8");
  // Its hashes would not survive JSON.parse.
  const head = old("json").slice(old("json").indexOf('"room":') + 7, -1);
  const page = await visit(`${url}#game=0`, {}, async (page) => {
    await page.addInitScript("navigator.storage.persist = async () => (window.hasAskedToPersist = true)");
    await page.goto(`${url}icon.svg`);
    await page.evaluate(
      async ([head, sgf]) => {
        const request = globalThis.indexedDB.open("fivefold", 1);
        request.onupgradeneeded = () => {
          const [heads, games] = ["heads", "games"].map((name) => request.result.createObjectStore(name));
          for (let time = 0; time < 2000; time++) {
            heads.put({ version: 1, head, unsaved: false, time }, String(time));
            games.put(new TextEncoder().encode(sgf), String(time));
          }
        };
        await new Promise((done) => (request.onsuccess = done));
        request.result.close();
      },
      [head, old("sgf")],
    );
  });
  await sees(page, "#status", /You (win|lose)|White wins/);
  await page.press("#new", "Enter");
  await page.press("#new-start", "Enter");
  await sees(page, "#message", "quota of 2000");
  await page.press("#records", "Enter");
  await page.locator("#recent > div").nth(1999).locator(".delete").press("Enter");
  await page.press("#confirm-yes", "Enter");
  await page.locator("#recent > div").nth(1999).waitFor({ state: "detached" });
  await page.keyboard.press("Escape");
  await newGame(page, { opponent: "human" });
  await play(page, "H8");
  assert.ok(await page.evaluate("window.hasAskedToPersist"));
});

test("with a node limit the module answers 100 positions as the batch mode does, and can be interrupted", async (t) => {
  const openings = readFileSync(inProject("src/tools/arena/openings/v1/freestyle15.txt"), "utf8")
    .split("\n")
    .filter((line) => /^[^#\s]/.test(line));
  const rules = ["freestyle", "standard", "renju", "caro", "caro-overline"];
  const requests = openings
    .slice(0, 20)
    .flatMap((moves) => rules.map((rule) => ({ moves, rule, nodes: 2000, lines: 2 })));
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const native = String(execFileSync(PROGRAM, ["analyze", "--batch"], { input }))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).lines);
  assert.equal(native.filter(Boolean).length, 100);

  const page = await visit((await host(t)).url);
  const [answers, failures] = await page.evaluate(async (requests) => {
    const engine = (await import("./fivefold.js")).createEngine();
    const failed = [
      engine.analyze("h8i9", { time_ms: 600_000, signal: AbortSignal.timeout(200) }),
      engine.solve("h8h8"),
    ];
    const failures = await Promise.all(failed.map((answer) => answer.catch(String)));
    return [await Promise.all(requests.map(({ moves, ...options }) => engine.analyze(moves, options))), failures];
  }, requests);
  assert.match(failures.join(), /TimeoutError.*occupied/);
  assert.deepEqual(
    answers.map(({ lines }) => lines),
    native,
  );
});

// The page without a server, from a plain file host. SITE names the folder that scripts/site wrote.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { PROGRAM, click, download, hasStones, newGame, play, sees, stones, study, tab, visit } from "./harness.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SITE = process.env.SITE ?? inProject("dist/site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the files from a subfolder, with no header but their type. */
async function host(t) {
  const files = createServer(({ url }, response) => {
    const name = url.replace("/some/folder/", "") || "index.html";
    if (!readdirSync(SITE).includes(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(SITE, name)));
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  const stop = () => files.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${files.address().port}/some/folder/`, stop };
}

test("the download is at most 1.5 MB more than the compressed network", () => {
  const packed = (path) => gzipSync(readFileSync(path)).length;
  const total = readdirSync(SITE).reduce((sum, name) => sum + packed(join(SITE, name)), 0);
  assert.ok(total <= packed(inProject("src/engine/nnue/built-in.net")) + 1_500_000, `${total} bytes`);
});

test("a game against the engine goes on offline after a reload, and friends need the server", async (t) => {
  const { url, stop } = await host(t);
  const page = await visit(url);
  await newGame(page, { start: "pro", colour: "white" });
  await hasStones(page, 1);
  await click(page, "A1");
  await hasStones(page, 3);
  await sees(page, "#chance", "Black");
  const game = await stones(page);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  stop();
  await page.reload();
  await hasStones(page, 3);
  assert.deepEqual(await stones(page), game);
  await click(page, "A15");
  await hasStones(page, 5);
  await page.click("#new");
  await page.selectOption("#opponent", "friend");
  await sees(page, "#needs-server", "need the server");
});

test("a study is edited during an endless search, reviewed, proved, downloaded and copied to a second tab", async (t) => {
  const { url } = await host(t);
  const page = await study("h8 h9 i8 i9 j8 a1 k8 l8 g8", {}, url);
  await page.click("#tree [data-name=H9]");
  await page.selectOption("#search-time", "0");
  await page.check("#engine-on");
  await page.locator("#lines li").nth(2).waitFor();
  await page.fill("#comment", "kept");
  await page.locator("#tree .note").waitFor();
  await page.click("#stop");
  await sees(page, "#effort", /nodes$/);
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

test("with a node limit the module answers 100 positions as the batch mode does, and can be interrupted", async (t) => {
  const openings = readFileSync(inProject("src/tools/arena/openings/v1/freestyle15.txt"), "utf8").split("\n").filter((line) => /^[^#\s]/.test(line));
  const rules = ["freestyle", "standard", "renju", "caro", "caro-overline"];
  const requests = openings.slice(0, 20).flatMap((moves) => rules.map((rule) => ({ moves, rule, nodes: 2000, lines: 2 })));
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const native = String(execFileSync(PROGRAM, ["analyze", "--batch"], { input })).trim().split("\n").map((line) => JSON.parse(line).lines);
  assert.equal(native.filter(Boolean).length, 100);

  const page = await visit((await host(t)).url);
  const [answers, failures] = await page.evaluate(async (requests) => {
    const engine = (await import("./fivefold.js")).createEngine();
    const failed = [engine.analyze("h8i9", { time_ms: 600_000, signal: AbortSignal.timeout(200) }), engine.solve("h8h8")];
    const failures = await Promise.all(failed.map((answer) => answer.catch(String)));
    return [await Promise.all(requests.map(({ moves, ...options }) => engine.analyze(moves, options))), failures];
  }, requests);
  assert.match(failures.join(), /TimeoutError.*occupied/);
  assert.deepEqual(answers.map(({ lines }) => lines), native);
});

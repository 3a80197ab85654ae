// Starts the real server and a headless Chromium, and handles the page as a player does.

/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PROGRAM = process.env.FIVEFOLD ?? fileURLToPath(new URL("../../target/debug/fivefold", import.meta.url));

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const MARKUP = "<img src=x onerror=alert(1)>";

const games = mkdtempSync(join(tmpdir(), "fivefold-"));
/** Script errors, and anything that the page's security policy had to stop. @type {string[]} */
const faults = [];
export let server, browser;

before(async () => ([server, browser] = await Promise.all([startServer(), startBrowser()])));
after(async () => {
  await Promise.all([server.stop(), browser.close()]);
  rmSync(games, { recursive: true, force: true });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

export async function startServer(port = "0", flags = [], variables = {}) {
  const env = { ...process.env, ...variables, FIVEFOLD_GAMES: games };
  const child = spawn(PROGRAM, ["serve", "--port", port, ...flags], {
    env,
    cwd: games,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(child.stdout, "data");
  const [url, ownerLink] = String(greeting).match(/http\S+/g);
  return { url, ownerLink, port: new URL(url).port, child, stop: () => child.kill() && once(child, "exit") };
}

/** The first of these programs that is installed. @param {string[]} names */
export function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`put ${names.join(" or ")} on PATH`);
  return found;
}

function startBrowser() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a profile of its own, as a second browser would be. Its engine is off, to spare the machine.
 * @param {string} url @param {BrowserContextOptions} [options] @param {(page: Page) => unknown} [prepare] */
export async function visit(url = server.url, options, prepare) {
  const localStorage = [{ name: "fivefold-1-engine-on", value: "false" }];
  const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, storageState, ...options });
  context.setDefaultTimeout(40_000);
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (entry) => entry.text().includes("Security Policy") && faults.push(entry.text()));
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  await page.locator("#grid text").first().waitFor();
  return page;
}

/** Where a point such as H8 lies in the window, going by the coordinates that the board shows.
 * @param {Page} page @param {string} point @returns {Promise<[number, number]>} */
export function place(page, point) {
  return page.locator("html").evaluate((root, point) => {
    const labels = [...root.querySelectorAll("#grid text")];
    const box = (text) => labels.find((label) => label.textContent === text).getBoundingClientRect();
    const [column, row] = [box(point[0]), box(point.slice(1))];
    return [column.x + column.width / 2, row.y + row.height / 2];
  }, point);
}

/** @param {Page} page @param {string} point */
export const click = async (page, point) => page.mouse.click(...(await place(page, point)));

/** @param {Page} page @returns {Promise<string[]>} */
export const stones = (page) =>
  page.locator("#stones .stone").evaluateAll((all) => all.map((stone) => stone.dataset.point));

/** @param {Page} page @param {number} count */
export const hasStones = (page, count) =>
  page
    .locator("#stones")
    .filter({ has: page.locator(`xpath=self::*[count(*)=${count}]`) })
    .waitFor({ state: "attached" });

/** @param {Page} page @param {string} selector @param {string | RegExp} text */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Clicks each point, and waits for its stone. @param {Page} page @param {string} moves */
export async function play(page, moves) {
  for (const point of moves.split(" ")) {
    await click(page, point);
    await page.locator(`#stones [data-point=${point}]`).waitFor();
  }
}

/** @param {Page} page @param {Record<string, string>} choices */
export async function newGame(page, choices) {
  const before = page.url();
  await page.press("#new", "Enter");
  for (const [id, value] of Object.entries(choices)) {
    await (["minutes", "increment", "strength"].includes(id)
      ? page.fill(`#${id}`, value)
      : page.selectOption(`#${id}`, value));
  }
  // The address changes before the new game is drawn, so the old game must not pass for it.
  await page.locator("body").evaluate((body) => {
    globalThis.navigation.addEventListener("currententrychange", () => delete body.dataset.mode, { once: true });
  });
  await page.press("#new-start", "Enter");
  await page.waitForURL((url) => url.href !== before);
  await page.locator("[data-mode=game]").waitFor();
}

/** @param {Page} page @param {string | Buffer} content */
export const openFile = (page, content) =>
  page.setInputFiles("#file", { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(content) });

/** A page that studies this record. @param {string} record @param {BrowserContextOptions} [options] */
export async function study(record, options, url = server.url) {
  const page = await visit(url, options);
  await openFile(page, record);
  await page.locator("[data-mode=study]").waitFor();
  return page;
}

/** @param {Page} page @param {string} name */
export const tab = (page, name) => page.click(`#tabs [value=${name}]`);

/** @param {Page} page @param {string} format */
export async function download(page, format) {
  await page.press("#share", "Enter");
  const [file] = await Promise.all([page.waitForEvent("download"), page.press(`#save-${format}`, "Enter")]);
  return readFile(await file.path());
}

/** The link to the position on the board. @param {Page} page */
export async function share(page) {
  await page.press("#share", "Enter");
  const link = await page.inputValue("#position-link");
  await page.keyboard.press("Escape");
  return link;
}

/** Presses a button of a game's menu. @param {Page} page @param {string} id */
export async function menu(page, id) {
  await page.press("#more", "Enter");
  await page.locator(`#${id}:enabled`).press("Enter");
}

/** Changes a setting, wherever it is tucked away. @param {Page} page @param {string} id @param {string | boolean} value */
export const setting = (page, id, value) =>
  page.locator(`#${id}`).evaluate((control, value) => {
    control[typeof value === "boolean" ? "checked" : "value"] = value;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }, value);

/** A connection that can die without closing. */
export function faultyLine() {
  let [sockets, dead] = [0, 0];
  /** @param {Page} page */
  const attach = (page) =>
    page.routeWebSocket("**/ws", (route) => {
      const [number, upstream] = [++sockets, route.connectToServer()];
      route.onMessage((message) => number > dead && upstream.send(message));
      upstream.onMessage((message) => number > dead && route.send(message));
    });
  return { attach, cut: () => (dead = Infinity), mend: () => (dead = sockets) };
}

/** A host with Black and a guest with White. @param {BrowserContextOptions} [options] The guest's. */
export async function friends(url = server.url, options, prepare) {
  const host = await visit(url);
  await newGame(host, { opponent: "friend" });
  return [host, await visit(host.url(), options, prepare)];
}

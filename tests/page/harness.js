// Starts the real server and a headless Chromium, and handles the page as a player does.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.FIVEFOLD ?? fileURLToPath(new URL("../../target/debug/fivefold", import.meta.url));

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function startServer(port = "0") {
  const child = spawn(PROGRAM, ["serve", "--port", port], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface({ input: child.stdout }), "line");
  const stop = () => child.kill() && once(child, "exit");
  return { url: line.slice(line.indexOf("http")), stop };
}

export function startBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a profile of its own, as a second browser would be.
 * @param {Browser} browser @param {BrowserContextOptions} options */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(30_000);
  return context.newPage();
}

/** Where a point such as H8 lies in the window, going by the coordinates that the board shows.
 * @param {Page} page @param {string} point @returns {Promise<[number, number]>} */
export function place(page, point) {
  return page.locator("#grid text").evaluateAll((labels, point) => {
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
  page.locator("#stones").filter({ has: page.locator(`xpath=self::*[count(*)=${count}]`) }).waitFor({ state: "attached" });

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
  await page.click("#new");
  for (const [id, value] of Object.entries(choices)) await page.selectOption(`#${id}`, value);
  await page.click("#new-start");
  await page.waitForURL((url) => url.href !== before);
}

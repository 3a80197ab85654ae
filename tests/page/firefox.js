// Playing and studying in Firefox, over WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { onPath, server } from "./harness.js";

test("a game is played, hinted at, commented on, analysed and reviewed in Firefox", async (t) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => firefox.close());
  const [page, errors] = [await firefox.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error));
  await page.setViewport({ width: 1366, height: 650 });
  const sees = (selector, text) =>
    page.waitForFunction(
      (selector, text) => globalThis.document.querySelector(selector)?.textContent.includes(text),
      {},
      selector,
      text,
    );
  const press = (selector) => page.locator(selector).click();

  await page.goto(server.url);
  await sees("#status", "Your move");
  await press("#board");
  await page.waitForSelector("#stones .white");
  await press("#hint");
  await page.waitForSelector("#marks .hint");
  await press("#study");
  await page.waitForSelector("#marks .candidate");
  await page.type("#comment", "kept");
  await page.waitForSelector("#tree .note");
  await press("#tabs [value=review]");
  await press("#review");
  await sees("#turning-point", "turned");
  await page.reload();
  await sees("#turning-point", "turned");
  assert.equal(await page.$eval("#comment", (field) => field.value), "kept");
  assert.deepEqual(errors, []);
});

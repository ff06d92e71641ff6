// Playwright takes the crash of any frame for that of the page, so this test uses Puppeteer.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { installed } from "./browsers";

test("the page outlives JavaScript that fills the memory", async ({ baseURL }, info) => {
  const browser = await puppeteer.launch({
    executablePath: installed(process.env.CHROMIUM ?? "chromium"),
    // Puppeteer's own flags would keep the frame in the page's process.
    ignoreDefaultArgs: true,
    // With a small heap, even a slow computer fills it within the time limit.
    args: [
      "--disable-background-networking",
      "--headless",
      "--no-sandbox",
      `--user-data-dir=${info.outputPath()}`,
      "--js-flags=--max-old-space-size=100",
      "about:blank",
    ],
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${baseURL}#/bishop/test`);
    const verdictOf = async (source, verdict) => {
      await page.evaluate((source) => {
        localStorage.setItem("puzzlewise/1/language", "javascript");
        localStorage.setItem("puzzlewise/1/code/bishop/javascript", source);
      }, source);
      await page.reload();
      // The button moves when the editor has loaded, and a click may then miss it.
      await page.waitForSelector(".cm-content");
      await page.locator("button.large.primary").click();
      const result = await page.waitForSelector(".verdict", { timeout: 120_000 });
      expect(await result.evaluate((it) => it.dataset.verdict)).toMatch(verdict);
    };
    const hoard = "prompt(); for (const a = []; ; ) a.push(new Array(1e6).fill(0.5));";
    await verdictOf(hoard, /^(time|memory)-limit$/);
    await verdictOf("prompt(); print(0);", /^wrong-answer$/);
  } finally {
    await browser.close();
  }
});

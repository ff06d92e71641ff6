import { execFileSync } from "node:child_process";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test fails on an uncaught error, or on a request that leaves the site's folder. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults = [];
    page.on(
      "pageerror",
      (error) => /solution\.js|SyntaxError/.test(`${error.stack}`) || faults.push(error.message),
    );
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(baseURL) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

const BINARY = process.env.PUZZLEWISE ?? "../target/debug/puzzlewise";

export function command(words, input = "") {
  return execFileSync(BINARY, words, { input, encoding: "utf8", stdio: "pipe" });
}

export const IDS = JSON.parse(command(["list", "--json"])).map(({ id }) => id);

export const answer = (page) => page.locator(".answer output");
export const input = (page) => page.getByRole("textbox", { name: "Input", exact: true });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}\\b`) });

/** Waits until the result is that of the current input. */
export async function settled(page) {
  await expect(page.locator(".result")).toHaveAttribute("aria-busy", "false");
}

/** Opens a solver, with nothing left of the one before. */
export async function open(page, address) {
  await page.goto("#/none");
  await page.getByText("There is no such page").waitFor();
  await page.goto(address);
  await settled(page);
}

export async function setCode(page, source, name = "Your code") {
  await page.getByRole("textbox", { name }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

/** Opens a puzzle's tester with this code in it. */
export async function openTester(page, puzzle, language, source) {
  await page.goto(`#/${puzzle}/test`);
  await button(page, language).click();
  await setCode(page, source);
}

/** Opens the tester for a problem of one's own, with both programs in one language. */
export async function openOwn(page, shape, reference, solution, language = "Python") {
  await page.goto("#/problem");
  await page.getByRole("textbox", { name: "Shape" }).fill(shape);
  await button(page, language).first().click();
  await button(page, language).last().click();
  await setCode(page, reference, "3. A reference");
  await setCode(page, solution, "2. Your solution");
}

/** Runs a test, and returns its verdict or its error. */
export async function verdict(page) {
  await button(page, "Find my mistake").click();
  const result = page.locator(".verdict, .status > .notice");
  await result.waitFor();
  return (await result.getAttribute("data-verdict")) ?? (await result.innerText());
}

export const shown = (page, title) => page.locator(`.verdict pre[title="${title}"]`);

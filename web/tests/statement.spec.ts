import { readFileSync } from "node:fs";
import { button, expect, openOwn, setCode, shown, test, verdict } from "./page";

const example = (name) => readFileSync(`../examples/colours/${name}`, "utf8");
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("a statement, a solution and one button give a counterexample", async ({ page }) => {
  await page.goto("#/problem");
  await field(page, "Statement").fill(example("statement.txt"));
  await setCode(page, example("wrong.py"), "2. Your solution");
  expect(await verdict(page)).toBe("wrong-answer");
  await expect(shown(page, "This case gets another answer alone")).toHaveText(/^1\n/);
  await expect(field(page, "Shape")).toHaveValue(/sum n <= 2\*10\^5/);

  await setCode(page, example("wrong.py").replace("seen.update", "seen = set"), "2. Your solution");
  expect(await verdict(page)).toBe("unchecked");
  await expect(page.locator(".verdict")).toContainText("right on 1 sample");
});

test("pasted HTML keeps its powers, and all of a statement stays text", async ({
  page,
  context,
}) => {
  const rule = "<img src=x onerror=alert(1)> is lucky.";
  const html = `<p>Input: n = 4</p><p>Output: 2</p><p>Constraints:</p>
    <ul><li>1 &lt;= n &lt;= 3<sup>5</sup></li><li>${rule.replace("<", "&lt;")}</li></ul>`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/problem");
  await page.evaluate((html) => {
    const blob = (text, type) => new Blob([text], { type });
    const parts = { "text/html": blob(html, "text/html"), "text/plain": blob("35", "text/plain") };
    return navigator.clipboard.write([new ClipboardItem(parts)]);
  }, html);
  await field(page, "Statement").press("ControlOrMeta+v");
  await expect(field(page, "Shape")).toHaveValue(`# not read: ${rule}\nn: 1..3^5\n`);

  await setCode(page, "def half(n):\n    return [n // 2][n % 2]", "2. Your solution");
  expect(await verdict(page)).toBe("inconclusive");
  await expect(page.locator(".verdict")).toContainText(rule);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a statement never replaces a shape that the user wrote, unless asked", async ({ page }) => {
  await page.goto("#/problem");
  await field(page, "Shape").fill("mine: 1..9");
  await field(page, "Statement").fill("Buy milk.");
  await expect(page.getByRole("alert")).toContainText("no statement");
  await field(page, "Statement").fill(example("statement.txt"));
  await page.reload();
  await expect(field(page, "Shape")).toHaveValue("mine: 1..9");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Use the statement's shape").click();
  await expect(field(page, "Shape")).toHaveValue(/^t: 1\.\.10\^4/);

  const saved = page.waitForEvent("download");
  await button(page, "Save as a file").click();
  await page.locator("input[type=file]").setInputFiles(await (await saved).path());
  await expect(page.getByRole("combobox", { name: "Problem" }).locator("option")).toHaveCount(2);
  await expect(field(page, "Statement")).toHaveValue(example("statement.txt"));
});

test("a class with several operations is tested in TypeScript", async ({ page }) => {
  const shape = `repeat 1..9 {\n either { "put", coin: 1..9 } or { "total" }\n}`;
  const bank = (put) => `class Bank {
    constructor(private sum: number = 0) {}
    put(coin: number): void { ${put}; }
    total(): number { return this.sum; }
  }`;
  await openOwn(page, shape, bank("this.sum += coin"), bank("this.sum = coin"), "TypeScript");
  expect(await verdict(page)).toBe("wrong-answer");
  await expect(shown(page, "Your function was called as")).toContainText("put(1)\nput(1)\ntotal()");
});

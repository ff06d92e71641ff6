import { readFile } from "node:fs/promises";
import { button, expect, openOwn, openTester, setCode, test, verdict } from "./page";

const editor = (page) => page.getByRole("textbox", { name: "Your code" });
const shape = (page) => page.getByRole("textbox", { name: "Shape" });
const problems = (page) => page.getByRole("combobox", { name: "Problem" });

async function answering(page, name, text) {
  page.once("dialog", (dialog) => dialog.accept(text));
  await button(page, name).click();
}

function openFile(page, text) {
  const file = { name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) };
  return page.locator("input[type=file]").setInputFiles(file);
}

test("code survives a reload, for each puzzle and language", async ({ page }) => {
  await openTester(page, "bishop", "Python", "# mine");
  await openTester(page, "bishop", "JavaScript", "// mine");
  await page.reload();
  const editor = page.getByRole("textbox", { name: "Your code" });
  await expect(editor).toHaveText("// mine");
  await button(page, "Python").click();
  await expect(editor).toHaveText("# mine");
  await page.goto("#/max-cuts/test");
  await expect(editor).toContainText("def solve(rows");
});

test("what format version 1 has stored opens whole", async ({ page }) => {
  await page.addInitScript(() => {
    const items = {
      language: "javascript",
      "code/bishop/javascript": "// é",
      "problem/shape": "x: 1..2",
      "problem/reference/python": "# slow",
      "problem/solution-language": "javascript",
      "problem/solution/javascript": "// fast",
    };
    for (const [key, text] of Object.entries(items))
      localStorage.setItem(`puzzlewise/1/${key}`, text);
  });
  await page.goto("#/bishop/test");
  await expect(page.locator(".cm-content")).toHaveText(["// é"]);
  await page.goto("#/problem");
  await expect(page.locator(".cm-content")).toHaveText(["// fast", "# slow"]);
  await expect(page.getByRole("textbox", { name: "Shape" })).toHaveValue("x: 1..2");
});

test("two tabs share their work, but not their choice of language", async ({ page, context }) => {
  const other = await context.newPage();
  await openTester(page, "bishop", "Python", "# A");
  await openTester(other, "bishop", "Python", "# B");
  await expect(editor(page)).toHaveText("# B");
  await button(other, "JavaScript").click();
  await setCode(other, "// B");
  await editor(page).press("End");
  await page.keyboard.type(" and A");
  await page.reload();
  await expect(editor(page)).toHaveText("# B and A");
  await expect(editor(other)).toHaveText("// B");

  await page.goto("#/problem");
  await openOwn(other, "b: 1..2", "# slow", "# fast");
  await expect(shape(page)).toHaveValue("b: 1..2");
  await expect(page.locator(".cm-content")).toHaveText(["# fast", "# slow"]);
});

test("settings survive a reload", async ({ page }) => {
  await page.goto("#/problem");
  await page.getByText("More options").click();
  await page.getByRole("textbox", { name: "Function" }).fill("f");
  await page.getByRole("combobox", { name: "Decimals" }).selectOption("0.001");
  await page.getByRole("checkbox", { name: "Ignore case" }).check();
  await page.getByRole("checkbox", { name: "Adapt" }).check();
  await page.reload();
  await expect(page.locator(".given")).toHaveText("Function, Decimals, Ignore case, Adapt");

  await page.goto("#/palindromic-time/test");
  await page.getByText("More options").click();
  await page.getByRole("textbox", { name: "Inputs" }).fill("x: 1..2");
  await page.getByText("Options", { exact: true }).click();
  await page.getByRole("checkbox", { name: "Wrap" }).check();
  await page.reload();
  await expect(page.locator(".given")).toHaveText(["Inputs, Rules", "wrap"]);
});

test("code that is pasted under the wrong language follows a switch", async ({ page }) => {
  const [first, second] = ["const a = () => 1;", "const b = () => 2;"];
  await openTester(page, "bishop", "Python", first);
  await button(page, "JavaScript").click();
  await expect(editor(page)).toHaveText(first);
  await button(page, "Python").click();
  await expect(editor(page)).toContainText("def solve");
  await setCode(page, second);
  // The question is dismissed, so both are kept.
  await button(page, "JavaScript").click();
  await expect(editor(page)).toHaveText(first);
  await button(page, "Python").click();
  await expect(editor(page)).toHaveText(second);
  await answering(page, "JavaScript");
  await expect(editor(page)).toHaveText(second);
});

test("a switch of language brings back what the other code replaced", async ({ page }) => {
  const paste = (text) =>
    editor(page).evaluate((box, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  await openTester(page, "bishop", "Python", "def mine(): pass");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await paste("const a = () => 1;");
  await paste("const b = () => 2;");
  await button(page, "JavaScript").click();
  await expect(editor(page)).toHaveText("const a = () => 1;const b = () => 2;");
  await button(page, "Python").click();
  await expect(editor(page)).toHaveText("def mine(): pass");
});

test("a deleted problem leaves no result, and no place in another tab", async ({
  page,
  context,
}) => {
  await openOwn(page, "x: 1..2", "console.log(1)", "console.log(2)", "JavaScript");
  expect(await verdict(page)).toBe("wrong-answer");
  await answering(page, "Delete");
  await expect(page.locator(".status")).toBeEmpty();

  await shape(page).fill("k: 1..2");
  await answering(page, "New", "Trees");
  const other = await context.newPage();
  await other.goto("#/problem");
  await answering(other, "Delete");
  await expect(problems(page).locator("option")).toHaveText(["My problem"]);
  await expect(shape(page)).toHaveValue("k: 1..2");
});

test("full storage is told, until there is room again", async ({ page }) => {
  await page.goto("#/problem");
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1)
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
  });
  await shape(page).fill("x: 1..2");
  await setCode(page, "# fast", "2. Your solution");
  await answering(page, "Rename", "Coins");
  await page.getByText("More options").click();
  await page.getByRole("checkbox", { name: "Adapt" }).check();
  await expect(page.getByRole("alert")).toHaveText(
    ["name", "shape", "code", "setting"].map((what) => new RegExp(`${what} is not kept`)),
  );
  await expect(page.getByText("Kept in this browser")).toHaveCount(1);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await shape(page).fill("x: 1..3");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(page.locator(".cm-content").first()).toHaveText("# fast");
});

test("problems are kept by name, saved as a file and opened again", async ({ page }) => {
  await openOwn(page, "x: 1..2", "// slow é", "// fast", "JavaScript");
  await answering(page, "Rename", "Coins");
  const download = page.waitForEvent("download");
  await button(page, "Save as a file").click();
  const saved = await readFile(await (await download).path(), "utf8");
  await answering(page, "New", "Trees");
  await shape(page).fill("t: 1..2");
  await page.reload();
  await expect(shape(page)).toHaveValue("t: 1..2");
  await problems(page).selectOption({ label: "Coins" });
  await expect(shape(page)).toHaveValue("x: 1..2");
  await answering(page, "Delete");

  for (const [text, wanted] of [
    [saved.slice(0, -20), "is damaged"],
    [saved.replace('"x: 1..2"', "7"), "is damaged"],
    [saved.replace('"version": 1', '"version": 2'), "a later version"],
    ["null", "is no problem"],
    ["print(1)", "is no problem"],
  ]) {
    await openFile(page, text);
    await expect(page.getByRole("alert")).toContainText(wanted);
  }
  await expect(problems(page).locator("option")).toHaveText(["Trees"]);
  await expect(shape(page)).toHaveValue("t: 1..2");
  await openFile(page, `\uFEFF${saved}`);
  await expect(shape(page)).toHaveValue("x: 1..2");
  await expect(page.locator(".cm-content")).toHaveText(["// fast", "// slow é"]);
  await openFile(page, saved);
  await expect(problems(page).locator("option")).toHaveText(["Trees", "Coins", "Coins 2"]);
});

test("a file of format version 1 opens whole", async ({ page }) => {
  await page.goto("#/problem");
  await openFile(
    page,
    `{"format": "puzzlewise-problem", "version": 1, "items": {"name": "Old", "shape": "x: 1..2",
      "reference-language": "python", "reference/python": "# slow", "adapt": "true", "tolerance": "0.5",
      "solution-language": "javascript", "solution/javascript": "// fast"}}`,
  );
  await expect(page.locator(".cm-content")).toHaveText(["// fast", "# slow"]);
  await expect(shape(page)).toHaveValue("x: 1..2");
  await expect(page.locator(".given")).toHaveText("Decimals, Adapt");
  await expect(page.locator(".settings select")).toHaveValue("0.5");
});

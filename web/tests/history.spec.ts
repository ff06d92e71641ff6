import { answer, button, expect, input, open, test } from "./page";

test("text outlasts a reload, Back and an example, at once after typing", async ({ page }) => {
  await open(page, "#/equal-sums");
  const type = async (text) => {
    await input(page).clear();
    await page.keyboard.type(text);
  };
  await type("1 1 2 4 8");
  await page.reload();
  await expect(input(page)).toHaveValue("1 1 2 4 8");
  // More keys than a browser lets the address change for.
  const long = "3 ".repeat(40);
  await type(long);
  await page.goBack();
  // Playwright can take a late change of the address for the end of going back.
  await expect(input(page)).not.toHaveValue(long);
  await page.goForward();
  await expect(input(page)).toHaveValue(long);
  for (const takeBack of [() => button(page, "Undo").click(), () => page.goBack()]) {
    await type("5 5");
    await button(page, "Example 2").click();
    await expect(input(page)).toHaveValue("2 -1 2");
    await takeBack();
    await expect(input(page)).toHaveValue("5 5");
  }
});

test("the filter and the step outlast a reload and Back", async ({ page }) => {
  const titles = page.locator(".cards li:not(.own) h2");
  await page.goto("#/");
  await page.getByRole("searchbox").fill("knight");
  await page.reload();
  await expect(titles).toHaveText(["Capture the pawns"]);
  await titles.click();
  await button(page, "Step by step").click();
  await button(page, "Next").click();
  await page.reload();
  await expect(page.locator(".stepper p")).toContainText("Step 2 of");
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("knight");
  await expect(titles).toHaveText(["Capture the pawns"]);
  await page.goForward();
  await expect(page.locator(".stepper p")).toContainText("Step 2 of");
});

// Users have stored these, so they are never edited.
const LINKS_OF_0_1 = [
  ["#/bishop", "c4", "52"],
  ["#/bishop?input=3+4&size=100", "3 4", "9896"],
  ["#/palindromic-time?input=23%3A32&wrap=true", "23:32", "00:00"],
  ["#/palindromic-time?input=23:40&wrap", "23:40", "00:00"],
  ["#/surface-area?input=1+2%0A3+4%0A&judge=true", "1 2\n3 4\n", "26"],
  ["#/min-cost-path?input=1+%23+1%0A1+%23+1%0A1+3+1&end=0%2C2&moves=8", "1 # 1\n1 # 1\n1 3 1", "7"],
  ["#/board-cutting?input=%5B4%5D%0A%5B2%2C+3%5D", "[4]\n[2, 3]", "14"],
];

test("links of version 0.1 open whole", async ({ page }) => {
  for (const [link, text, value] of LINKS_OF_0_1) {
    await page.goto(link);
    await expect(input(page)).toHaveValue(text);
    await expect(answer(page)).toHaveText(value);
  }
});

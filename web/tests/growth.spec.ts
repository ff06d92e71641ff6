// The browser's small stack and low speed are no verdicts.

import { expect, openOwn, openTester, setCode, test, verdict } from "./page";

async function expectSetAside(page) {
  expect(await verdict(page)).toBe("passed");
  await expect(page.locator(".verdict h2")).toContainText("not all could be checked");
}

test("JavaScript: a deep recursion is set aside, and an endless one is a crash", async ({
  page,
}) => {
  const fill = `function f(n, m) {
    const seen = new Set();
    const go = (r, c) => r < 0 || c < 0 || r >= n || c >= m || seen.has(r * m + c) ? 0
      : (seen.add(r * m + c), 1 + go(r, c + 1) + go(r, c - 1) + go(r + 1, c));
    return go(0, 0);
  }`;
  await openOwn(
    page,
    "n: 1..200, m: 1..200",
    "function f(n, m) { return n * m; }",
    fill,
    "JavaScript",
  );
  await expectSetAside(page);
  const endless = "function f(n, m) { return n > 150 ? 1 + f(n, m) : n * m; }";
  await setCode(page, endless, "2. Your solution");
  expect(await verdict(page)).toBe("crash");

  await openTester(page, "volleyball", "JavaScript", "const f = () => 1 + f();\nprompt();\nf();");
  expect(await verdict(page)).toBe("crash");
});

test("Python: a deep recursion is set aside, and an endless one is a crash", async ({ page }) => {
  const cached = (step) => `import functools, sys
sys.setrecursionlimit(10**6)
@functools.cache
def f(n): return n and 1 + f(n - ${step})
print(f(int(input())))`;
  await openOwn(page, "n: 1..5000", "print(input())", cached(1));
  await expectSetAside(page);
  await setCode(page, cached("(1 if n != 4 else 5)"), "2. Your solution");
  expect(await verdict(page)).toBe("crash");
  await expect(page.locator(".error-line")).toContainText("def f(n)");
});

test("a linear loop that is too slow for a browser is set aside", async ({ page }) => {
  const loop = "n = 0\nfor _ in range(int(input())): n += sum(range(300)) > 0\nprint(n)";
  await openOwn(page, "n: 1..10^6", "print(input())", loop);
  await expectSetAside(page);
});

const MISTAKES = {
  "greedy coin change": [
    "coins[1..12]: 1..2^31-1 distinct\namount: 0..10^4",
    `class Solution:
    def coinChange(self, coins: List[int], amount: int) -> int:
        @cache
        def fewest(left):
            if left == 0: return 0
            return min((1 + fewest(left - c) for c in coins if c <= left), default=inf)
        return -1 if fewest(amount) == inf else fewest(amount)`,
    `class Solution:
    def coinChange(self, coins: List[int], amount: int) -> int:
        count = 0
        for c in sorted(coins, reverse=True):
            count += amount // c
            amount %= c
        return -1 if amount else count`,
  ],
  "a search-tree check that looks only at children": [
    "root[1..10^4]: -2^31..2^31-1 binary",
    `class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        def fits(node, low, high):
            return not node or low < node.val < high and fits(node.left, low, node.val) and fits(node.right, node.val, high)
        return fits(root, -inf, inf)`,
    `class Solution:
    def isValidBST(self, root: Optional[TreeNode]) -> bool:
        if not root: return True
        if root.left and root.left.val >= root.val: return False
        if root.right and root.right.val <= root.val: return False
        return self.isValidBST(root.left) and self.isValidBST(root.right)`,
  ],
};

for (const [name, problem] of Object.entries(MISTAKES)) {
  test(`${name} is caught at LeetCode's full limits`, async ({ page }) => {
    await openOwn(page, ...problem);
    expect(await verdict(page)).toBe("wrong-answer");
  });
}

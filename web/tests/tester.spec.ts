import {
  answer,
  button,
  expect,
  input,
  openOwn,
  openTester,
  setCode,
  shown,
  test,
  verdict,
} from "./page";

/** Programs for `bishop`, whose 64 inputs end a search at once. `SAFE` is its answer for c and r. */
const SAFE = "56 - 2 * min(c - 1, r - 1, 8 - c, 8 - r)";
const python = (value = SAFE, more = "") => `c, r = map(int, input())\n${more}\nprint(${value})\n`;
const javascript = (value = SAFE, more = "") =>
  `const [c, r] = require("fs").readFileSync(0, "utf8").trim();\n${more}\nconst { min } = Math;\nconsole.log(${value});\n`;

const LANGUAGES = {
  Python: {
    program: python,
    crash: "if c == 5: [][0]",
    endless: "while c == 5: pass",
    stubborn: "while c == 5:\n    try:\n        while True: pass\n    except BaseException: pass",
    flood: "while c == 5: print('x' * 10**6)",
    hoard: "a = []\nwhile c == 5: a.append(bytearray(10**8))",
    leak: `import builtins, calendar, collections, math, os, sys
assert not hasattr(builtins, 'seen') and sys.getrecursionlimit() == 1000 and math.gcd(4, 6) == 2
assert calendar.mdays[2] == 28 and not hasattr(collections.Counter, 'seen')
assert not os.path.exists('input.txt') and 'SEEN' not in os.environ
builtins.seen = math.gcd = calendar.mdays[2] = collections.Counter.seen = os.environ['SEEN'] = '1'
open('input.txt', 'w').close()
sys.setrecursionlimit(5000)`,
    missing: "import numpy",
  },
  JavaScript: {
    program: javascript,
    crash: "if (c == 5) null.x;",
    endless: "while (c == 5) {}",
    stubborn: "(async () => { while (c == 5) await null; })();",
    flood: "while (c == 5) console.log('x'.repeat(1e6));",
    // A full heap has its own test.
    hoard: "const a = [];\nwhile (c == 5) if (a.length < 4) a.push(new Array(3e7).fill(0.5));",
    leak: `if (typeof seen !== 'undefined' || [].last || Map.prototype.last || !Math.hypot || Number.isInteger(0.5)) throw 1;
seen = Array.prototype.last = Map.prototype.last = Number.isInteger = () => 1;
delete Math.hypot;`,
    missing: "require('lodash');",
  },
};

for (const [language, { program, ...faults }] of Object.entries(LANGUAGES)) {
  test(`${language}: a wrong program gets a small input, and a right one passes`, async ({
    page,
  }) => {
    await openTester(page, "bishop", language, program("56 - 2 * min(c - 1, r - 1, 8 - c)"));
    expect(await verdict(page)).toBe("wrong-answer");
    const [text, expected] = [
      await shown(page, "On this input").innerText(),
      await shown(page, "Expected").innerText(),
    ];
    await expect(shown(page, "Your code gave")).not.toHaveText(expected);
    await expect(page.locator(".verdict .scene svg")).toBeVisible();
    await expect(page.locator(".explanation")).toBeHidden();
    await page.getByText("Why", { exact: true }).click();
    await expect(page.locator(".explanation")).toContainText("The bishop is on");
    await page.getByRole("link", { name: "Open this input in the solver" }).click();
    await expect(input(page)).toHaveValue("_abcdefgh"[text[0]] + text[1]);
    await expect(answer(page)).toHaveText(expected);

    await page.goBack();
    await expect(shown(page, "On this input")).toHaveText(text);
    await setCode(page, program(SAFE, faults.leak));
    expect(await verdict(page)).toBe("passed");
    await expect(page.locator(".verdict")).toContainText("every possible input. There are 64");
    await setCode(page, "");
    await expect(page.locator(".status")).toHaveText(/^You have made changes[^.]*\. Test again\.$/);
  });

  test(`${language}: an error has its line in the editor`, async ({ page }) => {
    await openTester(page, "bishop", language, program(SAFE, faults.crash));
    expect(await verdict(page)).toBe("crash");
    await expect(page.locator(".error-line")).toHaveText(faults.crash);
    await setCode(page, program(SAFE, "x = = 1"));
    expect(await verdict(page)).toBe("compile-error");
    await expect(page.locator(".error-line")).toHaveText("x = = 1");
    await setCode(page, program(SAFE, faults.missing));
    expect(await verdict(page)).toContain("cannot run on this page");
  });

  test(`${language}: after a program that never ends, the next test works`, async ({ page }) => {
    await openTester(page, "bishop", language, program(SAFE, faults.endless));
    expect(await verdict(page)).toBe("time-limit");
    await expect(shown(page, "On this input")).toContainText("5");
    for (const fault of [faults.stubborn, faults.flood, faults.hoard]) {
      await setCode(page, program(SAFE, fault));
      expect(await verdict(page), fault).toMatch(/^(time|output|memory)-limit$/);
    }
    await setCode(page, program(SAFE, faults.endless));
    await button(page, "Find my mistake").click();
    await button(page, "Stop").click();
    await setCode(page, program());
    expect(await verdict(page)).toBe("passed");
  });

  test(`${language}: a problem of one's own`, async ({ page }) => {
    await page.goto("#/problem");
    await button(page, language).first().click();
    await button(page, language).last().click();
    expect(await verdict(page)).toBe("wrong-answer");
    await expect(shown(page, "On this input")).toHaveText("1\n-1");
    const shape = page.getByRole("textbox", { name: "Shape" });
    await shape.fill("n: 2..2\na[m]: 7..7");
    await expect(page.locator(".text-input mark")).toHaveText("m");
    await shape.fill("n: 2..2\na[n]: 7..7");
    await expect(page.getByTitle("Sample input")).toHaveText("2\n7 7");
    expect(await verdict(page)).toBe("passed");
  });
}

test("programs may read their input in any usual way", async ({ page }) => {
  const js = "const safe = ([c, r]) => 56 - 2 * Math.min(c - 1, r - 1, 8 - c, 8 - r);\n";
  const lines = 'const lines = require("readline").createInterface({ input: process.stdin });\n';
  const py = `import os, sys\ndef safe(text):\n    c, r = map(int, text.strip())\n    return ${SAFE}\n`;
  for (const [language, source] of [
    [
      "JavaScript",
      `${js}${lines}let last; lines.on("line", (line) => { last = line; }).on("close", () => { console.log(safe(last)); process.exit(0); });`,
    ],
    [
      "JavaScript",
      `${js}${lines}(async () => { for await (const line of lines) console.log("%d", safe(line)); })();`,
    ],
    [
      "JavaScript",
      `${js}let all = ""; process.stdin.on("data", (part) => { all += part; }); process.stdin.on("end", () => process.stdout.write(safe(all) + "\\n"));`,
    ],
    [
      "JavaScript",
      `${js}const bytes = require("fs").readFileSync(0); console.log(safe([bytes[0] - 48, bytes[1] - 48]));`,
    ],
    ["Python", `${py}print(min(sys.maxsize - 2**40, safe(open("/dev/stdin").read())))`],
    ["JavaScript", `${js}write(safe(readline()), __dirname.slice(9));`],
    ["Python", `${py}print(safe(open(0).read()))\nexit()`],
    ["Python", `${py}print(safe(input()), flush=True)\nprint("lost")\nos._exit(0)`],
    ["Python", `${py}os.write(1, b"%d" % safe(os.read(0, os.fstat(0).st_size).decode()))`],
    [
      "Python",
      `${py}import threading\nthreading.stack_size(1 << 27)\nthreading.Thread(target=lambda: print(safe(sys.stdin.readline()))).start()`,
    ],
  ]) {
    await openTester(page, "bishop", language, source);
    expect(await verdict(page), source).toBe("passed");
  }
});

test("a pasted listing is called with each input", async ({ page }) => {
  const listings = {
    Python:
      "def count(n, m):\n\u00a0\u00a0\u00a0\u00a0return (n - 1) * (m - 1) % 1000\n\n# Driver code\nprint('Cuts =', count(2, 4))\n",
    JavaScript:
      "<script>\nfunction count(n, m) { return (n - 1) * (m - 1) % 1000; }\ndocument.write(count(2, 4) + '<br>');\n</script>",
  };
  for (const [language, listing] of Object.entries(listings)) {
    await openTester(page, "max-cuts", language, listing);
    expect(await verdict(page)).toBe("wrong-answer");
    await expect(shown(page, "Your function was called as")).toContainText("count(");
    expect(Number(await shown(page, "Expected").innerText())).toBeGreaterThanOrEqual(1000);
  }
});

for (const file of ["pyodide.asm.wasm", "pyodide.asm.mjs"]) {
  test(`a failed download of ${file} can be tried again`, async ({ page, context }) => {
    await context.route(`**/${file}`, (route) => route.abort());
    await openTester(page, "bishop", "Python", python());
    expect(await verdict(page)).toContain("Python could not be loaded");
    await context.unrouteAll();
    expect(await verdict(page)).toBe("passed");
  });
}

test("a right program passes a whole search", async ({ page }) => {
  const programs = {
    Python: "n, m = map(int, input().split())\nprint((n - 1) * (m - 1))",
    JavaScript:
      'const [n, m] = prompt().split(" ").map(BigInt);\nconsole.log(String((n - 1n) * (m - 1n)));',
  };
  for (const [language, source] of Object.entries(programs)) {
    await openTester(page, "max-cuts", language, source);
    expect(await verdict(page)).toBe("passed");
    console.log(`${language}: ${await page.locator(".verdict p").first().innerText()}`);
  }
});

test("a problem of one's own is adapted only when that is asked", async ({ page }) => {
  await openOwn(page, "n: 1..9", "print(input(), 2)", "print([int(input()), 2])");
  expect(await verdict(page)).toBe("wrong-answer");
  await expect(page.locator(".hint")).toContainText("turn on “Adapt”");
  await page.locator(".settings > summary").click();
  await page.getByLabel("Adapt").check();
  expect(await verdict(page)).toBe("passed");
});

test("the page gives the command line's verdicts", async ({ page }) => {
  const total = "class Solution:\n  def f(self, a): return sum(a)";
  for (const [shape, reference, solution, wanted] of [
    ['s[1..20]: "a-z"', "print(input() == 'pineapple')", "print(input() == '')", "wrong-answer"],
    ["a[1..9]: 1..9", total, total, "unchecked"],
    [
      "n: 1..50",
      "n = int(input())\nexit(43) if n > 1 else 0\nprint(1)",
      "print(input())",
      "passed",
    ],
    [
      "n: 1..10^6",
      "n = int(input())\nexit(43) if n > 1 else 0\nprint(1)",
      "print(input())",
      "inconclusive",
    ],
    ["n: 1-50", "print(input())", "print(int(input()))", "inconclusive"],
    ["a[1..9]: 1..9", "def f(a) -> int: sum(a)", total, "reference is at fault"],
    ["n: 1..9", "print(input())", "print(open('add.in').read())", "add.in"],
    [
      "a[1..9]: 1..9",
      total,
      "class Solution:\n  b = []\n  def f(self, a): self.b += a; return sum(self.b)",
      "wrong-answer",
    ],
  ]) {
    await openOwn(page, shape, reference, solution);
    expect(await verdict(page), solution).toContain(wanted);
  }
});

test("a puzzle can be tested by another judge's rules", async ({ page }) => {
  await openTester(page, "max-cuts", "Python", "def f(n, m): return (n - 1) * (m - 1) % 10007");
  expect(await verdict(page)).toBe("wrong-answer");
  await page.locator(".settings > summary").click();
  await page.getByRole("textbox", { name: "Inputs" }).fill("rows: 1..9, cols: 1..9");
  expect(await verdict(page)).toBe("passed");
});

test("a test waits for the starting code", async ({ page, context }) => {
  let allow = () => {};
  const isAllowed = new Promise((resolve) => {
    allow = resolve;
  });
  await context.route("**/full*.wasm", (route) => isAllowed.then(() => route.continue()));
  await page.goto("#/bishop/test");
  await expect(button(page, "Find my mistake")).toBeDisabled();
  allow();
  await expect(button(page, "Find my mistake")).toBeEnabled();
});

test("JavaScript's messages are about the user's code", async ({ page }) => {
  for (const [fault, wanted] of [
    ["if (c) {", "A bracket is not closed"],
    ["evaluate(c);", "evaluate is not defined"],
    ["document.getElementById('a');", "there is no document.getElementById here"],
    ["window.a = 1;", "there is no window here"],
    ["clearImmediate(setImmediate(print)); setTimeout(print).unref();", "no Timeout.unref here"],
    ["require('fs').readFileSync(__dirname + '/a.txt');", "it reads a file"],
    ["for (;;) console.log(1);", /did not stop printing|printed too much/],
  ]) {
    await openTester(page, "bishop", "JavaScript", javascript(SAFE, fault));
    await verdict(page);
    await expect(page.locator(".status")).toContainText(wanted);
  }
});

test("what Python lacks in a browser gets a message, and no verdict", async ({ page }) => {
  const right = "print(int(input()))";
  for (const [code, wanted] of [
    ["import bisect; bisect.bisect_left(range(10**18), 1)", "more than 32 bits"],
    ["import itertools, sys; itertools.islice([], sys.maxsize)", "more than 32 bits"],
    ["import asyncio; asyncio.run(asyncio.sleep(0))", "there is no asyncio.run here"],
    ["from concurrent.futures import ThreadPoolExecutor", "no module concurrent.futures.thread"],
  ]) {
    await openOwn(page, "n: 1..5", right, `${code}\n${right}`);
    await verdict(page);
    await expect(page.locator(".status")).toContainText(wanted);
  }
});

test("an error of the reference or the shape has its line, until it is mended", async ({
  page,
}) => {
  await openOwn(page, "n: 1..9", "n = prompt();\nnull.x;", "print(prompt());", "JavaScript");
  expect(await verdict(page)).toContain("reference is at fault");
  await expect(page.locator(".error-line")).toHaveText("null.x;");
  await setCode(page, "print(+prompt());", "3. A reference");
  await expect(page.locator(".error-line, .status .notice")).toHaveCount(0);
  await page.getByRole("textbox", { name: "Shape" }).fill("n: 1..9\na[m]: 1..9");
  expect(await verdict(page)).toContain("In line 2 of the shape");
  await page.getByText("What a shape can say").click();
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "The whole notation" }).click();
  await expect((await opened).locator("body")).toContainText("## Grammar");
});

test("a double click starts a test, and a new setting outdates its pass", async ({ page }) => {
  await openTester(page, "bishop", "JavaScript", javascript());
  await button(page, "Find my mistake").dblclick();
  await expect(page.locator(".verdict")).toHaveAttribute("data-verdict", "passed");
  await page.locator(".settings > summary").click();
  await page.getByRole("textbox", { name: "Function" }).fill("f");
  await expect(page.locator(".status")).toHaveText(/^You have made changes[^.]*\. Test again\.$/);
});

test("a test that starts while another loads Python takes its place", async ({ page }) => {
  await openTester(page, "bishop", "Python", python());
  await button(page, "Find my mistake").click();
  await page.getByRole("link", { name: "Your problem" }).click();
  await button(page, "Find my mistake").click();
  await page.goBack();
  await expect(page.locator(".status")).toContainText("Stopped");
  expect(await verdict(page)).toBe("passed");
});

test("a shape's rules for the answer, and a checker, judge on the page", async ({ page }) => {
  const shape = "repeat 2..9 { t: prev(t, 0)+1..99 }\nanswer any order";
  const same = "function f(t) { return t; }";
  await openOwn(page, shape, same, "function f(t) { return t.reverse(); }", "JavaScript");
  expect(await verdict(page)).toBe("passed");

  await page.getByText("More options").click();
  await page.getByRole("checkbox", { name: "Checker" }).check();
  await setCode(page, " ", "3. A reference");
  await setCode(page, "def check(t, answer):\n    return answer[0] == min(t)", "4. The checker");
  expect(await verdict(page)).toBe("wrong-answer");
  await expect(shown(page, "On this input")).toHaveText("1\n2");
  await setCode(page, "def check(t, answer):\n    return answer[0] == least", "4. The checker");
  expect(await verdict(page)).toContain("checker is at fault");
});

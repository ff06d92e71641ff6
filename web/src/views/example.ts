// The problem that "Your problem" starts with.

import type { Language } from "../core/types";

export const SHAPE = "n: 1..100\na[n]: -100..100\n";

export const REFERENCE: Record<Language, string> = {
  python: `# The largest sum of one or more neighbouring numbers. Try every run.
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[i:j + 1]) for i in range(n) for j in range(i, n)))
`,
  javascript: `// The largest sum of one or more neighbouring numbers. Try every run.
function largestSum(a) {
  let best = -Infinity;
  for (let i = 0; i < a.length; i++) {
    let sum = 0;
    for (let j = i; j < a.length; j++) {
      sum += a[j];
      best = Math.max(best, sum);
    }
  }
  return best;
}
`,
  typescript: `// The largest sum of one or more neighbouring numbers. Try every run.
function largestSum(a: number[]): number {
  let best = -Infinity;
  for (let i = 0; i < a.length; i++) {
    let sum = 0;
    for (let j = i; j < a.length; j++) {
      sum += a[j];
      best = Math.max(best, sum);
    }
  }
  return best;
}
`,
};

export const SOLUTION: Record<Language, string> = {
  python: `# This is faster. Is it right?
n = int(input())
best = current = 0
for x in map(int, input().split()):
    current = max(current + x, 0)
    best = max(best, current)
print(best)
`,
  javascript: `// This is faster. Is it right?
function largestSum(a) {
  let best = 0;
  let current = 0;
  for (const x of a) {
    current = Math.max(current + x, 0);
    best = Math.max(best, current);
  }
  return best;
}
`,
  typescript: `// This is faster. Is it right?
function largestSum(a: number[]): number {
  let best = 0;
  let current = 0;
  for (const x of a) {
    current = Math.max(current + x, 0);
    best = Math.max(best, current);
  }
  return best;
}
`,
};

export const CHECKER: Record<Language, string> = {
  python: `# It gets the input's fields, and then your answer.
# With one more parameter, it gets the reference's answer too.
def check(a, answer, expected):
    return answer == expected
`,
  javascript: `// It gets the input's fields, and then your answer.
// With one more parameter, it gets the reference's answer too.
function check(a, answer, expected) {
  return answer === expected;
}
`,
  typescript: `// It gets the input's fields, and then your answer.
// With one more parameter, it gets the reference's answer too.
function check(a: number[], answer: number, expected: number): boolean {
  return answer === expected;
}
`,
};

/** Each line of a shape, and what it describes. */
export const NOTATION: [string, string][] = [
  ["n: 1..10^5, k: 1..n", "Two integers on one line"],
  ["a[n]: -9..9", "n integers on one line. You may add sorted or distinct"],
  ["grid[n][k]: 0..9", "n lines of k integers"],
  ['s[1..50]: "a-z"', "A string of 1 to 50 of these letters"],
  ['maze[n][k]: ".#" once "AB"', "n lines of k of these characters, with one A and one B"],
  ["op: add|remove", "One of these words"],
  ["x: 0..1 decimals 3", "A number with three decimal places"],
  ["id: /[A-Z]{2}[0-9]/", "A word that matches this pattern"],
  ["repeat k { l: 1..n, r: l..n }", "What is inside, k times"],
  ['either { "1", x: 0..9 } or { "2" }', "One of several forms. A quoted word stands as it is"],
  ["sum l <= 10^5", "A limit on the total of a value inside a repeat"],
  ["tree n", "n − 1 lines, each an edge “u v” of a tree"],
  ["graph n k connected", "k lines, each an edge “u v” of a graph"],
  ["root[1..99]: 0..9 binary", "A binary tree, as LeetCode writes it"],
  ["require sum(a) == k", "A condition on the values above"],
  ["repeat 1..9 { t: prev(t, 0)..99 }", "1 to 9 lines with no count. Each t is at least the last"],
  ["hidden m: 1..99", "A value that later lines can use, but that is not written"],
  ["x: one of a", "One of the values of an earlier list"],
  [
    "answer any order",
    "A rule for the answer. Others are: within 1e-6, any case, in a, not unique",
  ],
];

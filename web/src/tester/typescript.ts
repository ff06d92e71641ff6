// TypeScript runs as JavaScript, once a library has stripped its types. Every line keeps its number.

import type { Order, RunResult } from "../core/types";

/** The programs of the latest test, since each is run thousands of times. */
const stripped = new Map<string, string>();
const MAX_KEPT = 8;

/** The order for the JavaScript worker, or else the result of a program with a syntax error. */
export async function withoutTypes(order: Order): Promise<Order | RunResult> {
  const { name, source } = order.program;
  let code = stripped.get(source);
  if (code === undefined) {
    const { transform } = await import("sucrase");
    try {
      code = transform(source, {
        transforms: ["typescript", "imports"],
        disableESTransforms: true,
      }).code;
    } catch (error) {
      const { message, loc } = error as Error & { loc?: { line: number } };
      const errors = `SyntaxError: ${message}\n    at ${name}.js:${loc?.line ?? 1}`;
      return { end: { status: 1 }, output: "", errors, seconds: 0 };
    }
    if (stripped.size === MAX_KEPT) stripped.clear();
    stripped.set(source, code);
  }
  return { ...order, program: { ...order.program, source: code } };
}

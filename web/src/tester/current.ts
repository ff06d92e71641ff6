// The one owner of the running test. The workers are shared, so only one test runs at a time.

import type { Message, Report, Test } from "../core/types";
import { createSignal } from "../signal";
import { type Progress, search } from "./search";

/** Progress is drawn at most this often. */
const REDRAW_MS = 100;

export type TestState =
  | { kind: "idle" | "stopped" }
  | { kind: "running"; activity: Progress }
  | { kind: "failed"; error: Message; test: Test }
  | { kind: "done"; report: Report; test: Test };

export interface TestRun {
  state: TestState;
  /** Whether the code, the problem or a setting has changed since the result. */
  isOutdated: boolean;
  start(): void;
  stop(): void;
  /** Where that program failed, for as long as it stays as it was. */
  errorLine(program: Program): number | undefined;
}

type Program = "solution" | "reference" | "checker";

/** The last test of each puzzle or problem. */
const states = new Map<string, TestState>();
const changed = createSignal();
let running: { place: string; controller: AbortController } | undefined;

function setState(place: string, state: TestState): void {
  states.set(place, state);
  changed.send();
}

function stop(): void {
  if (!running) return;
  running.controller.abort();
  setState(running.place, { kind: "stopped" });
  running = undefined;
}

/** For a place that is gone. */
export function forgetTest(place: string): void {
  if (running?.place === place) stop();
  setState(place, { kind: "idle" });
}

async function start(place: string, test: Test): Promise<void> {
  stop();
  running = { place, controller: new AbortController() };
  const { signal } = running.controller;
  let drawn = { time: 0, stage: "" };
  const show = (activity: Progress): void => {
    const isDue = activity.stage !== drawn.stage || performance.now() - drawn.time > REDRAW_MS;
    if (!isDue || signal.aborted) return;
    drawn = { time: performance.now(), stage: activity.stage };
    setState(place, { kind: "running", activity });
  };
  show({ stage: "preparing" });
  const { value: report, error } = await search(test, show, signal);
  if (signal.aborted) return;
  running = undefined;
  setState(place, error ? { kind: "failed", error, test } : { kind: "done", report, test });
}

function versionOf({ solution, problem }: Test, program: Program): string {
  return JSON.stringify(
    program === "solution" ? solution : "statement" in problem && problem[program],
  );
}

function errorsOf(state: TestState): string | null | undefined {
  if (state.kind === "failed") return state.error.details;
  if (state.kind !== "done") return undefined;
  const { verdict, got, errors } = state.report;
  return verdict === "compile-error" ? got : verdict === "crash" ? errors : undefined;
}

function lineIn(errors: string, program: Program): number | undefined {
  // Python names the innermost call last, and JavaScript first.
  const place =
    [...errors.matchAll(new RegExp(`${program}\\.py", line (\\d+)`, "g"))].at(-1) ??
    new RegExp(`${program}\\.js:(\\d+)`).exec(errors);
  return place ? Number(place[1]) : undefined;
}

/** `test` is what the view at `place` would test now. */
export function useTest(place: string, test: Test): TestRun {
  changed.use();
  const state = states.get(place) ?? { kind: "idle" };
  const tested = "test" in state ? state.test : undefined;
  return {
    state,
    isOutdated: !!tested && JSON.stringify(tested) !== JSON.stringify(test),
    start: () => void start(place, test),
    stop,
    errorLine: (program) =>
      tested && versionOf(tested, program) === versionOf(test, program)
        ? lineIn(errorsOf(state) ?? "", program)
        : undefined,
  };
}

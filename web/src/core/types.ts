// Generated from the Rust types by `cargo test --package puzzlewise-web`. Do not edit.

/**
 * What a test is doing, for a display of progress.
 */
export type Activity = { "stage": "preparing" } | { "stage": "searching", cases: number, progress: number, } | { "stage": "shrinking", tokens: number, };

export type Block = { "kind": "paragraph", text: string, } | { "kind": "lines", lines: Array<string>, } | { "kind": "table", rows: Array<Array<string>>, } | { "kind": "drawing", text: string, };

/**
 * Where the cells of a board lie, as shares of the drawing's width and height.
 */
export type CellArea = { left: number, top: number, width: number, height: number, rows: number, columns: number, };

export type Choice = { name: string, value: string, values: Array<string>, };

export type Code = { language: Language, source: string, };

export type Conclusion = "passed" | "unchecked" | "inconclusive" | "compile-error" | Verdict;

/**
 * What sets one option.
 */
export type Control = { name: string, label: string, isSwitch: boolean, choices: Array<string> | null, help: string, default: string, };

export type Editor = { "kind": "pieces", size: number, choice: Choice | null, pieces: Array<[string, [number, number]]>,
/**
 * The name of the pieces that may be added and removed.
 */
spare: string | null, } | { "kind": "grid", cells: Array<Array<string>>,
/**
 * The values to paint with. Without any, cells are raised and lowered.
 */
brushes: Array<string>, ends: [[number, number], [number, number]] | null, } | { "kind": "lists", lists: Array<[string, Array<string>]>, } | { "kind": "bits", bits: Array<boolean>, names: [string, string], } | { "kind": "sliders", sliders: Array<Slider>, separator: string, digits: number, };

export type Ending = { "status": number } | "time" | "stack" | "memory" | "output" | "unsupported";

export type Figure = { title: string, caption: string, svg: string,
/**
 * Its natural size.
 */
width: number, height: number,
/**
 * A sample as SVG, and what it means.
 */
legend: Array<[string, string]>, cells: CellArea | null, };

export type GrowthSummary = { passed: Array<TimingSummary>, timed_out: number, exponent: number | null, };

export type Input = { text: string,
/**
 * By the names of their controls.
 */
options: { [key in string]: string }, };

/**
 * Those for which the page has a worker.
 */
export type Language = "python" | "javascript" | "typescript";

export type Lesson = { title: string,
/**
 * What tutorials and judges call it.
 */
otherTitles: Array<string>,
/**
 * Of the method.
 */
idea: string,
/**
 * The running time, and what that means.
 */
complexity: string,
/**
 * Those of published solutions.
 */
mistakes: Array<string>,
/**
 * A typed input that makes a good picture, and is small enough to step through.
 */
showcase: string, };

export type Message = { text: string, help?: string | null,
/**
 * The name of the option whose value is wrong.
 */
option?: string | null,
/**
 * In UTF-16 units, as JavaScript counts.
 */
span?: [number, number] | null,
/**
 * Text to show as it is, such as an input or a traceback.
 */
details?: string | null, };

export type Nothing = Record<symbol, never>;

export type Order = { program: Program,
/**
 * Without one, the program is only compiled.
 */
input: string | null, seconds: number,
/**
 * The part of the stack that it gets.
 */
stack: number, activity: Activity, };

export type Pasted = { text: string, };

export type Program = {
/**
 * For its error messages.
 */
name: string, language: Language, source: string,
/**
 * What the caller of a function is told. There is none for a whole program.
 */
caller: string | null, };

export type Puzzle = { id: string, summary: string, statement: string, typed: string, judge: string, judgeForm: string,
/**
 * The same, with nothing left out.
 */
shape: string,
/**
 * The options that a test takes.
 */
rules: Array<Control>,
/**
 * An input and its answer.
 */
judgeExample: [string, string], lesson: Lesson, examples: Array<Input>, controls: Array<Control>, thumbnail: string, };

export type Reading = { shape: string, summary: string, };

export type Report = {
/**
 * Inputs on which the browser's time or stack ran out.
 */
unjudged: number, verdict: Conclusion, cases: number, compared: number, skipped: number, largest: number, complete: boolean, notes: Array<string>, worst_seconds: number, worst_megabytes: number, input?: string, expected?: string, got?: string, errors?: string, hint?: string, call?: string, test_box?: string, alone?: string,
/**
 * That of a statement, with a failure.
 */
shape?: string, growth?: GrowthSummary, flaky?: boolean, reading?: string, };

export type Resumption = { run: RunResult,
/**
 * Seconds since the test began, without the time taken to load a language.
 */
now: number, };

export type RunResult = { end: Ending, output: string, errors: string, seconds: number, };

export type Sample = { text: string, notes: Array<Message>, };

export type SampleRequest = { shape: string, seed: number, };

export type Search = { query: string, };

export type Slider = { name: string, value: number, min: number, max: number, };

export type Solution = { answer: string, notes: Array<string>, figure: Figure | null, explanation: Array<Block>, steps: number, editor: Editor | null, };

export type Solve = { puzzle: string, input: Input,
/**
 * Which step to draw, in place of the result.
 */
step: number | null,
/**
 * Of the picture.
 */
width: number, };

export type Starter = { puzzle: string, language: Language, };

export type Task = { puzzle: string, options: { [key in string]: string }, narrowed: string | null, } | { statement: string, shape?: string, reference?: Code, checker?: Code, };

export type Test = { problem: Task, solution: Code,
/**
 * Which function to call, where several could be meant.
 */
function?: string, tolerance?: number, ignoresCase?: boolean,
/**
 * For a problem of one's own, whose reference otherwise fixes the format.
 */
adapts?: boolean, };

export type TestStep = { "order": Order } | { "report": Report };

export type TimingSummary = { values: number, seconds: number, };

/**
 * From the most telling to the least.
 */
export type Verdict = "wrong-answer" | "crash" | "memory-limit" | "output-limit" | "time-limit";

/** For each question: what it takes, and what it gives. */
export interface Questions {
  puzzles: [Nothing, Array<Puzzle>];
  search: [Search, Array<string>];
  solve: [Solve, Solution];
  starter: [Starter, string];
  sample: [SampleRequest, Sample];
  readStatement: [Pasted, Reading | null];
  textOfHtml: [Pasted, string];
  startTest: [Test, TestStep];
  continueTest: [Resumption, TestStep];
}

// One run of a program, with as much of Node as contest programs use.

import CALLER from "../../../../crates/puzzlewise-code/src/languages/javascript/call_function.cjs?raw";
import DOCUMENT from "../../../../crates/puzzlewise-code/src/languages/javascript/document.cjs?raw";
import SITE_CLASSES from "../../../../crates/puzzlewise-code/src/languages/javascript/site_classes.cjs?raw";
import type { Order, RunResult } from "../../core/types";
import { MAX_ERRORS, MAX_OUTPUT } from "../runner";
import { format } from "./format";
import { Bytes, StandardInput } from "./input";

type Script = (require: unknown, module: object, exports: object) => void;
type Task = (...values: unknown[]) => void;

/** Thrown to leave a program that has ended. */
const ENDED = new Error("the program has ended");

const STANDARD_INPUT: unknown[] = [0, "/dev/stdin", "/dev/fd/0"];

/** What only a web page, or another host than Node, has. */
const FOREIGN_NAME = /^ReferenceError: (window|localStorage|Deno|Bun|putstr|read) is not defined/;
const FULL_STACK = /Maximum call stack size|too much recursion/;

/** The clock is read only once in so many writes. */
const WRITES_A_LOOK = 64;

const { performance } = globalThis;

/** Runs a task with only this share of the stack left. The task must not throw. */
function withStack(share: number, task: () => void): void {
  let [deepest, isDone] = [0, false];
  const descend = (depth: number): void => {
    try {
      descend(depth + 1);
    } catch {
      deepest ||= depth;
    }
    if (isDone || depth > (1 - share) * deepest) return;
    isDone = true;
    task();
  };
  if (share < 1) descend(0);
  else task();
}

/** The wrapper is on the first line, so that lines keep their numbers. */
export function compile(source: string, file: string): Script {
  return evaluate("(function (require, module, exports) {", source, "\n})", file) as Script;
}

export function evaluate(before: string, source: string, after: string, file: string): unknown {
  const body = source.replace(/^\uFEFF?(#!.*)?/, "");
  // biome-ignore lint/security/noGlobalEval: running the user's own code is the purpose
  return globalThis.eval(`${before}${body}${after}\n//# sourceURL=${file}`);
}

export class Process {
  #output = "";
  /** The output's start. To cut it from millions of writes would take too long. */
  #head = "";
  #errors = "";
  #end: RunResult["end"] | undefined;
  #exitCode = 0;
  #writes = 0;
  readonly #deadline: number;
  readonly #stack: number;
  /** Waiting tasks, each with its time on a clock that need not be waited for. */
  #tasks: { id: number; time: number; run: () => void }[] = [];
  #clock = { time: 0, ids: 0 };
  readonly #program: Order["program"];
  readonly #input: StandardInput;

  constructor({ program, seconds, stack }: Order, input: string) {
    this.#deadline = performance.now() + 1000 * seconds;
    this.#stack = stack;
    this.#program = program;
    this.#input = new StandardInput(input, (task) => this.#schedule(task));
  }

  /** `settle` waits until the program's promises have gone as far as they can. */
  async run(settle: () => Promise<void>): Promise<Omit<RunResult, "seconds">> {
    Object.assign(globalThis, this.#globals());
    this.#schedule(() => this.#start());
    for (let task = this.#tasks.shift(); task && !this.#end; task = this.#tasks.shift()) {
      this.#clock.time = task.time;
      const { run } = task;
      withStack(this.#stack, () => {
        try {
          run();
        } catch (error) {
          this.fail(error);
        }
      });
      await settle();
    }
    const end = this.#end ?? { status: this.#exitCode };
    const output = typeof end === "string" ? this.#head.slice(0, MAX_ERRORS) : this.#output;
    return { end, output, errors: this.#errors };
  }

  /** Of the stack, only the lines in the user's file are shown. */
  fail(error: unknown, isInPromise = false): void {
    if (this.#end) return;
    const [file, text] = [`${this.#program.name}.js`, String(error)];
    const foreign = FOREIGN_NAME.exec(text)?.[1];
    if (foreign) {
      [this.#end, this.#errors] = ["unsupported", `there is no \`${foreign}\` here`];
      return;
    }
    const stack = error instanceof Error ? (error.stack ?? "") : "";
    const frames = stack
      .split("\n")
      .filter((line) => line.includes(file))
      .map((line) => line.replace(/\bat (Object\.)?eval /, "at top "));
    this.#errors += [text, ...frames].join("\n");
    // A promise always gets the whole stack, so it shows nothing about a share of that.
    if (FULL_STACK.test(text) && !(isInPromise && this.#stack < 1)) this.#end = "stack";
    else this.#end = /allocation failed|out of memory/i.test(text) ? "memory" : { status: 1 };
  }

  #start(): void {
    const { name, source, caller } = this.#program;
    const runScript = (source: string, file: string, isMain: boolean): unknown => {
      const module = { exports: {} };
      const require = (wanted: string): unknown => {
        if (wanted === "./site_classes.cjs") return runScript(SITE_CLASSES, "queues.js", false);
        if (wanted !== "./run_script.cjs") return this.#require(wanted);
        return (edit: (source: string) => string, isMain: boolean) =>
          runScript(edit(this.#program.source), `${name}.js`, isMain);
      };
      compile(source, file)(
        Object.assign(require, { main: isMain ? module : {} }),
        module,
        module.exports,
      );
      return module.exports;
    };
    runScript(DOCUMENT, "document.js", false);
    Object.assign(globalThis, { document: this.#partial("document", document) });
    if (caller) runScript(CALLER, "caller.js", true);
    else runScript(source, `${name}.js`, true);
  }

  #stop(end: RunResult["end"]): never {
    this.#end ??= end;
    throw ENDED;
  }

  #refuse(cause: string): never {
    if (!this.#end) this.#errors = cause;
    this.#stop("unsupported");
  }

  #write = (text: unknown): boolean => {
    if (this.#end) throw ENDED;
    this.#output += text;
    if (this.#head.length < MAX_ERRORS) this.#head = this.#output;
    // A worker that is ended from outside cannot tell what was printed.
    if (++this.#writes % WRITES_A_LOOK === 0 && performance.now() > this.#deadline)
      this.#stop("time");
    return this.#output.length <= MAX_OUTPUT || this.#stop("output");
  };

  #warn = (text: unknown): void => {
    if (!this.#end && this.#errors.length < MAX_ERRORS) this.#errors += text;
  };

  #schedule(task: Task, delay = 0, ...values: unknown[]): number {
    const time = this.#clock.time + (Number(delay) || 0);
    const place = this.#tasks.findLastIndex((other) => other.time <= time) + 1;
    this.#tasks.splice(place, 0, { id: ++this.#clock.ids, time, run: () => task(...values) });
    return this.#clock.ids;
  }

  /** Whatever else a program asks of `members` is no fault of the program's. */
  #partial(name: string, members: object): object {
    const get = (target: object, key: string | symbol): unknown =>
      typeof key === "symbol" || key in target
        ? Reflect.get(target, key)
        : this.#refuse(`there is no \`${name}.${key}\` here`);
    return new Proxy(members, { get });
  }

  #require(name: string): object {
    const readline = { createInterface: () => this.#input.lineReader(this.#write) };
    const modules: Record<string, object> = {
      fs: {
        readFileSync: (file: unknown, encoding?: unknown) => {
          if (!STANDARD_INPUT.includes(file)) this.#refuse("it reads a file");
          return encoding ? this.#input.readAll() : Bytes.ofText(this.#input.readAll());
        },
        writeSync: (file: number, text: unknown) =>
          file === 2 ? this.#warn(text) : this.#write(text),
        writeFileSync: (_: unknown, text: unknown) => this.#write(text),
        // On HackerRank, the answer goes to a file.
        createWriteStream: () => ({ write: this.#write, end: (text = "") => this.#write(text) }),
      },
      readline: { ...readline, promises: readline },
      "readline/promises": readline,
      process: globalThis.process,
      os: { EOL: "\n" },
      util: { format },
    };
    const members = modules[name.replace(/^node:/, "")];
    return this.#partial(name, members ?? this.#refuse(`there is no module \`${name}\` here`));
  }

  #globals(): object {
    const log = (...values: unknown[]): void => void this.#write(`${format(...values)}\n`);
    const warn = (...values: unknown[]): void => this.#warn(`${format(...values)}\n`);
    const timer = (task: Task, delay = 0, ...values: unknown[]): object => {
      const id = this.#schedule(task, delay, ...values);
      // biome-ignore lint/suspicious/noThenProperty: `await` asks every object for it
      return this.#partial("Timeout", { [Symbol.toPrimitive]: () => id, then: undefined });
    };
    const clear = (timer: unknown): void => {
      this.#tasks = this.#tasks.filter((task) => task.id !== Number(timer));
    };
    const process = {
      argv: [
        "node",
        `${this.#program.name}.js`,
        ...(this.#program.caller ? [this.#program.caller] : []),
      ],
      env: { OUTPUT_PATH: "answer.txt" },
      platform: "linux",
      stdout: { fd: 1, write: this.#write },
      stderr: { fd: 2, write: this.#warn },
      exit: (status = this.#exitCode) => this.#stop({ status: Number(status) & 255 }),
      nextTick: (task: Task, ...values: unknown[]) =>
        void Promise.resolve().then(() => task(...values)),
      openStdin: () => this.#input.stream(),
    };
    Object.defineProperties(process, {
      stdin: { get: () => this.#input.stream() },
      exitCode: {
        set: (status: number) => {
          this.#exitCode = status;
        },
      },
    });
    return {
      global: globalThis,
      __dirname: ".",
      __filename: `${this.#program.name}.js`,
      process: this.#partial("process", process),
      console: this.#partial("console", {
        log,
        info: log,
        debug: log,
        error: warn,
        warn,
        assert: () => {},
      }),
      Buffer: this.#partial("Buffer", { concat: (parts: Bytes[]) => Bytes.ofText(parts.join("")) }),
      setTimeout: timer,
      setImmediate: (task: Task, ...values: unknown[]) => timer(task, 0, ...values),
      clearTimeout: clear,
      clearImmediate: clear,
      setInterval: () => this.#refuse("there is no `setInterval` here"),
      // Tutorials for the browser use these two, and Codeforces the others.
      prompt: this.#input.readLine,
      alert: log,
      readline: this.#input.readLine,
      print: log,
      write: (...values: unknown[]) => void this.#write(values.join(" ")),
    };
  }
}

// Runs Python programs in Pyodide. The first message is its folder, and each later one is an order.

import type { PyodideInterface } from "pyodide";
import CALLER from "../../../../crates/puzzlewise-code/src/languages/python/call_function.py?raw";
import type { Order, RunResult } from "../../core/types";
import { MAX_ERRORS, MAX_OUTPUT, type News } from "../runner";
import MODULES from "./modules.py?raw";
import RUN_PROGRAM from "./run_program.py?raw";

/** Python's memory never shrinks, and a small computer has little more than this. */
const MAX_MEMORY = 1 << 30;

/** Python asks very often whether to stop. The clock is read only once in so many times. */
const QUESTIONS_A_LOOK = 64;

/** A program that catches its interruption gets another after this long. */
const REMINDER_MS = 100;
const SIGINT = 2;

/**
 * A call through C code, such as `functools.cache`, uses the browser's stack. If that fills, Python
 * must be started again. So Python is told to stop earlier, when it has used this much of its own.
 * In Chromium, the browser's was full at 160 to 250 kB of Python's, by the kind of call.
 */
const STACK_BYTES = 130_000;
const STACK_MARGIN = 20_000;
const FULL_STACK = /^RecursionError: Stack overflow|Maximum call stack size|too much recursion/m;

/** Of Python's C interface. */
interface Internals {
  HEAP8: Int8Array;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  _emscripten_stack_get_current(): number;
  _PyDict_AddWatcher(callback: number): number;
  _PyDict_Watch(watcher: number, dictionary: number): number;
  _PyThreadState_Get(): number;
  _PyUnstable_ThreadState_SetStackProtection(thread: number, start: number, size: number): number;
}

interface Harness {
  syntax_error(source: string, path: string): string;
  run(source: string, path: string, callerSource: string, callerMode: string): number | string;
}

const send: (news: News) => void = self.postMessage.bind(self);

/** Pyodide would hang on a failed download, and would show no progress. So its files are fetched first. */
async function load(folder: string): Promise<PyodideInterface> {
  let loaded = 0;
  const counted = new Map<string, Response>();
  const downloads = PYTHON.files.map(async (name) => {
    const response = await fetch(folder + name);
    if (!response.ok) throw new Error(`${name} has the status ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        loaded += chunk.length;
        send({ loaded: loaded / PYTHON.bytes });
        stream.enqueue(chunk);
      },
    });
    const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    counted.set(
      folder + name,
      new Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
    );
  });
  await Promise.all(downloads);
  if (loaded !== PYTHON.bytes) throw new Error("its files are damaged");
  self.fetch = async (url) => counted.get(String(url)) ?? Response.error();
  const { loadPyodide }: typeof import("pyodide") = await import(
    /* @vite-ignore */ `${folder}pyodide.mjs`
  );
  return loadPyodide({ indexURL: folder }).finally(() => counted.clear());
}

/** Collects what a program writes, up to a limit. */
class Stream {
  text = "";
  readonly #decoder = new TextDecoder();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  write = (bytes: Uint8Array): number => {
    if (!this.isFull) this.text += this.#decoder.decode(bytes, { stream: true });
    return bytes.length;
  };

  get isFull(): boolean {
    return this.text.length > this.#limit;
  }
}

/** The lines in which a caller tells how long its calls took. */
function callTimes(errors: string): string {
  return errors
    .split(/^/m)
    .filter((line) => line.startsWith("\x1e"))
    .join("");
}

/** The `Watcher` of modules.py. Python offers this only through its C interface. */
function dictionaryWatcher(internals: Internals): object {
  const changed = new Set<number>();
  const onChange = (_event: number, address: number): number => {
    changed.add(address);
    return 0;
  };
  // It takes four integers, and returns one.
  const watcher = internals._PyDict_AddWatcher(internals.addFunction(onChange, "iiiii"));
  return {
    watch: (address: number) => internals._PyDict_Watch(watcher, address),
    // An address comes from WebAssembly with a sign.
    changed: () => Array.from(changed, (address) => address >>> 0),
    clear: () => changed.clear(),
  };
}

function serve(python: PyodideInterface): (order: Order) => News {
  const [output, errors] = [new Stream(MAX_OUTPUT), new Stream(100 * MAX_ERRORS)];
  python.setStdout({ write: output.write });
  python.setStderr({ write: errors.write });
  python.FS.writeFile("modules.py", MODULES);
  python.FS.writeFile("run_program.py", RUN_PROGRAM);
  const harness: Harness = python.pyimport("run_program");
  const internals = (python as unknown as { _module: Internals })._module;
  python.pyimport("modules").watch_imports(dictionaryWatcher(internals));
  const usesTooMuch = (): boolean => internals.HEAP8.length > MAX_MEMORY;
  const limitStack = (share: number): void => {
    const size = STACK_MARGIN + share * STACK_BYTES;
    const start = internals._emscripten_stack_get_current() - size;
    const thread = internals._PyThreadState_Get();
    internals._PyUnstable_ThreadState_SetStackProtection(thread, start, size);
  };

  let nextLook = Number.POSITIVE_INFINITY;
  let broken: RunResult["end"] | undefined;
  let questions = 0;
  // It stands in for shared memory, which needs special headers. Python reads a signal from it.
  const signal = {
    get 0(): number {
      if (++questions % QUESTIONS_A_LOOK !== 0 || nextLook === Number.POSITIVE_INFINITY) return 0;
      const limit = output.isFull ? "output" : usesTooMuch() ? "memory" : undefined;
      if (performance.now() < nextLook && (broken || !limit)) return 0;
      broken ??= limit ?? "time";
      nextLook = performance.now() + REMINDER_MS;
      return SIGINT;
    },
    set 0(_: number) {},
  };
  python.setInterruptBuffer(signal as unknown as Int32Array);

  return ({ program: { name, source, caller }, input, seconds, stack }) => {
    limitStack(stack);
    const path = `${name}.py`;
    python.FS.writeFile(path, source);
    if (input === null) {
      const errors = harness.syntax_error(source, path);
      return { end: { status: errors ? 1 : 0 }, output: "", errors, seconds: 0 };
    }
    python.FS.writeFile("/tmp/stdin", input);
    [output.text, errors.text, broken] = ["", "", undefined];
    const started = performance.now();
    let status: number | string = 1;
    let isSpoiled = false;
    nextLook = started + 1000 * seconds;
    try {
      status = harness.run(source, path, CALLER, caller ?? "");
    } catch (error) {
      // The interpreter itself has failed, most often because the browser's stack is full.
      [output.text, errors.text, isSpoiled] = ["", String(error), true];
    }
    nextLook = Number.POSITIVE_INFINITY;
    const spent = {
      seconds: (performance.now() - started) / 1000,
      isSpoiled: isSpoiled || usesTooMuch(),
    };
    if (typeof status === "string")
      return { end: "unsupported", output: "", errors: status, ...spent };
    const isStackFull = status !== 0 && FULL_STACK.test(errors.text);
    const lack = /^MemoryError/m.test(errors.text) ? "memory" : isStackFull ? "stack" : undefined;
    const end = broken ?? (output.isFull ? "output" : (lack ?? { status }));
    const said =
      broken === "memory"
        ? "MemoryError"
        : broken
          ? callTimes(errors.text)
          : errors.text.slice(-MAX_ERRORS);
    const isCut = typeof end === "string";
    return {
      end,
      output: isCut ? output.text.slice(0, MAX_ERRORS) : output.text,
      errors: said,
      ...spent,
    };
  };
}

self.onmessage = async ({ data: folder }: MessageEvent<string>) => {
  try {
    const run = serve(await load(folder));
    self.onmessage = ({ data }: MessageEvent<Order>) => send(run(data));
    send("ready");
  } catch (error) {
    send({ failed: String(error) });
  }
};

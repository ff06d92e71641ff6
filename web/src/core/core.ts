// The Rust code, in a worker.

import fullUrl from "../../generated/full.wasm?url";
import solverUrl from "../../generated/solver.wasm?url";
import type { Message, Questions } from "./types";
import workerUrl from "./worker?worker&url";

export type Reply<T> = { value: T; error?: undefined } | { error: Message; value?: undefined };
export type Question = keyof Questions;
export type Given<Q extends Question> = Questions[Q][0];
export type Answer<Q extends Question> = Reply<Questions[Q][1]>;

const NOT_LOADED = "a part of this page could not be loaded. Check your connection, and try again";
const TOO_LARGE = "this is more than the browser can compute. Try a smaller input";

export async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} has the status ${response.status}`);
  return response;
}

/** All that the small build, which the first view loads, can answer. */
const OF_SOLVER: Question[] = ["puzzles", "search", "solve"];

type Parts = Promise<[module: WebAssembly.Module, script: string]>;

/** They are kept, so that a new worker starts without the network. */
const kept = new Map<string, Parts>();

function loadParts(moduleUrl: string): Parts {
  const parts =
    kept.get(moduleUrl) ??
    Promise.all([
      download(moduleUrl).then(async (file) => WebAssembly.compile(await file.arrayBuffer())),
      download(workerUrl).then(async (file) => URL.createObjectURL(await file.blob())),
    ]);
  kept.set(moduleUrl, parts);
  parts.catch(() => kept.delete(moduleUrl));
  return parts;
}

/** It answers one question at a time. Its first question decides which build it runs. */
export class Core {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  async ask<Q extends Question>(ask: Q, given: Given<Q>): Promise<Answer<Q>> {
    const loaded = await loadParts(OF_SOLVER.includes(ask) ? solverUrl : fullUrl).catch(
      () => undefined,
    );
    if (!loaded) return { error: { text: NOT_LOADED } };
    const [module, script] = loaded;
    if (!this.#worker) {
      this.#worker = new Worker(script);
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    const reply = await new Promise<Answer<Q> | null>((resolve) => {
      this.#abandon = worker.onerror = () => resolve(null);
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ ask, ...given });
    });
    if (!reply && worker === this.#worker) this.stop();
    return reply ?? { error: { text: TOO_LARGE } };
  }

  /** Ends what it is doing. The next question starts it again. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon?.();
  }
}

// Drives a test: the Rust code says what to run, and a runner of that language runs it.

import { Core, type Reply } from "../core/core";
import type { Activity, Language, Report, Test } from "../core/types";
import { connect as connectJavaScript } from "./javascript/connect";
import { connect as connectPython } from "./python/connect";
import { NotLoaded, Runner } from "./runner";
import { withoutTypes } from "./typescript";

export const LANGUAGE_NAMES: Record<Language, string> = {
  python: "Python",
  javascript: "JavaScript",
  typescript: "TypeScript",
};

const JAVASCRIPT = new Runner(connectJavaScript, 0.4);

/** They outlive a test, since Python is slow to start. */
const RUNNERS: Record<Language, Runner> = {
  python: new Runner(connectPython, 1.5),
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
};

export type Progress = Activity | { stage: "loading"; language: Language; share: number };

/** After `signal`, it does nothing more, and what it returns means nothing. */
export async function search(
  test: Test,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Reply<Report>> {
  const core = new Core();
  let language = test.solution.language;
  const stop = (): void => core.stop();
  signal.addEventListener("abort", stop);
  try {
    const loaded = new Set<Language>();
    let started = performance.now();
    let reply = await core.ask("startTest", test);
    while (reply.value && "order" in reply.value && !signal.aborted) {
      const { order } = reply.value;
      language = order.program.language;
      const runner = RUNNERS[language];
      // Loading a language is no part of the search's time, but starting it again is.
      const waited = performance.now();
      await runner.start((share) => onProgress({ stage: "loading", language, share }));
      const ready = language === "typescript" ? await withoutTypes(order) : order;
      if (!loaded.has(language)) started += performance.now() - waited;
      loaded.add(language);
      onProgress(order.activity);
      const run = "end" in ready ? ready : await runner.run(ready, signal);
      signal.throwIfAborted();
      reply = await core.ask("continueTest", {
        run,
        now: (performance.now() - started) / 1000,
      });
    }
    if (reply.value && "report" in reply.value) return { value: reply.value.report };
    return { error: reply.error ?? { text: "the test was stopped" } };
  } catch (error) {
    if (!(error instanceof NotLoaded)) return { error: { text: `the test was stopped: ${error}` } };
    const text = `${LANGUAGE_NAMES[language]} could not be loaded`;
    return {
      error: { text, help: "check your connection, and try again", details: error.message },
    };
  } finally {
    signal.removeEventListener("abort", stop);
    core.stop();
  }
}

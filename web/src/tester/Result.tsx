import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { MAX_LINK_LENGTH, solverLink } from "../address";
import type { Input, Report, Test } from "../core/types";
import { useAnswer } from "../core/useAnswer";
import { written } from "../editors/write";
import { Notes, Sentence, Verbatim } from "../parts/basics";
import { Explanation } from "../parts/Explanation";
import { FigureView } from "../parts/FigureView";
import { useWidth } from "../parts/useWidth";
import { MAX_ERRORS } from "./runner";
import { LANGUAGE_NAMES } from "./search";

const TITLES: Record<Report["verdict"], string> = {
  passed: "No mistake found",
  unchecked: "The answers were not checked",
  inconclusive: "This test shows too little",
  "wrong-answer": "Wrong answer",
  crash: "Your code stopped with an error",
  "time-limit": "Your code took too long",
  "memory-limit": "Your code used too much memory",
  "output-limit": "Your code printed too much",
  "compile-error": "Your code has a syntax error",
};

const MAX_SHOWN = 5000;

interface TextProps {
  title: string;
  text: string;
  isMessage?: boolean;
}

function Text({ title, text, isMessage }: TextProps): JSX.Element {
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  return (
    <div class={isMessage ? "messages" : undefined}>
      <h3>{title}</h3>
      <Verbatim label={title} text={text.trim() ? shown.trimEnd() : "(nothing)"} />
    </div>
  );
}

/** The picture of a puzzle's input, and why its answer is right. */
function Why({
  puzzle,
  text,
  options,
}: {
  puzzle: string;
  text: string;
  options: Input["options"];
}): JSX.Element {
  const [box, width] = useWidth();
  const given = useMemo(
    () => ({ puzzle, input: { text, options: { ...options, judge: "true" } }, step: null, width }),
    [puzzle, text, options, width],
  );
  const { value: solved } = useAnswer("solve", given);
  const link = solverLink(puzzle, solved?.editor ? written(solved.editor, options) : given.input);
  return (
    <div ref={box}>
      {solved?.figure && <FigureView figure={solved.figure} />}
      <details>
        <summary>Why</summary>
        {solved && <Explanation blocks={solved.explanation} />}
      </details>
      {solved && link.length < MAX_LINK_LENGTH && (
        <a class="button" href={link}>
          Open this input in the solver
        </a>
      )}
    </div>
  );
}

function Passed({ report: { complete, compared, largest } }: { report: Report }): JSX.Element {
  const [count, size] = [compared, largest].map((number) => number.toLocaleString("en"));
  if (complete) return <p>Your code is right on every possible input. There are {count}.</p>;
  return (
    <p>
      Inputs on which your code was right: {count}. The most values in one of them: {size}. That is
      evidence, but no proof. Speed on large inputs is not judged here.
    </p>
  );
}

function Failed({ report }: { report: Report }): JSX.Element {
  const { verdict, input = "", alone, call, test_box, expected, got = "", errors, hint } = report;
  return (
    <>
      <Text title="On this input" text={input} />
      {alone && <Text title="This case gets another answer alone" text={alone} />}
      {call && <Text title="Your function was called as" text={call} />}
      {test_box && <Text title="For LeetCode's test box" text={test_box} />}
      <div class="pair">
        {expected && <Text title={alone ? "Each case alone gave" : "Expected"} text={expected} />}
        {(got || verdict === "wrong-answer") && <Text title="Your code gave" text={got} />}
      </div>
      {errors && <Text title="Its messages" text={errors} isMessage />}
      {hint && (
        <div class="hint">
          <Sentence text={hint} />
        </div>
      )}
    </>
  );
}

interface Props {
  report: Report;
  test: Test;
}

export function Result({ report, test }: Props): JSX.Element {
  const { verdict, input } = report;
  const isDoubtful = verdict === "inconclusive" || verdict === "unchecked";
  // A worker cuts the output of a run that it ends.
  const isFlood = verdict === "time-limit" && (report.got?.length ?? 0) > MAX_ERRORS / 2;
  const isPartial = verdict === "passed" && report.unjudged > 0;
  return (
    <section
      class={isPartial || isDoubtful ? "card verdict partial" : "card verdict"}
      data-verdict={verdict}
    >
      <h2>
        {TITLES[verdict]}
        {isFlood && ", and did not stop printing"}
        {isPartial && ", but not all could be checked"}
        {report.reading && `, reading ${report.reading.replaceAll("`", '"')}`}
      </h2>
      {isDoubtful && <Sentence text={report.notes[0] ?? ""} />}
      {verdict === "passed" ? (
        <Passed report={report} />
      ) : verdict === "compile-error" ? (
        <Text
          title={`Read as ${LANGUAGE_NAMES[test.solution.language]}`}
          text={report.got ?? ""}
          isMessage
        />
      ) : (
        input !== undefined && <Failed report={report} />
      )}
      <Notes notes={report.notes.slice(isDoubtful ? 1 : 0)} />
      {"puzzle" in test.problem && input && (
        <Why puzzle={test.problem.puzzle} options={test.problem.options} text={input} />
      )}
    </section>
  );
}

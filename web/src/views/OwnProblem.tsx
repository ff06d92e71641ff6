import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Code } from "../core/types";
import { useAnswer } from "../core/useAnswer";
import { Heading, Notes, Unsaved, Verbatim } from "../parts/basics";
import { TextInput } from "../parts/TextInput";
import { isUnsaved, useStorage, write } from "../storage";
import { CodePanel } from "../tester/CodePanel";
import { useTest } from "../tester/current";
import { hasChecker, OwnSettings, settingsOf } from "../tester/Settings";
import { TestControls, TestStatus } from "../tester/TestPanel";
import { NOTATION } from "./example";
import { ProblemBar } from "./ProblemBar";
import { chosenProblem, codeOf, shapeOf } from "./problems";

function ShapePanel({ item, shape }: { item: string; shape: string }): JSX.Element {
  const [seed, setSeed] = useState(1);
  const given = useMemo(() => ({ shape, seed }), [shape, seed]);
  const { value: sample, error } = useAnswer("sample", given);
  return (
    <section class="card">
      <h2>1. Describe the input</h2>
      <p class="aside">Write one line for each line of the input. This description is a shape.</p>
      <div class="columns even">
        <div>
          <TextInput
            label="Shape"
            text={shape}
            error={error}
            onInput={(text) => write(item, text)}
          />
          {isUnsaved(item) && <Unsaved what="this shape" />}
          <Notes notes={sample?.notes.map(({ text, help }) => `${text}: ${help}`) ?? []} />
        </div>
        <div class={error ? "sample outdated" : "sample"}>
          <h3>An input of this shape</h3>
          <Verbatim label="Sample input" text={sample?.text ?? ""} />
          <button type="button" onClick={() => setSeed(seed + 1)}>
            Show another
          </button>
        </div>
      </div>
      <details>
        <summary>What a shape can say</summary>
        <dl class="notation">
          {NOTATION.map(([line, meaning]) => (
            <div key={line}>
              <dt>
                <code>{line}</code>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <p>
          <a href="./shapes.txt" target="_blank" rel="noopener">
            The whole notation
          </a>
        </p>
      </details>
    </section>
  );
}

function unlessBlank({ language, source }: Code): Code | undefined {
  return source.trim() ? { language, source } : undefined;
}

export function OwnProblem(): JSX.Element {
  useStorage();
  const folder = chosenProblem();
  const shape = shapeOf(folder);
  const [reference, solution] = [codeOf(folder, "reference"), codeOf(folder, "solution")];
  const checker = hasChecker(folder) ? codeOf(folder, "checker") : undefined;
  const test = useTest(folder, {
    problem: { shape, reference: unlessBlank(reference), checker: checker && unlessBlank(checker) },
    solution: { language: solution.language, source: solution.source },
    ...settingsOf(folder),
  });
  return (
    <>
      <Heading>A problem of your own</Heading>
      <p class="statement">
        Your solution is compared with a simple one on many inputs. If they ever differ, you get a
        small input that shows it. Try the example first: its fast solution has a mistake.
      </p>
      <ProblemBar folder={folder} />
      <div class="stack" key={folder}>
        <ShapePanel item={`${folder}/shape`} shape={shape} />
        <div class="columns even">
          <CodePanel
            title="2. The reference"
            code={reference}
            errorLine={test.errorLine("reference")}
          >
            A solution that you trust. It may be slow.
          </CodePanel>
          <CodePanel
            title="3. Your solution"
            code={solution}
            errorLine={test.errorLine("solution")}
          >
            A program that reads the input, or a function that takes it.
          </CodePanel>
        </div>
        {checker && (
          <CodePanel title="4. The checker" code={checker} errorLine={test.errorLine("checker")}>
            It returns whether an answer is right. If it needs no reference, leave that empty.
          </CodePanel>
        )}
        <TestControls test={test}>
          <OwnSettings folder={folder} />
        </TestControls>
        <TestStatus test={test} />
      </div>
    </>
  );
}

import type { JSX } from "preact";
import type { Code } from "../core/types";
import { Heading } from "../parts/basics";
import { useStorage } from "../storage";
import { CodePanel } from "../tester/CodePanel";
import { useTest } from "../tester/current";
import { hasChecker, OwnSettings, settingsOf } from "../tester/Settings";
import { TestControls, TestStatus } from "../tester/TestPanel";
import { ProblemBar } from "./ProblemBar";
import { ProblemPanel } from "./ProblemPanel";
import { chosenProblem, codeOf, shapeOf, statementOf } from "./problems";

function unlessBlank({ language, source }: Code): Code | undefined {
  return source.trim() ? { language, source } : undefined;
}

export function OwnProblem(): JSX.Element {
  useStorage();
  const folder = chosenProblem();
  const [reference, solution] = [codeOf(folder, "reference"), codeOf(folder, "solution")];
  const checker = hasChecker(folder) ? codeOf(folder, "checker") : undefined;
  const test = useTest(folder, {
    problem: {
      statement: statementOf(folder),
      shape: shapeOf(folder),
      reference: unlessBlank(reference),
      checker: checker && unlessBlank(checker),
    },
    solution: { language: solution.language, source: solution.source },
    ...settingsOf(folder),
  });
  return (
    <>
      <Heading>A problem of your own</Heading>
      <p class="statement">
        Paste a statement and your solution, and get a small input on which it fails. Or try the
        example first: its fast solution has a mistake.
      </p>
      <ProblemBar folder={folder} />
      <div class="stack" key={folder}>
        <ProblemPanel folder={folder} />
        <div class="columns even">
          <CodePanel
            title="2. Your solution"
            code={solution}
            errorLine={test.errorLine("solution")}
          >
            A program that reads the input, or a function that takes it.
          </CodePanel>
          <CodePanel
            title="3. A reference"
            code={reference}
            errorLine={test.errorLine("reference")}
          >
            Optional: a slow solution that you trust. It finds far more wrong answers.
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

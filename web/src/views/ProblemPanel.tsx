// What a problem's input is: its statement, and the shape that is read from that or written by hand.

import type { JSX, TargetedClipboardEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Core } from "../core/core";
import { useAnswer } from "../core/useAnswer";
import { Notes, Notice, Unsaved, Verbatim } from "../parts/basics";
import { TextInput } from "../parts/TextInput";
import { isUnsaved, read, remove, write } from "../storage";
import { NOTATION } from "./example";
import { shapeOf, statementOf } from "./problems";

/** Plain text has lost its powers and indices, so the clipboard's HTML takes its place. */
async function pasteHtml(
  item: string,
  { clipboardData, currentTarget }: TargetedClipboardEvent<HTMLTextAreaElement>,
): Promise<void> {
  const html = clipboardData?.getData("text/html");
  if (!html) return;
  const { value, selectionStart, selectionEnd } = currentTarget;
  const pasted = (text: string): string =>
    value.slice(0, selectionStart) + text + value.slice(selectionEnd);
  const plain = pasted(clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "");
  const core = new Core();
  const { value: text } = await core.ask("textOfHtml", { text: html });
  core.stop();
  if (text && read(item) === plain) write(item, pasted(text));
}

function Notation(): JSX.Element {
  return (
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
  );
}

function Shape({ item, shape }: { item: string; shape: string }): JSX.Element {
  const [seed, setSeed] = useState(1);
  const given = useMemo(() => ({ shape, seed }), [shape, seed]);
  const { value: sample, error } = useAnswer("sample", given);
  return (
    <div class="columns even">
      <div>
        <TextInput
          label="Shape"
          text={shape}
          error={shape ? error : undefined}
          onInput={(text) => write(item, text)}
        />
        {isUnsaved(item) && <Unsaved what="this shape" />}
        <Notes notes={sample?.notes.map(({ text, help }) => `${text}: ${help}`) ?? []} />
      </div>
      <div class={error ? "sample outdated" : "sample"}>
        <h3>An input of this shape</h3>
        <Verbatim label="Sample input" text={(shape && sample?.text) || ""} />
        <button type="button" onClick={() => setSeed(seed + 1)}>
          Show another
        </button>
      </div>
    </div>
  );
}

export function ProblemPanel({ folder }: { folder: string }): JSX.Element {
  const [item, text, own] = [`${folder}/statement`, statementOf(folder), shapeOf(folder)];
  const given = useMemo(() => ({ text }), [text]);
  const { value, error } = useAnswer("readStatement", given);
  const reading = error || !text.trim() ? undefined : value;
  const isEdited = reading && own !== undefined && own !== reading.shape;
  const readAgain = (): void => {
    if (confirm("Replace your shape with that of the statement?")) remove(`${folder}/shape`);
  };
  return (
    <section class="card">
      <h2>1. The problem</h2>
      <p class="aside">
        Paste the whole statement, with its constraints and examples. Or write a shape: one line for
        each line of the input.
      </p>
      <label class="field-name" for="statement">
        Statement
      </label>
      <div class="text-input pasted">
        <textarea
          id="statement"
          value={text}
          rows={text ? 8 : 3}
          placeholder="From LeetCode, Codeforces, AtCoder, CSES or Kattis"
          spellcheck={false}
          onInput={(event) => write(item, event.currentTarget.value)}
          onPaste={(event) => void pasteHtml(item, event)}
        />
      </div>
      {error && text.trim() && <Notice message={error} />}
      {isUnsaved(item) && <Unsaved what="this statement" />}
      {reading && (
        <p class="aside reading">
          {isEdited ? "The shape below is your own, and not the statement's. " : reading.summary}
          {isEdited && (
            <button type="button" onClick={readAgain}>
              Use the statement's shape
            </button>
          )}
        </p>
      )}
      <Shape item={`${folder}/shape`} shape={own ?? reading?.shape ?? ""} />
      <Notation />
    </section>
  );
}

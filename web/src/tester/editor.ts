// CodeMirror. It is large, so this module is loaded only when an editor is shown.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript, javascriptLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { python, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Code, Language } from "../core/types";

export interface CodeEditor {
  /** It can be undone, and is not reported as a change. */
  setSource(source: string): void;
  /** Whether the text has fewer syntax errors in that language than in the editor's. */
  isWrittenIn(other: Language): boolean;
  /** What it held before code in that language was put into it. */
  textBefore(other: Language): string | undefined;
  markLine(line: number | undefined): void;
  destroy(): void;
}

const GRAMMARS = {
  python: pythonLanguage,
  javascript: javascriptLanguage,
  typescript: typescriptLanguage,
};

function countErrors(source: string, language: Language): number {
  let errors = 0;
  GRAMMARS[language].parser.parse(source).iterate({
    enter({ type }) {
      if (type.isError) errors += 1;
    },
  });
  return errors;
}

export function createEditor(
  parent: HTMLElement,
  label: string,
  { language, source }: Code,
  onChange: (source: string) => void,
): CodeEditor {
  const marks = new Compartment();
  const fitsBetter = (text: string, other: Language): boolean =>
    countErrors(text, other) < countErrors(text, language);
  /** What it held before each paste and each change to all of it, the oldest first. */
  const earlier = [source];
  const view = new EditorView({
    parent,
    doc: source,
    extensions: [
      language === "python"
        ? [python(), indentUnit.of("    ")]
        : javascript({ typescript: language === "typescript" }),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      marks.of([]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, startState, state }) => {
        if (!docChanged || transactions.some((it) => it.annotation(Transaction.remote))) return;
        const { from, to } = startState.selection.main;
        const isPaste = transactions.some((it) => it.isUserEvent("input.paste"));
        if (isPaste || to - from === startState.doc.length) earlier.push(startState.doc.toString());
        onChange(state.doc.toString());
      }),
    ],
  });
  return {
    setSource(source) {
      const [old, text] = [view.state.doc.toString(), view.state.toText(source).toString()];
      if (text === old) return;
      // What both start with is left alone, so that the cursor and the scrolling stay.
      let from = 0;
      while (text[from] === old[from]) from += 1;
      view.dispatch({
        changes: { from, to: old.length, insert: text.slice(from) },
        annotations: Transaction.remote.of(true),
      });
    },
    isWrittenIn: (other) => fitsBetter(view.state.doc.toString(), other),
    textBefore: (other) => earlier.findLast((text) => text.trim() && !fitsBetter(text, other)),
    markLine(line) {
      const { doc } = view.state;
      if (!line || line > doc.lines) return view.dispatch({ effects: marks.reconfigure([]) });
      const { from } = doc.line(line);
      const mark = Decoration.set(Decoration.line({ class: "error-line" }).range(from));
      view.dispatch({ effects: marks.reconfigure(EditorView.decorations.of(mark)) });
      view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 2;
    },
    destroy: () => view.destroy(),
  };
}

// A user's code, which is stored once for each language.

import type { Code, Language } from "../core/types";
import { choose, chosen, isUnsaved, read, remove, write } from "../storage";

export interface StoredCode extends Code {
  /** Of its item. */
  key: string;
  /** What the editor starts with. */
  starter: string | undefined;
  /** Whether there is a source yet. */
  isReady: boolean;
  isUnsaved: boolean;
  set(source: string): void;
  /** What the user has written in a language. */
  written(language: Language): string | null;
  choose(language: Language): void;
  /** Makes the source that of another language, and puts `earlier` back in its place. */
  move(language: Language, earlier: string | undefined): void;
}

export function chosenLanguage(key: string): Language {
  const language = chosen(key);
  return language === "javascript" || language === "typescript" ? language : "python";
}

export function storedCode(folder: string, languageKey: string, starter?: string): StoredCode {
  const language = chosenLanguage(languageKey);
  const key = `${folder}/${language}`;
  const source = read(key) ?? starter;
  return {
    key,
    language,
    source: source ?? "",
    starter,
    isReady: source !== undefined,
    isUnsaved: isUnsaved(`${folder}/`),
    set: (source) => write(key, source),
    written: (language) => read(`${folder}/${language}`),
    choose: (language) => choose(languageKey, language),
    move(language, earlier) {
      write(`${folder}/${language}`, source ?? "");
      if (earlier === undefined || earlier === starter) remove(key);
      else write(key, earlier);
    },
  };
}

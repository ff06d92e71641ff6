// Problems of one's own. Each is a folder of stored items, and can be saved as a file.

import type { Language } from "../core/types";
import { choose, chosen, keys, read, remove, write } from "../storage";
import { chosenLanguage, type StoredCode, storedCode } from "../tester/code";
import { forgetTest } from "../tester/current";
import { hasChecker, OWN_SETTINGS } from "../tester/Settings";
import { CHECKER, REFERENCE, SHAPE, SOLUTION } from "./example";

const FIRST = "problem";
const CHOSEN = "chosen-problem";
const FOLDER = /^problem(-\w+)?(?=\/)/;
const FIRST_NAME = "My problem";

const FORMAT = "puzzlewise-problem";
const VERSION = 1;
const MAX_FILE_BYTES = 5_000_000;

const STARTERS = { reference: REFERENCE, solution: SOLUTION, checker: CHECKER };
const CHOICES = Object.keys(STARTERS).map((role) => `${role}-language`);
const SOURCES = Object.entries(STARTERS).flatMap(([role, sources]) =>
  Object.keys(sources).map((language) => `${role}/${language}`),
);
const ITEMS = ["name", "statement", "shape", ...CHOICES, ...SOURCES, ...OWN_SETTINGS];

type Items = Record<string, string>;
type Role = keyof typeof STARTERS;

/** Its message follows the file's name. */
export class BadFile extends Error {}

/** The folder of the problem that this tab shows. Another tab may have deleted the chosen one. */
export function chosenProblem(): string {
  const folder = chosen(CHOSEN);
  return storedProblems().includes(folder) ? folder : FIRST;
}

export function chooseProblem(folder: string): void {
  choose(CHOSEN, folder);
}

function storedProblems(): string[] {
  return keys().flatMap((key) => FOLDER.exec(key)?.[0] ?? []);
}

/** The oldest first. */
export function allProblems(): string[] {
  return [...new Set([...storedProblems(), chosenProblem()])].sort();
}

export function nameOf(folder: string): string {
  return read(`${folder}/name`) ?? FIRST_NAME;
}

export function statementOf(folder: string): string {
  return read(`${folder}/statement`) ?? "";
}

/** The example gives way to a statement. */
function showsExample(folder: string): boolean {
  return !statementOf(folder).trim();
}

/** There is none while the statement gives it. */
export function shapeOf(folder: string): string | undefined {
  return read(`${folder}/shape`) ?? (showsExample(folder) ? SHAPE : undefined);
}

export function codeOf(folder: string, role: Role): StoredCode {
  const languageKey = `${folder}/${role}-language`;
  const language: Language = chosenLanguage(languageKey);
  const starter = showsExample(folder) || role === "checker" ? STARTERS[role][language] : "";
  return storedCode(`${folder}/${role}`, languageKey, starter);
}

/** A name that another problem has gets a number. */
export function renameProblem(folder: string, wanted: string): void {
  const others = storedProblems().filter((other) => other !== folder);
  const taken = new Set(others.map(nameOf));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  write(`${folder}/name`, name);
}

export function addProblem({ name, ...items }: Items): void {
  const folder = `${FIRST}-${Date.now()}`;
  renameProblem(folder, name?.trim() || FIRST_NAME);
  for (const [key, text] of Object.entries(items))
    (CHOICES.includes(key) ? choose : write)(`${folder}/${key}`, text);
  chooseProblem(folder);
}

export function deleteProblem(folder: string): void {
  forgetTest(folder);
  for (const key of ITEMS) remove(`${folder}/${key}`);
  chooseProblem(storedProblems().sort().at(-1) ?? FIRST);
}

function rolesOf(withChecker: boolean): Role[] {
  return withChecker ? ["reference", "solution", "checker"] : ["reference", "solution"];
}

/** It holds the starting texts that are shown too, since a later page may have others. */
export function fileOf(folder: string): string {
  const items: Items = { name: nameOf(folder) };
  if (showsExample(folder)) items.shape = shapeOf(folder) ?? SHAPE;
  for (const role of rolesOf(hasChecker(folder))) {
    const { language, source } = codeOf(folder, role);
    items[`${role}-language`] = language;
    items[`${role}/${language}`] = source;
  }
  for (const key of ITEMS) {
    const text = read(`${folder}/${key}`);
    if (text !== null) items[key] ??= text;
  }
  return `${JSON.stringify({ format: FORMAT, version: VERSION, items }, null, 2)}\n`;
}

export async function itemsIn(file: File): Promise<Items> {
  const [foreign, damaged] = ["is no problem that this page has saved", "is damaged"];
  if (file.size > MAX_FILE_BYTES) throw new BadFile(`is larger than ${MAX_FILE_BYTES / 1e6} MB`);
  const text = await file.text().catch(() => {
    throw new BadFile("could not be read");
  });
  let saved: { format?: unknown; version?: unknown; items?: object } | null;
  try {
    saved = JSON.parse(text);
  } catch {
    throw new BadFile(text.includes(FORMAT) ? damaged : foreign);
  }
  if (saved?.format !== FORMAT) throw new BadFile(foreign);
  if (Number(saved.version) > VERSION) throw new BadFile("needs a later version of this page");
  const entries = Object.entries(saved.items ?? {});
  const items: Items = Object.fromEntries(entries);
  const hasCode = (role: string): boolean => `${role}/${items[`${role}-language`]}` in items;
  const isWhole =
    saved.version === VERSION &&
    entries.every(([key, text]) => ITEMS.includes(key) && typeof text === "string") &&
    ("shape" in items || "statement" in items) &&
    rolesOf(items["has-checker"] === "true").every(hasCode);
  if (!isWhole) throw new BadFile(damaged);
  return items;
}

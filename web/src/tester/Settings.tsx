// What is under "More options". Each setting is an item in the folder of its puzzle or problem.

import type { ComponentChildren, JSX } from "preact";
import type { Puzzle, Test } from "../core/types";
import { Unsaved } from "../parts/basics";
import { Options } from "../parts/Options";
import { isUnsaved, read, remove, write } from "../storage";

export const OWN_SETTINGS = ["function", "tolerance", "ignore-case", "adapt", "has-checker"];
const ALL_SETTINGS = [...OWN_SETTINGS, "inputs", "rules"];

const TOLERANCES = ["0.001", "0.000001", "0.000000001"];

export function settingsOf(folder: string): Omit<Test, "problem" | "solution"> {
  return {
    function: read(`${folder}/function`)?.trim() || undefined,
    tolerance: Number(read(`${folder}/tolerance`)) || undefined,
    ignoresCase: read(`${folder}/ignore-case`) === "true",
    adapts: read(`${folder}/adapt`) === "true",
  };
}

export function hasChecker(folder: string): boolean {
  return read(`${folder}/has-checker`) === "true";
}

function rulesOf(folder: string, puzzle: Puzzle): Record<string, string> {
  const given = [...new URLSearchParams(read(`${folder}/rules`) ?? "")];
  return Object.fromEntries(given.filter(([key]) => puzzle.rules.some(({ name }) => name === key)));
}

export function taskOf(folder: string, puzzle: Puzzle): Test["problem"] {
  const inputs = read(`${folder}/inputs`);
  const narrowed = inputs?.trim() ? inputs : null;
  return { puzzle: puzzle.id, options: rulesOf(folder, puzzle), narrowed };
}

/** A setting that is as it was at first has no item. */
function set(key: string, text: string, usual = ""): void {
  if (text === usual) remove(key);
  else write(key, text);
}

interface FrameProps {
  folder: string;
  /** The names of those in `children` that are set, since they are out of sight. */
  given: (string | false)[];
  children: ComponentChildren;
}

function Frame({ folder, given, children }: FrameProps): JSX.Element {
  const key = `${folder}/function`;
  const names = [read(key)?.trim() && "Function", ...given].filter(Boolean);
  return (
    <details class="settings">
      <summary>
        More options {names.length > 0 && <span class="given">{names.join(", ")}</span>}
      </summary>
      <div class="card">
        <label class="setting">
          <b>Function</b>
          <input
            type="text"
            autocapitalize="off"
            spellcheck={false}
            value={read(key) ?? ""}
            onInput={(event) => set(key, event.currentTarget.value)}
          />
          <span class="aside">The one to test, if your code has several.</span>
        </label>
        {children}
        {ALL_SETTINGS.some((name) => isUnsaved(`${folder}/${name}`)) && (
          <Unsaved what="a setting" />
        )}
      </div>
    </details>
  );
}

interface SwitchProps {
  item: string;
  label: string;
  children: string;
}

function Switch({ item, label, children }: SwitchProps): JSX.Element {
  return (
    <label class="setting">
      <b>{label}</b>
      <input
        type="checkbox"
        checked={read(item) === "true"}
        onChange={(event) => set(item, event.currentTarget.checked ? "true" : "")}
      />
      <span class="aside">{children}</span>
    </label>
  );
}

export function OwnSettings({ folder }: { folder: string }): JSX.Element {
  const { tolerance, ignoresCase, adapts } = settingsOf(folder);
  const given = [!!tolerance && "Decimals", !!ignoresCase && "Ignore case", !!adapts && "Adapt"];
  const key = `${folder}/tolerance`;
  // A file may bring another.
  const tolerances = new Set([...TOLERANCES, read(key)].filter(Boolean));
  return (
    <Frame folder={folder} given={given}>
      <label class="setting">
        <b>Decimals</b>
        <select value={read(key) ?? ""} onChange={(event) => set(key, event.currentTarget.value)}>
          <option value="">No tolerance</option>
          {[...tolerances].map((value) => (
            <option key={value}>{value}</option>
          ))}
        </select>
        <span class="aside">By how much two answers with a decimal point may differ.</span>
      </label>
      <Switch item={`${folder}/ignore-case`} label="Ignore case">
        Take Yes for YES.
      </Switch>
      <Switch item={`${folder}/has-checker`} label="Checker">
        If several answers are right, write a function that tells whether one is.
      </Switch>
      <Switch item={`${folder}/adapt`} label="Adapt">
        Run a listing from a tutorial, or code that answers in other words than the reference.
      </Switch>
    </Frame>
  );
}

export function PuzzleSettings({
  folder,
  puzzle,
}: {
  folder: string;
  puzzle: Puzzle;
}): JSX.Element {
  const key = `${folder}/inputs`;
  const [inputs, options] = [read(key), rulesOf(folder, puzzle)];
  const shape = inputs ?? puzzle.shape;
  const given = [!!inputs?.trim() && "Inputs", Object.keys(options).length > 0 && "Rules"];
  return (
    <Frame folder={folder} given={given}>
      <label class="setting">
        <b>Inputs</b>
        <textarea
          rows={Math.min(8, shape.split("\n").length + 1)}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={shape}
          onInput={(event) => set(key, event.currentTarget.value, puzzle.shape)}
        />
        <span class="aside">
          Their shape. Narrow these limits if your code was written for smaller ones.
        </span>
      </label>
      {inputs !== null && (
        <button type="button" class="quiet" onClick={() => remove(key)}>
          Use the full limits
        </button>
      )}
      {puzzle.rules.length > 0 && (
        <Options
          controls={puzzle.rules}
          input={{ text: "", options }}
          onInput={({ options }) => set(`${folder}/rules`, String(new URLSearchParams(options)))}
        />
      )}
    </Frame>
  );
}

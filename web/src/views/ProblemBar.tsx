import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Message } from "../core/types";
import { Notice, Unsaved } from "../parts/basics";
import { isUnsaved } from "../storage";
import {
  addProblem,
  allProblems,
  BadFile,
  chooseProblem,
  deleteProblem,
  fileOf,
  itemsIn,
  nameOf,
  renameProblem,
} from "./problems";

function saveFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Choosing among one's problems, and keeping them. */
export function ProblemBar({ folder }: { folder: string }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<Message>();
  const name = nameOf(folder);

  const open = async (field: HTMLInputElement): Promise<void> => {
    const file = field.files?.[0];
    if (!file) return;
    setError(undefined);
    try {
      addProblem(await itemsIn(file));
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      const text = `the file “${file.name}” ${error.message}`;
      setError({ text, help: "nothing was changed. Choose a file from “Save as a file”" });
    }
    // The same file may be chosen again.
    field.value = "";
  };
  const actions: Record<string, () => void> = {
    New() {
      const wanted = prompt("The name of the new problem", "New problem")?.trim();
      if (wanted) addProblem({ name: wanted });
    },
    Rename() {
      const wanted = prompt("The name of this problem", name)?.trim();
      if (wanted) renameProblem(folder, wanted);
    },
    Delete() {
      if (confirm(`Delete “${name}”, with its statement, its shape and its code?`))
        deleteProblem(folder);
    },
    "Save as a file": () => saveFile(`${name}.puzzlewise.json`, fileOf(folder)),
    "Open a file": () => picker.current?.click(),
  };
  return (
    <div class="problems">
      <div class="row">
        <select
          aria-label="Problem"
          value={folder}
          onChange={(event) => {
            setError(undefined);
            chooseProblem(event.currentTarget.value);
          }}
        >
          {allProblems().map((other) => (
            <option key={other} value={other}>
              {nameOf(other)}
            </option>
          ))}
        </select>
        {Object.entries(actions).map(([label, action]) => (
          <button
            key={label}
            type="button"
            onClick={() => {
              setError(undefined);
              action();
            }}
          >
            {label}
          </button>
        ))}
        <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      </div>
      {isUnsaved(`${folder}/name`) && <Unsaved what="this name" />}
      {error && <Notice message={error} />}
    </div>
  );
}

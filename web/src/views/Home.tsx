import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { listEntry, record } from "../address";
import type { Puzzle } from "../core/types";
import { useAnswer } from "../core/useAnswer";
import { Drawing, Heading } from "../parts/basics";

interface Props {
  puzzles: Puzzle[];
  parameters: URLSearchParams;
}

export function Home({ puzzles, parameters }: Props): JSX.Element {
  const [typed, setTyped] = useState<{ query: string; parameters: URLSearchParams }>();
  const query = typed?.parameters === parameters ? typed.query : (parameters.get("find") ?? "");
  const setQuery = (query: string): void => {
    setTyped({ query, parameters });
    record(listEntry(query));
  };
  const { value: found } = useAnswer(
    "search",
    useMemo(() => ({ query }), [query]),
  );
  const shown = found?.flatMap((id) => puzzles.filter((puzzle) => puzzle.id === id)) ?? puzzles;
  return (
    <>
      <div class="hero">
        <Heading>See why it works. Find where yours fails.</Heading>
        <p class="lead">
          Classic puzzles, solved exactly. Move the pieces, follow the method step by step, and get
          a small input on which your own code goes wrong.
        </p>
        <input
          type="search"
          aria-label="Find a puzzle"
          placeholder="Find a puzzle by its title"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <p role="status" class={shown.length > 0 ? "unseen" : undefined}>
        {shown.length > 0 ? `Puzzles found: ${shown.length}` : "No puzzle is close to these words."}
      </p>
      <ul class="cards">
        {shown.map((puzzle) => (
          <li key={puzzle.id}>
            <a href={`#/${puzzle.id}`}>
              <Drawing svg={puzzle.thumbnail} />
              <h2>{puzzle.lesson.title}</h2>
              <p>{puzzle.summary}.</p>
            </a>
          </li>
        ))}
        <li class="own">
          <a href="#/problem">
            <h2>A problem of your own</h2>
            <p>Paste a statement and your solution, and get an input on which it fails.</p>
          </a>
        </li>
      </ul>
    </>
  );
}

// One answer, in digits that can be pasted into the puzzle's site.

import type { JSX } from "preact";
import type { Part } from "../jobs.ts";
import { Copy } from "./files.tsx";

interface Props {
  name: string;
  /** Null where there is none, and undefined until that is known. */
  part: Part | null | undefined;
  absence?: string | null;
  /** An example is nobody's answer, and its script would give the puzzle away. */
  isExample?: boolean;
}

export function Answer({ name, part, absence, isExample }: Props): JSX.Element {
  return (
    <article class={isExample ? "answer example" : "answer"}>
      <h3>{name}</h3>
      <p class="row">
        <output aria-label={name}>{part === null ? "none" : (part?.answer ?? "…")}</output>
        {part && (isExample ? <mark>example</mark> : <Copy what={name} text={`${part.answer}`} />)}
      </p>
      {part?.script ? (
        <details open={!isExample}>
          <summary>The shortest script{isExample && " (a spoiler)"}</summary>
          <p>
            It jumps when <code>{part.summary}</code>.
          </p>
          <pre>{part.script}</pre>
          <p class="faint">{part.detail}</p>
        </details>
      ) : (
        <>
          <p>{part?.summary}</p>
          <p class="faint">{part ? part.detail : absence}</p>
        </>
      )}
    </article>
  );
}

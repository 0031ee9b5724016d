// Progress, failures and warnings.

import type { JSX } from "preact";
import type { Diagnostic, Jobs, Report } from "../jobs.ts";
import type { Lane } from "../lane.ts";
import { Button } from "./button.tsx";
import { wordCure } from "./cures.ts";

const STOPPED = { message: "stopped; any change starts the work again" };

/** A failure and those that it carries. */
export function failures(error?: Diagnostic | null): Diagnostic[] {
  return error ? [error, ...(error.others ?? [])] : [];
}

/** The tools put code between backticks. */
export function Prose({ text }: { text?: string | null }): JSX.Element {
  const parts = text?.split(/`([^`]+)`/) ?? [];
  return <>{parts.map((part, n) => (n % 2 ? <code key={n}>{part}</code> : part))}</>;
}

function Note({ note, level }: { note: Diagnostic; level: "error" | "warning" }): JSX.Element {
  const { place, message, help } = note;
  // A failure's message starts with its place, in a compiler's notation.
  const cause = message.replace(`${place?.file}:${place?.line}:${place?.column}: `, "");
  return (
    <p class={`note ${level}`}>
      <b>{level}:</b> {place && `${place.file}, line ${place.line}, column ${place.column}: `}
      <Prose text={cause} />
      <small>
        <Prose text={[help, wordCure(note)].filter(Boolean).join("\n")} />
      </small>
    </p>
  );
}

export function Notes({ report, isStale }: { report?: Report; isStale?: boolean }): JSX.Element {
  return (
    <div aria-live="polite" class={isStale ? "stale" : undefined}>
      {failures(report?.error).map((note, n) => (
        <Note key={n} note={note} level="error" />
      ))}
      {report?.warnings?.map((note, n) => (
        <Note key={n} note={note} level="warning" />
      ))}
    </div>
  );
}

export function Progress(props: { text: string | null; onStop: () => void }): JSX.Element | null {
  return props.text === null ? null : (
    <p class="row progress">
      <progress aria-label="Working" />
      <Button onClick={props.onStop}>Stop</Button>
      {props.text}
    </p>
  );
}

export function Status({ lane }: { lane: Omit<Lane<keyof Jobs>, "run"> }): JSX.Element {
  return (
    <>
      <Progress text={lane.progress.value} onStop={() => lane.stop(STOPPED)} />
      <Notes report={{ error: lane.error.value }} isStale={lane.isOutdated.value} />
    </>
  );
}

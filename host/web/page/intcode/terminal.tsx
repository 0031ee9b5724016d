// A program's output, with the lines that it read, and a prompt for more.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../parts/button.tsx";
import { Field } from "../parts/field.tsx";
import { Save } from "../parts/files.tsx";
import { Notes, Progress } from "../parts/status.tsx";
import { saved } from "../saved.ts";
import {
  canUndo,
  debugging,
  isRunning,
  loading,
  pause,
  runAfresh,
  send,
  transcript,
  undoLine,
} from "./session.ts";
import { looksLikeText, outputOf, piecesOf } from "./transcript.ts";

const OUTPUTS_SHOWN = 20_000;

const PAUSES: Record<string, string> = {
  start: "At the start",
  breakpoint: "At a breakpoint",
  halted: "Halted",
  needs_input: "Waiting for input",
  interrupted: "Stopped",
  flood: "Paused after a flood of output",
  fault: "Faulted",
};

function Screen(): JSX.Element {
  const { printed, past } = transcript.value;
  const pieces = piecesOf(
    printed.slice(Math.max(past - OUTPUTS_SHOWN, 0), past),
    saved.isText.value,
  );
  const screen = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => screen.current?.scrollTo(0, screen.current.scrollHeight), [past]);
  return (
    <>
      <div class="field">
        Output{past > OUTPUTS_SHOWN && " (its end; the saved output has all)"}
      </div>
      <pre
        ref={screen}
        class={saved.isText.value ? "screen tall" : "screen"}
        role="log"
        aria-label="Output"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
        tabIndex={0}
      >
        {pieces.map(({ text, isEcho }, n) => (isEcho ? <kbd key={n}>{text}</kbd> : text))}
      </pre>
    </>
  );
}

function Prompt(): JSX.Element {
  const isOver = ["halted", "fault"].includes(pause.value.stop);
  const submit = (event: Event): void => {
    event.preventDefault();
    send();
  };
  return (
    <form class="row" onSubmit={submit}>
      <Field
        label={saved.isText.value ? "More input (a line of text)" : "More input (numbers)"}
        value={saved.nextInput.value}
        onInput={(typed) => (saved.nextInput.value = typed)}
      />
      <button type="submit" disabled={isOver || isRunning.value}>
        Send
      </button>
      <Button disabled={!canUndo.value} onClick={undoLine}>
        Undo a line
      </Button>
    </form>
  );
}

export function Terminal(): JSX.Element {
  const { printed, past } = transcript.value;
  const showAsText = (): void => {
    saved.isText.value = true;
    runAfresh();
  };
  return (
    <section aria-label="Terminal" class={loading.error.value ? "stale" : undefined}>
      <div class="row">
        <h2 aria-live="polite">
          {isRunning.value ? "Running" : (PAUSES[pause.value.stop] ?? "Paused")}
        </h2>
        <Button class="primary" onClick={runAfresh}>
          Run
        </Button>
        <Save
          name="output.txt"
          content={past > 0 && (() => outputOf(printed.slice(0, past), saved.isText.value))}
        >
          Save the output
        </Save>
      </div>
      <Progress text={debugging.progress.value} onStop={() => debugging.runner.interrupt()} />
      {!saved.isText.value && looksLikeText(printed) && (
        <p class="note warning row">
          <span>These numbers look like text.</span>
          <Button onClick={showAsText}>Run in Text mode</Button>
        </p>
      )}
      <Screen />
      <Prompt />
      <Notes report={{ error: debugging.failure ?? pause.value.fault }} />
    </section>
  );
}

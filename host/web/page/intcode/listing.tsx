// The code around the next instruction, and its breakpoints.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ListedLine, Machine } from "../jobs.ts";
import { Field } from "../parts/field.tsx";
import { Notes } from "../parts/status.tsx";
import { saved } from "../saved.ts";

function addBreakpoint(place: string): void {
  saved.breakpoints.value = [...new Set([...saved.breakpoints.value, place])];
}

function removeBreakpoints(places: string[]): void {
  saved.breakpoints.value = saved.breakpoints.value.filter((place) => !places.includes(place));
}

function Line({ line, machine }: { line: ListedLine; machine: Machine }): JSX.Element {
  const { moved, breakpoints } = machine;
  const here = breakpoints.flatMap((it) =>
    it.addresses.includes(line.address ?? "") ? [it.place] : [],
  );
  const place = line.line ? `:${line.line}` : `${line.address}`;
  const isNext = line.line ? line.line === moved.line : line.address === moved.pc;
  return (
    <div aria-current={isNext ? "step" : undefined}>
      {line.address === null ? (
        <span class="faint">{line.line}</span>
      ) : (
        // The field below sets the same breakpoints, without a tab stop on every line.
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Break at ${line.line ? `line ${line.line}` : line.address}`}
          aria-pressed={here.length > 0}
          onClick={() => (here.length ? removeBreakpoints(here) : addBreakpoint(place))}
        >
          {line.line ?? line.address}
        </button>
      )}
      <code>
        {line.source ?? line.instruction}
        {line.rewritten && <i> now: {line.rewritten}</i>}
      </code>
    </div>
  );
}

export function Listing({ machine }: { machine: Machine }): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const next = pane.current?.querySelector<HTMLElement>("[aria-current]");
    if (next) pane.current?.scrollTo({ top: next.offsetTop - pane.current.clientHeight / 3 });
  }, [machine.moved.steps, machine.moved.line]);
  return (
    <div class="listing" role="log" aria-live="off" aria-label="Code" ref={pane}>
      {machine.list.listing?.map((line) => (
        <Line key={line.line ?? line.address} line={line} machine={machine} />
      ))}
    </div>
  );
}

export function Breakpoints({ machine }: { machine: Machine }): JSX.Element {
  const typed = useSignal("");
  const add = (event: Event): void => {
    event.preventDefault();
    if (typed.value.trim()) addBreakpoint(typed.value.trim());
    typed.value = "";
  };
  return (
    <>
      <form class="row" onSubmit={add}>
        <Field
          label="Break at (a label, :line or address)"
          value={typed.value}
          onInput={(place) => (typed.value = place)}
        />
        <button type="submit">Add</button>
        {machine.breakpoints.map(({ place }) => (
          <button
            type="button"
            key={place}
            aria-label={`Remove the breakpoint at ${place}`}
            onClick={() => removeBreakpoints([place])}
          >
            <code>{place}</code> ✕
          </button>
        ))}
      </form>
      {machine.breakpoints.map((breakpoint) => (
        <Notes key={breakpoint.place} report={breakpoint} />
      ))}
    </>
  );
}

// The debugger's moves, and the registers, calls and memory where they end.

import type { JSX } from "preact";
import type { Machine } from "../jobs.ts";
import { Button } from "../parts/button.tsx";
import { Field } from "../parts/field.tsx";
import { Notes } from "../parts/status.tsx";
import { saved } from "../saved.ts";
import { Breakpoints, Listing } from "./listing.tsx";
import { debugging, isLoaded, isRunning, loading, move, reset } from "./session.ts";

const MOVES = {
  Continue: "continue",
  Step: "step",
  "Step over": "next",
  "Step out": "finish",
  "Step back": "back",
  "Run back": "reverse",
};

function Registers({ machine: { moved, backtrace } }: { machine: Machine }): JSX.Element {
  const calls = backtrace?.frames?.map(
    (frame) => `${frame.function ?? "top"} (${frame.line ? `line ${frame.line}` : frame.address})`,
  );
  const { steps, pc, rb, instruction: next } = moved;
  return (
    <>
      <dl>
        {Object.entries({ steps, "address (pc)": pc, "base (rb)": rb, next }).map(
          ([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
        )}
      </dl>
      {calls && calls.length > 1 && <p class="faint">Calls: {calls.join(" ← ")}</p>}
    </>
  );
}

function Memory({ machine: { print } }: { machine: Machine }): JSX.Element {
  return (
    <>
      <Field
        label="Memory from (an address, a label or rb-4)"
        value={saved.memory.value}
        onInput={(address) => (saved.memory.value = address)}
      />
      <Notes report={print} />
      <dl class="memory">
        {print.values?.map((value, n) => (
          <div key={n}>
            <dt>{`${BigInt(print.address ?? 0) + BigInt(n)}`}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Debugger(): JSX.Element {
  const machine = debugging.latest.value;
  const isStale = !isLoaded.value || loading.error.value || isRunning.value;
  return (
    <section aria-label="Debugger">
      <h2>
        Debugger <small>click a line's number to stop there</small>
      </h2>
      <p class="row">
        {Object.entries(MOVES).map(([name, command]) => (
          <Button key={name} onClick={() => move(command)}>
            {name}
          </Button>
        ))}
        <Button onClick={reset}>Reset</Button>
      </p>
      {machine && (
        <div class={isStale ? "stale" : undefined}>
          <Registers machine={machine} />
          <Listing machine={machine} />
          <Breakpoints machine={machine} />
          <Memory machine={machine} />
        </div>
      )}
    </section>
  );
}

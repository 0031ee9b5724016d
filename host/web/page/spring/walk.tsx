// The droid on one hull, a decision at a time.

import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Decision, Trace } from "../jobs.ts";
import { follow } from "../lane.ts";
import { Button } from "../parts/button.tsx";
import { Field } from "../parts/field.tsx";
import { Save } from "../parts/files.tsx";
import { Status } from "../parts/status.tsx";
import { saved } from "../saved.ts";
import { Scene, sensorName } from "./scene.tsx";
import { checking, script, tracing } from "./script.ts";

const MOVE_MS = 550;

/** How many decisions the droid has acted on. */
const moves = signal(0);
const isPlaying = signal(false);

/** The move of the last chance, or -1. */
function lastChance({ decisions, path }: Trace): number {
  return decisions.findIndex(({ cell }) => cell === path.last_chance);
}

function goTo(move: number, plays = false): void {
  const last = tracing.latest.peek()?.decisions.length ?? 0;
  moves.value = Math.min(Math.max(move, 0), last);
  isPlaying.value = plays && move < last;
}

/** Works on the typed hull where it can, as the trace may be a click behind. */
function flip(cell: number, { path }: Trace): void {
  const hull = /^#[#.]*$/.test(saved.hull.value) ? saved.hull.value : path.hull;
  const cells = [...hull.padEnd(cell + 1, "#")];
  saved.hull.value = cells.with(cell, cells[cell] === "#" ? "." : "#").join("");
}

follow(
  "Springdroid",
  [tracing],
  () => ({ script: script(), hull: { name: "hull", text: saved.hull.value } }),
  async (ask) => {
    const trace = await tracing.run(ask);
    if (trace) goTo(lastChance(trace));
  },
);
effect(() => {
  const timer = isPlaying.value ? setTimeout(goTo, MOVE_MS, moves.value + 1, true) : undefined;
  return () => clearTimeout(timer);
});

function Reasoning({ decision, isLastChance }: { decision: Decision; isLastChance: boolean }) {
  const { cell, to, jumps, view, lines } = decision;
  const holes = [...view].flatMap((seen, n) => (seen === "." ? [sensorName(n)] : []));
  return (
    <>
      <p role="status">
        On cell {cell} it sees {holes.length ? `a hole at ${holes.join(", ")}` : "only ground"}, and{" "}
        <b>{jumps ? "jumps" : "steps"}</b> to {to}.{" "}
        {isLastChance && <b class="chance">This is its last chance.</b>}
      </p>
      <table class="narrow">
        <thead>
          <tr>
            <th>after the line</th>
            <th>T</th>
            <th>J (jump?)</th>
          </tr>
        </thead>
        <tbody>
          {lines.map((line, n) => (
            <tr key={n}>
              <td>
                <code>{line.instruction}</code>
              </td>
              <td class={line.t ? "true" : "faint"}>{`${line.t}`}</td>
              <td class={line.j ? "true" : "faint"}>{`${line.j}`}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Replay({ trace }: { trace: Trace }): JSX.Element {
  const [move, chance] = [Math.min(moves.value, trace.decisions.length), lastChance(trace)];
  const decision = trace.decisions[move];
  return (
    <div class={tracing.current ? undefined : "stale"}>
      <p class={trace.path.fell_at === null ? "good" : "bad"}>{trace.verdict.join(" ")}</p>
      <Scene trace={trace} move={move} onFlip={(cell) => flip(cell, trace)} />
      <p class="row">
        <Button class="primary" onClick={() => (isPlaying.value ? goTo(move) : goTo(0, true))}>
          {isPlaying.value ? "Pause" : "Play"}
        </Button>
        <Button onClick={() => goTo(move - 1)}>Back</Button>
        <Button onClick={() => goTo(move + 1)}>Forward</Button>
        <Button disabled={chance < 0} onClick={() => goTo(chance)}>
          Last chance
        </Button>
        <Save name="trace.svg" content={tracing.current?.svg}>
          Save the picture
        </Save>
      </p>
      {decision && <Reasoning decision={decision} isLastChance={move === chance} />}
    </div>
  );
}

export function Walk(): JSX.Element {
  const trace = tracing.latest.value;
  // The script's own failure is shown beside the script.
  const isScriptWrong = checking.error.value !== undefined;
  return (
    <section class="wide">
      <h2>
        One hull <small>click a cell to make or fill a hole</small>
      </h2>
      <p class="faint">
        The letters show what each sensor is looking at. The last chance is the last cell from which
        the droid could still have crossed.
      </p>
      <Field
        label="Hull (# is ground, and . is a hole)"
        value={saved.hull.value}
        onInput={(hull) => (saved.hull.value = hull)}
      />
      {!isScriptWrong && <Status lane={tracing} />}
      {trace && <Replay trace={trace} />}
    </section>
  );
}

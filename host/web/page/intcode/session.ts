// The program that is loaded, and the debugger's commands to it.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic, Printed } from "../jobs.ts";
import { follow, Lane } from "../lane.ts";
import { Runner } from "../runner.ts";
import { replace, saved } from "../saved.ts";
import { followEdit } from "./edits.ts";

/** A move that only looks at the machine. */
const LOOK = "step 0";

/** All that was printed up to the furthest step reached, and how much of it lies in the past. */
export const transcript = signal({ printed: [] as Printed[], past: 0 });
/** Why the last move ended, which a mere look at the machine does not change. */
export const pause = signal<{ stop: string; fault?: Diagnostic | null }>({ stop: "start" });
const linesRead = signal(0);

const runner = new Runner((more) => {
  const { printed } = transcript.value;
  for (const it of more) printed.push(it);
  transcript.value = { printed, past: printed.length };
});
export const loading = new Lane("load", runner);
export const debugging = new Lane("debug", runner);

const settings = computed(() => ({
  program: { name: "program", text: saved.program.value },
  input: { name: "input", text: saved.input.value },
  is_text: saved.isText.value,
  wrapping: saved.wrapping.value,
}));
const loadedWith = signal<typeof settings.value | undefined>(undefined);
/** Whether the machine has the program and the input as they stand. */
export const isLoaded = computed(() => loadedWith.value === settings.value);

let queue: Promise<unknown> = Promise.resolve();
let resets = 0;

/** Tasks wait their turn, so that no quick click is lost. A reset drops those that wait. */
function inTurn(task: () => Promise<unknown>, onDropped?: () => void): void {
  const given = resets;
  queue = queue.then(() => (given === resets ? task() : onDropped?.()));
}

async function obey(command: string, more?: string): Promise<boolean> {
  if (!isLoaded.value) {
    batch(() => {
      loading.outdate();
      debugging.stop();
      linesRead.value = 0;
      loadedWith.value = settings.value;
      transcript.value = { printed: [], past: 0 };
      pause.value = { stop: "start" };
    });
    await loading.run(settings.value);
  }
  if (!loading.current) return false;
  const breakpoints = saved.breakpoints.value;
  const machine = await debugging.run({
    breakpoints,
    command,
    more: more === undefined ? undefined : { name: "your line", text: more },
    memory: saved.memory.value.trim() || "0",
  });
  if (debugging.failure?.kind === "crash") loadedWith.value = undefined;
  if (!machine) return false;
  batch(() => {
    transcript.value = { ...transcript.value, past: machine.printed };
    linesRead.value = machine.lines_read;
    const { stop } = machine.moved;
    const isFlood = machine.is_flood && stop === "interrupted";
    if (command !== LOOK) pause.value = { stop: isFlood ? "flood" : stop, fault: machine.fault };
    const places = [...new Set(machine.breakpoints.map(({ place }) => place))];
    const isRenamed = `${places}` !== `${breakpoints}` && breakpoints === saved.breakpoints.value;
    if (isRenamed && isLoaded.value) saved.breakpoints.value = places;
  });
  return true;
}

/** Whether a move has gone on for long enough to report its progress. */
export const isRunning = computed(() => Boolean(debugging.progress.value));

/** Makes now the reset that an edit has coming, which would drop a task given in between. */
function catchUp(): void {
  if (!isLoaded.value) reset();
}

export function move(command: string): void {
  if (isRunning.value) return;
  catchUp();
  inTurn(() => obey(command));
}

export function reset(): void {
  resets += 1;
  runner.abandon();
  inTurn(() => {
    loadedWith.value = undefined;
    return obey(LOOK);
  });
}

export function runAfresh(): void {
  reset();
  inTurn(async () => {
    // `continue` would leave a breakpoint on the first instruction behind.
    const isAtOne = debugging.current?.breakpoints.some(({ addresses }) => addresses.includes(0));
    if (isAtOne) pause.value = { stop: "breakpoint" };
    else await obey("continue");
  });
}

/** Gives the program one more line. It joins the input, so a later run has it too. */
export function send(): void {
  const line = saved.nextInput.value;
  const giveBack = (): void => {
    saved.nextInput.value = line + saved.nextInput.value;
  };
  saved.nextInput.value = "";
  catchUp();
  inTurn(async () => {
    if (!(await obey(LOOK, `${line}\n`)) || !isLoaded.value) return giveBack();
    batch(() => {
      saved.input.value = `${saved.input.value.replace(/(?<=[^\n])$/, "\n")}${line}\n`;
      loadedWith.value = settings.value;
    });
    await obey("continue");
  }, giveBack);
}

export const canUndo = computed(() => isLoaded.value && linesRead.value > 0);

/** Moves the last line that was read from the input back to the prompt, and runs without it. */
export function undoLine(): void {
  const [lines, index] = [saved.input.value.split("\n"), linesRead.value - 1];
  batch(() => {
    saved.input.value = lines.toSpliced(index, 1).join("\n");
    replace("Undoing a line", { nextInput: "" });
    saved.nextInput.value = lines[index] ?? "";
  });
  runAfresh();
}

follow("Intcode", [], () => isLoaded.value || settings.value, catchUp);
follow(
  "Intcode",
  [],
  () => [saved.breakpoints.value, saved.memory.value],
  () => inTurn(() => obey(LOOK)),
);

let before = { program: saved.program.value, places: saved.breakpoints.value };
effect(() => {
  const [program, places] = [saved.program.value, saved.breakpoints.value];
  // Where both change at once, the breakpoints are the new program's already.
  const isEdit = program !== before.program && places === before.places && places.length > 0;
  before = { program, places: isEdit ? followEdit(places, before.program, program) : places };
  if (isEdit) saved.breakpoints.value = before.places;
});

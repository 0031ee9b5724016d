// What a person has typed, loaded or chosen, and the one way for the page to replace any of it.

import { batch, type Signal, signal } from "@preact/signals";
import hanoi from "../../../docs/examples/hanoi.s";
import type { Stat, Text } from "./jobs.ts";
import { type Earlier, shelve, unshelve } from "./shelf.ts";
import { latest, load, store } from "./storage.ts";

export const TABS = ["Answers", "Springdroid", "Combat", "Intcode"] as const;
export type Tab = (typeof TABS)[number];

export function addressOf(tab: Tab): string {
  return `#${tab.toLowerCase()}`;
}

/** Stored as the author of what is typed here. A text that nobody typed has the author "". */
const THIS_WINDOW = `${Math.random()}`;

class Setting<Value> {
  readonly #state: Signal<Value>;

  constructor(
    readonly name: string,
    readonly initial: Value,
  ) {
    this.#state = signal(load<Value>(name) ?? initial);
  }

  get value(): Value {
    return this.#state.value;
  }

  /** For a person's own edit. Anything else goes through `replace`. */
  set value(value: Value) {
    this.put(value, true);
  }

  put(value: Value, _isTyped: boolean): void {
    store(this.name, value);
    this.#state.value = value;
  }
}

/** A setting that takes typing, and so must not be lost. */
class Typed<Value> extends Setting<Value> {
  #isTyped = load(`${this.name} author`) !== "";

  constructor(
    name: string,
    initial: Value,
    readonly tab: Tab,
  ) {
    super(name, initial);
  }

  /** Whether it holds a person's own work: not an example, nor what a file or a link brought. */
  get isOwn(): boolean {
    return this.#isTyped && this.#isWork(this.value);
  }

  override put(value: Value, isTyped: boolean): void {
    const [stored, author] = [latest<Value>(this.name), latest(`${this.name} author`)];
    const isTheirs = author !== "" && author !== THIS_WINDOW && stored !== undefined;
    if (isTheirs && this.#isWork(stored) && (isTyped || !isSame(stored, this.value))) {
      shelve({ name: this.name, value: stored, cause: "Later typing" });
    }
    this.#isTyped = isTyped;
    store(`${this.name} author`, isTyped ? THIS_WINDOW : "");
    super.put(value, isTyped);
  }

  #isWork(value: Value): boolean {
    return textOf(value).trim() !== "" && !isSame(value, this.initial);
  }
}

const FIRST_SCRIPT = "# Jump if A or C is a hole.\nNOT A J\nNOT C T\nOR T J\nWALK\n";

// Version 1 of the stored work has no authors, and a formula even where none was typed.
if (load("typed form") !== "formula" && load("formula") && load("formula author") === undefined) {
  store("formula", "");
}

export const saved = {
  tab: new Setting<Tab>("tab", "Answers"),
  pasted: new Typed("pasted input", "", "Answers"),
  /** The last pasted text that was taken as a droid or a boss. */
  solvedPaste: new Setting("solved input", ""),
  droid: new Setting<Text | null>("droid", null),
  /** Whether the droid was loaded by someone who means to solve it alone. */
  hidesAnswers: new Setting("answers hidden", false),
  boss: new Setting<Text | null>("boss", null),

  script: new Typed("script", FIRST_SCRIPT, "Springdroid"),
  formula: new Typed("formula", "", "Springdroid"),
  runs: new Setting("mode", false),
  hull: new Typed("hull", "#####...#########", "Springdroid"),

  stats: new Typed<Partial<Record<Stat | "budget", string>>>("stats", {}, "Combat"),
  shop: new Typed<Text>("shop", { name: "shop", text: "" }, "Combat"),
  slots: new Typed<[slot: string, range: string][]>("slots", [], "Combat"),
  choices: new Typed<[item: string, choice: string][]>("pins and bans", [], "Combat"),

  program: new Typed("program", hanoi, "Intcode"),
  input: new Typed("input", "3", "Intcode"),
  nextInput: new Typed("next input", "", "Intcode"),
  isText: new Setting("text mode", false),
  wrapping: new Setting("wrapping", false),
  breakpoints: new Setting<string[]>("breakpoints", []),
  memory: new Setting("memory address", "0"),
};

export type Changes = { [Key in keyof typeof saved]?: (typeof saved)[Key]["value"] };

/** The last replacement of typed text, until it is dismissed. */
export const replacement = signal<{ message: string; undo: () => void } | undefined>(undefined);

/** Makes changes that were not typed. What was typed goes on the shelf, and a notice can undo all. */
export function replace(cause: string, changes: Changes): void {
  const settings = Object.entries(changes).map(([key, value]): Change => {
    return { setting: saved[key as keyof Changes], value, isOwn: false };
  });
  apply(cause, settings);
}

/** Takes a text from the shelf. */
export function restore({ name, value }: Earlier): void {
  const setting = typedNamed(name);
  if (setting) apply("An earlier text", [{ setting, value, isOwn: true }]);
}

export function typedNamed(name: string): Typed<unknown> | undefined {
  const setting = Object.values(saved).find((it) => it.name === name);
  return setting instanceof Typed ? setting : undefined;
}

interface Change {
  setting: Setting<unknown>;
  value: unknown;
  isOwn: boolean;
}

function apply(cause: string, changes: Change[]): void {
  const before = changes.map(({ setting }): Change => {
    return { setting, value: setting.value, isOwn: setting instanceof Typed && setting.isOwn };
  });
  const lost = before.filter((it, n) => it.isOwn && !isSame(it.value, changes[n]?.value));
  batch(() => {
    for (const { setting, value } of lost) shelve({ name: setting.name, value, cause });
    for (const { setting, value, isOwn } of changes) {
      // What stays as it was typed stays a person's own.
      if (setting instanceof Typed && !isOwn && isSame(value, setting.value)) continue;
      setting.put(value, isOwn);
      if (isOwn) unshelve({ name: setting.name, value });
    }
    if (lost.length === 0) return;
    const names = new Intl.ListFormat("en-GB").format(lost.map(({ setting }) => setting.name));
    const undo = (): void => {
      replacement.value = undefined;
      apply("Undoing", before);
    };
    replacement.value = { message: `${cause} replaced your ${names}.`, undo };
  });
}

/** A typed value, as a person would know it again. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  if ("text" in value) return `${value.text}`;
  const fields: [string, string][] = Array.isArray(value) ? value : Object.entries(value);
  return fields.flatMap(([name, it]) => (it ? [`${name}: ${it}`] : [])).join("\n");
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

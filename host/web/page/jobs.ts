// What the page asks of the WebAssembly in `../src`, and the parts of each answer that it shows.

/** A 64-bit number, which is a string if a double would round it. */
export type Int = number | string;

export interface Text {
  name: string;
  text: string;
}

/** Which of the tools' readers accepts a file. */
export type Kind =
  "intcode" | "assembly" | "script" | "hull" | "boss" | "shop" | "boss_and_shop" | "unknown";

/** A failure or a warning. */
export interface Diagnostic {
  kind?: string;
  message: string;
  help?: string;
  cure?: { name: string; field?: string };
  place?: { file: string; line: number; column: number };
  others?: Diagnostic[];
}

export interface Report {
  warnings?: Diagnostic[];
  error?: Diagnostic | null;
}

export type Outcome<Value> = { value: Value } | { error: Diagnostic };

export interface Part {
  answer: Int;
  summary: string;
  detail: string;
  script?: string;
}

export interface Solution {
  parts: (Part | null)[];
  matchup?: string;
  unread_columns?: string | null;
  report: Report;
}

export interface Script {
  editor: Text;
  runs: boolean;
}

export interface Check {
  hulls: string[];
  /** The script's lines and its mode, without comments or notes. A formula has none. */
  bare: string[] | null;
  report: Report & {
    mode: string;
    formula: string;
    crossed: number;
    total: number;
    falls: string[];
    shortest_fall: string | null;
  };
}

export interface Decision {
  cell: number;
  to: number;
  jumps: boolean;
  view: string;
  lines: { instruction: string; t: boolean; j: boolean }[];
}

export interface Trace {
  path: { hull: string; fell_at: number | null; last_chance: number | null };
  decisions: Decision[];
  verdict: string[];
  svg: string;
}

export type Stat = "boss_hit_points" | "boss_damage" | "boss_armor" | "hit_points";

export type Form = Record<Stat | "budget", string> & {
  boss_file: Text | null;
  shop: Text | null;
  slots: [slot: string, range: string][];
  with: string[];
  without: string[];
};

export interface Description {
  /** Where the boss comes from, unless it is the example. */
  boss: string | null;
  defaults: Record<Stat, number>;
  slots: string[];
  pinned: string[];
  banned: string[];
}

export interface Fight {
  elided: Int;
  blows: {
    number: Int;
    by: "player" | "boss";
    damage: Int;
    hit_points_left: number;
    boss_hit_points_left: number;
  }[];
}

export interface Advice {
  matchup: string;
  unread_columns: string | null;
  hit_points: [player: number, boss: number];
  slot_rules: string;
  parts: (Part | null)[];
  absences: (string | null)[];
  chart: string | null;
  report: Report & {
    log?: { cheapest_win?: Fight; closest?: Fight; costliest_loss?: Fight };
    frontier?: { cost: Int; hit_points_left: number; items: string[] }[];
  };
}

export interface Item {
  name: string;
  slot: string;
  cost: number;
  damage: number;
  armor: number;
  cheapest_win: Int | null;
  outdone_by: string[];
  outdone_by_more?: number;
  redundant: boolean;
  needed: boolean;
}

export interface Program {
  is_assembly: boolean;
  cells: number;
  intcode: string;
}

export interface ListedLine {
  address: Int | null;
  instruction: string | null;
  line?: number;
  source?: string;
  rewritten?: string;
}

export interface Machine {
  moved: { stop: string; steps: Int; pc: Int; rb: Int; instruction: string; line?: number };
  fault: Diagnostic | null;
  breakpoints: (Report & { place: string; addresses: Int[] })[];
  list: Report & { listing?: ListedLine[] };
  print: Report & { address?: Int; values?: Int[] };
  backtrace?: { frames?: { address: Int; line: number | null; function: string | null }[] };
  is_flood: boolean;
  /** How much of what was printed lies in the past. */
  printed: number;
  lines_read: number;
}

/** An output, or the echo of a line of input. */
export type Printed = bigint | string;

/** What a job calls as it goes. */
export interface Watcher {
  /** Says whether to go on. */
  progress(text: string): boolean;
  print(printed: Printed): void;
}

/** Each job's request and answer. */
export interface Jobs {
  decode: [{ file: File }, Text & { kind: Kind }];
  identify: [{ input: Text; must_be_droid: boolean }, "springdroid" | "combat"];
  solve: [{ input: Text | null; is_droid: boolean }, Solution];
  check: [Script, Check];
  set_mode: [Script, string];
  compile: [{ script: Script; formula: Text }, { script: string; standing: string }];
  trace: [{ script: Script; hull: Text }, Trace];
  try: [
    { script: Script; droid: Text | null },
    { verdict: string[] | null; report: { mode: string; damage?: Int; hull?: string } },
  ];
  describe: [Form, Description];
  advise: [Form, Advice];
  appraise: [Form, { items: Item[]; csv: string }];
  load: [{ program: Text; input: Text; is_text: boolean; wrapping: boolean }, Program];
  debug: [{ breakpoints: string[]; more?: Text; command: string; memory: string }, Machine];
}

export type Request = { [Job in keyof Jobs]: { job: Job } & Jobs[Job][0] }[keyof Jobs];

export interface ToWorker {
  module: WebAssembly.Module;
  request: Request;
  /** A blob's address. The job may go on for as long as that can be read. */
  permit: string;
}

export type FromWorker<Value> = Outcome<Value> | { progress: string } | { printed: Printed[] };

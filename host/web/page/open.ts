// Where a file or a puzzle input goes: to the tab in view, if that has a use for it.

import type { Kind, Text } from "./jobs.ts";
import { Lane } from "./lane.ts";
import { addressOf, type Changes, replace, saved, TABS, type Tab } from "./saved.ts";

export const reading = new Lane("decode");
export const identifying = new Lane("identify", reading.runner);

/** What belongs to one program, and would only mislead another. */
export const NEW_PROGRAM = {
  input: "",
  nextInput: "",
  isText: false,
  wrapping: false,
  breakpoints: [],
  memory: "0",
} satisfies Changes;

export function openProgram(cause: string, program: string, settings: Changes = {}): void {
  replace(cause, { ...(program !== saved.program.value && NEW_PROGRAM), program, ...settings });
}

/** The numbers that were typed for one boss are not those of the next. */
export function newBoss(boss: Text | null): Changes {
  const { boss_hit_points, boss_damage, boss_armor, ...stats } = saved.stats.value;
  return { boss, stats };
}

/** Takes either puzzle's input, and says whether it was one. */
export async function openInput(input: Text, lane = identifying): Promise<boolean> {
  const puzzle = await lane.run({ input, must_be_droid: false });
  if (puzzle === "springdroid") replace(input.name, { droid: input, hidesAnswers: false });
  if (puzzle === "combat") replace(input.name, newBoss(input));
  return puzzle !== undefined;
}

/** Takes a droid for someone who wants to find its answers alone. */
export async function openDroid(droid: Text, lane = identifying): Promise<boolean> {
  const isDroid = (await lane.run({ input: droid, must_be_droid: true })) !== undefined;
  if (isDroid) replace(droid.name, { droid, hidesAnswers: true });
  return isDroid;
}

const asScript = ({ name, text }: Text): void => replace(name, { script: text });
const asProgram = ({ name, text }: Text): void => openProgram(name, text);
const asShop = (shop: Text, more: Changes = {}): void =>
  replace(shop.name, { shop, slots: [], choices: [], ...more });

const USES: Record<Tab, Partial<Record<Kind, (file: Text) => unknown>>> = {
  Answers: { intcode: openInput, boss: openInput, boss_and_shop: openInput, unknown: openInput },
  Springdroid: {
    intcode: openDroid,
    script: asScript,
    hull: ({ name, text }) => replace(name, { hull: text.trim() }),
    unknown: asScript,
  },
  Combat: {
    boss: openInput,
    shop: asShop,
    boss_and_shop: (file) => asShop(file, newBoss(null)),
    unknown: asShop,
  },
  Intcode: {
    intcode: asProgram,
    assembly: asProgram,
    script: ({ name, text }) => replace(name, { input: text, isText: true }),
    unknown: asProgram,
  },
};

/** The text of a file, or undefined if it has none, which a notice then explains. */
export function read(file: File): Promise<(Text & { kind: Kind }) | undefined> {
  identifying.stop();
  return reading.run({ file });
}

export async function openFile(file: File): Promise<void> {
  const found = await read(file);
  if (!found) return;
  const { kind, ...text } = found;
  const tab = [saved.tab.value, ...TABS].find((it) => USES[it][kind]) ?? "Answers";
  location.hash = addressOf(tab);
  await USES[tab][kind]?.(text);
}

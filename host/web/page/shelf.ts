// Typed texts that something replaced. All windows share them, and they outlive a reload.

import { signal } from "@preact/signals";
import { latest, load, PREFIX, store } from "./storage.ts";

export const SHELF = "earlier texts";
/** Of each name, so that many hulls cannot push out one script. */
const MOST_KEPT = 20;

export interface Earlier {
  /** The name under which it was stored. */
  name: string;
  value: unknown;
  /** What replaced it, such as "A link". */
  cause: string;
}

/** The newest first. */
export const shelf = signal(latest<Earlier[]>(SHELF) ?? []);

export function shelve(text: Earlier): void {
  const texts = [text, ...allBut(text)];
  const tooOld = texts.filter(({ name }) => name === text.name).slice(MOST_KEPT);
  update(texts.filter((it) => !tooOld.includes(it)));
}

export function unshelve(text: Omit<Earlier, "cause">): void {
  const rest = allBut(text);
  if (rest.length < shelf.peek().length) update(rest);
}

function allBut({ name, value }: Omit<Earlier, "cause">): Earlier[] {
  const text = JSON.stringify(value);
  return shelf.peek().filter((it) => it.name !== name || JSON.stringify(it.value) !== text);
}

function update(texts: Earlier[]): void {
  shelf.value = texts;
  store(SHELF, texts, { isShared: true });
}

addEventListener("storage", ({ key }) => {
  if (key === PREFIX + SHELF) shelf.value = latest<Earlier[]>(SHELF) ?? [];
});

// Version 1 of the stored work has what a link replaced under the link's own names.
const replaced = Object.entries(load<Record<string, string>>("replaced text") ?? {});
for (const [name, value] of replaced) {
  shelve({ name: name === "source" ? "program" : name, value, cause: "A link" });
}
if (replaced.length > 0) store("replaced text", {});

// Typed texts that something replaced. All windows share them, and they outlive a reload.

import { signal } from "@preact/signals";
import { latest, load, PREFIX, store } from "./storage.ts";

const KEY = "earlier texts";
const MOST_KEPT = 50;

export interface Earlier {
  /** The name under which it was stored. */
  name: string;
  value: unknown;
  /** What replaced it, such as "A link". */
  cause: string;
}

/** The newest first. */
export const shelf = signal(latest<Earlier[]>(KEY) ?? []);

export function shelve(text: Earlier): void {
  update([text, ...allBut(text)].slice(0, MOST_KEPT));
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
  store(KEY, texts, { isShared: true });
}

addEventListener("storage", ({ key }) => {
  if (key === PREFIX + KEY) shelf.value = latest<Earlier[]>(KEY) ?? [];
});

// Version 1 of the stored work has what a link replaced under the link's own names.
const replaced = Object.entries(load<Record<string, string>>("replaced text") ?? {});
for (const [name, value] of replaced) {
  shelve({ name: name === "source" ? "program" : name, value, cause: "A link" });
}
if (replaced.length > 0) store("replaced text", {});

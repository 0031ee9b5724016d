// Values that outlive a reload. They are kept in this browser, and go nowhere else.

import { signal } from "@preact/signals";

export const PREFIX = "day21:";

/** The names of what the browser had no room for. */
export const unsaved = signal<string[]>([]);

/** What any window stored last. */
export function latest<Value>(name: string): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    // Storage is turned off, which the first change will report.
    return undefined;
  }
}

/** Each window keeps its own over a reload, and a new one starts from the latest of any. */
export function load<Value>(name: string): Value | undefined {
  let value = latest<Value>(name);
  try {
    const own = sessionStorage.getItem(PREFIX + name);
    if (own === null) sessionStorage.setItem(PREFIX + name, JSON.stringify(value ?? null));
    else value = JSON.parse(own) ?? undefined;
  } catch {
    // As above.
  }
  return value;
}

export function store(name: string, value: unknown, { isShared = false } = {}): void {
  const others = unsaved.peek().filter((it) => it !== name);
  try {
    const text = JSON.stringify(value);
    if (!isShared) sessionStorage.setItem(PREFIX + name, text);
    localStorage.setItem(PREFIX + name, text);
    if (others.length < unsaved.peek().length) unsaved.value = others;
  } catch {
    unsaved.value = [...others, name];
  }
}

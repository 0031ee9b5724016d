// The address after its `#`, which no server is sent: a tab's name, or the texts of a link.

import { openProgram } from "./open.ts";
import { addressOf, replace, saved, TABS, type Tab } from "./saved.ts";

/** What a link can hold. `run`, `text` and `wrapping` are "yes", or absent. */
export type Contents = Partial<
  Record<"script" | "run" | "hull" | "source" | "input" | "text" | "wrapping", string>
>;

export function linkTo(contents: Contents): string {
  // Chat programs take `.`, `*` and `_` for punctuation or markup, and leave them out of a link.
  const encode = (text: string): string =>
    encodeURIComponent(text).replace(/[^%a-z0-9]/gi, (it) => `%${it.charCodeAt(0).toString(16)}`);
  const fields = Object.entries(contents).map(([name, text]) => `${name}=${encode(text)}`);
  return `${location.href.split("#")[0]}#${fields.join("&")}`;
}

function openLink({ script, run, hull, source, input, text, wrapping }: Contents): Tab {
  if (source !== undefined) {
    const settings = { input, isText: text === "yes", wrapping: wrapping === "yes" };
    openProgram("A link", source, input === undefined ? {} : settings);
    return "Intcode";
  }
  if (script === undefined && hull === undefined) return saved.tab.value;
  replace("A link", {
    ...(script !== undefined && { script, runs: run === "yes" }),
    ...(hull !== undefined && { hull }),
  });
  return "Springdroid";
}

export function followAddress(): void {
  const tab =
    TABS.find((it) => addressOf(it) === location.hash) ??
    openLink(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  saved.tab.value = tab;
  // A link's texts leave the address at once, so that a reload does not undo later edits.
  history.replaceState(null, "", addressOf(tab));
}

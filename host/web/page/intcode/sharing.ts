// What of a program may go into a link. Advent of Code asks that puzzle inputs not be shared.

import type { Offer } from "../parts/share.tsx";
import { saved } from "../saved.ts";
import { isLoaded, loading } from "./session.ts";

/** Every Intcode input of the puzzles is longer than this. */
const MOST_NUMBERS_IN_A_ROW = 100;
/** A few such lines may be anyone's habit. */
const MOST_LISTED_LINES = 4;
/** One of the disassembler's labels, or its comment that gives a line's address. */
const LISTED_LINE = /^(\+\d+ = )?(var|text|op|loc|sub)_\d+:|^.{44}# \d+(:|$)/gm;
/** A string, a character, or else a comment. */
const LITERAL_OR_COMMENT = /("(?:\\.|[^"\\\n])*"|'\\?.')|#.*/g;

function withoutComments(source: string): string {
  const code = source.replace(LITERAL_OR_COMMENT, "$1").replace(/(?<=^\s*\.EOF\b).*/ms, "");
  const lines = code.split("\n").map((line) => line.trimEnd());
  return `${lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim()}\n`;
}

function hasLongList(text: string): boolean {
  const lists = text.replace(/\bdb\b/g, "").split(/[^-\d\s,]/);
  return lists.some((list) => (list.match(/\d+/g)?.length ?? 0) > MOST_NUMBERS_IN_A_ROW);
}

export function offer(): Offer {
  if (!isLoaded.value || loading.isOutdated.value) return { note: "Reading the program…" };
  if (!loading.current) return { note: "Mend the error under the program first." };
  const [program, input] = [saved.program.value, saved.input.value];
  const source = withoutComments(program);
  const isListing = (program.match(LISTED_LINE)?.length ?? 0) > MOST_LISTED_LINES;
  if (!loading.current.is_assembly || isListing || hasLongList(source)) {
    const what = "Intcode, a disassembly or a long list of numbers";
    return { note: `A link takes only assembly. This has ${what}, which may be a puzzle input.` };
  }
  const omitsInput = hasLongList(input);
  return {
    contents: {
      source,
      input: omitsInput ? "" : input,
      ...(saved.isText.value && { text: "yes" }),
      ...(saved.wrapping.value && { wrapping: "yes" }),
    },
    note: `Comments ${omitsInput ? "and the long input " : ""}are left out, so that no puzzle input can slip in.`,
  };
}

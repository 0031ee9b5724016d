// What of a program may go into a link. Advent of Code asks that puzzle inputs not be shared.

import type { Offer } from "../parts/share.tsx";
import { saved } from "../saved.ts";
import { isLoaded, loading } from "./session.ts";

/** Every Intcode input of the puzzles is longer than this. */
const MOST_NUMBERS = 100;
/** A few such lines may be anyone's habit, and the shortest input's listing has more. */
const MOST_LISTED_LINES = 20;
/** It has one of the disassembler's labels, its own address as a comment, or a bare address. */
const LISTED_LINE = /\b(var|text|op|loc|sub)_\d+\b| {2}# \d+(:|$)|\[\s*[1-9]/;
const INSTRUCTION = /^\s*([.\w]+:\s*)?(add|mul|lt|eq|jnz|jz|mov|jmp|in|out|arb|call|ret)\s.*/gm;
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

/** Whatever stands between them, and in whatever base. */
function hasManyNumbers(text: string): boolean {
  return (text.match(/\b\d/g)?.length ?? 0) > MOST_NUMBERS;
}

export function offer(): Offer {
  if (!isLoaded.value || loading.isOutdated.value) return { note: "Reading the program…" };
  if (!loading.current) return { note: "Mend the error under the program first." };
  const [program, input] = [saved.program.value, saved.input.value];
  const source = withoutComments(program);
  const isListing =
    program.split("\n").filter((it) => LISTED_LINE.test(it)).length > MOST_LISTED_LINES;
  if (
    !loading.current.is_assembly ||
    isListing ||
    hasManyNumbers(source.replace(INSTRUCTION, ""))
  ) {
    const what = "Intcode, a disassembly or a long list of numbers";
    return { note: `A link takes only assembly. This has ${what}, which may be a puzzle input.` };
  }
  const omitsInput = hasManyNumbers(input);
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

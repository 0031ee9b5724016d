// What a program printed and read, as text.

import type { Printed } from "../jobs.ts";

const LINE_END = 10;
/** How many outputs must look like text before the page says that they do. */
const [FEWEST_LETTERS, MOST_LETTERS] = [5, 200];

export interface Piece {
  text: string;
  isEcho: boolean;
}

/** In Text mode outputs are UTF-8, and any that is no byte is a number on a line of its own. */
export function piecesOf(printed: Printed[], isText: boolean): Piece[] {
  const pieces: Piece[] = [];
  const bytes: number[] = [];
  const endOutput = (): void => {
    // A character whose last bytes are yet to come is held back.
    const text = new TextDecoder().decode(new Uint8Array(bytes.splice(0)), { stream: true });
    pieces.push({ text, isEcho: false });
  };
  for (const it of printed) {
    if (typeof it === "string") {
      endOutput();
      pieces.push({ text: `${it}\n`, isEcho: true });
    } else if (isText && it >= 0 && it <= 255) {
      bytes.push(Number(it));
    } else {
      if ((bytes.at(-1) ?? LINE_END) !== LINE_END) bytes.push(LINE_END);
      for (const digit of `${it}\n`) bytes.push(digit.charCodeAt(0));
    }
  }
  endOutput();
  return pieces;
}

/** The outputs alone. */
export function outputOf(printed: Printed[], isText: boolean): string {
  const outputs = printed.filter((it) => typeof it !== "string");
  return piecesOf(outputs, isText)[0]?.text ?? "";
}

export function looksLikeText(printed: Printed[]): boolean {
  const start = outputOf(printed.slice(0, MOST_LETTERS), true);
  const isPlain = /^[^\p{Cc}\uFFFD]*$/u.test(start.replace(/[\t\n\r]/g, ""));
  return start.length >= FEWEST_LETTERS && isPlain && /[^\d\s-]{2}/.test(start);
}

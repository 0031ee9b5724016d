// What an edit to a program does to its breakpoints and its input.

/** How many parts are the same at the start of both lists, and then how many at the end. */
function unchangedEnds(old: ArrayLike<string>, now: ArrayLike<string>): [number, number] {
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start += 1;
  while (start + end < most && old[old.length - 1 - end] === now[now.length - 1 - end]) end += 1;
  return [start, end];
}

/** The new index of a line or a cell, unless it is gone or cannot be told from others. */
function moved(index: number, old: string[], now: string[]): number | undefined {
  const [start, end] = unchangedEnds(old, now);
  if (index < start) return index;
  if (index >= old.length - end) return index + now.length - old.length;
  if (old.length === now.length && start + end + 1 === old.length) return index;
  const isOnce = (parts: string[]): boolean => parts.filter((it) => it === old[index]).length === 1;
  return isOnce(old) && isOnce(now) ? now.indexOf(old[index] ?? "") : undefined;
}

/** Each breakpoint stays on its statement, or goes with it. A label looks after itself. */
export function followEdit(places: string[], old: string, now: string): string[] {
  const parts = (text: string, between: RegExp): string[] => text.trim().split(between);
  return places.flatMap((place) => {
    if (/^:\d+$/.test(place)) {
      const lines = now.split("\n");
      const index = moved(Number(place.slice(1)) - 1, old.split("\n"), lines);
      const hasStatement = /^[^#]*[^#:\s]\s*(#|$)/.test(lines[index ?? -1] ?? "");
      return index !== undefined && hasStatement ? [`:${index + 1}`] : [];
    }
    if (!/^\d+$/.test(place)) return [place];
    const cell = moved(Number(place), parts(old, /[\s,]+/), parts(now, /[\s,]+/));
    return cell === undefined ? [] : [`${cell}`];
  });
}

/** Whether one edit took most of a program away, as pasting another over it does. */
export function isAnotherProgram(old: string, now: string): boolean {
  const [start, end] = unchangedEnds(old, now);
  const [lines, kept] = [old.split("\n").filter((it) => it.trim()), new Set(now.split("\n"))];
  const linesKept = lines.filter((line) => kept.has(line)).length;
  return 2 * (start + end) < old.length && 2 * linesKept < lines.length;
}

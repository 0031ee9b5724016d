// The script in the editor, and what the tools make of it.

import type { Script } from "../jobs.ts";
import { follow, Lane } from "../lane.ts";
import { saved } from "../saved.ts";

export const checking = new Lane("check");
export const tracing = new Lane("trace");

export function script(): Script {
  return { editor: { name: "script", text: saved.script.value }, runs: saved.runs.value };
}

follow("Springdroid", [checking], script, async (ask) => {
  // The choice of mode follows a WALK or RUN in the script.
  const check = await checking.run(ask);
  if (check) saved.runs.value = check.report.mode === "run";
});

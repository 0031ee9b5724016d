// The tools' cures, in terms of the page's own controls. One that has no control here is left out.

import type { Diagnostic } from "../jobs.ts";

const CURES: Record<string, string> = {
  wrap: "If it is meant to overflow, tick “Let sums and products wrap”.",
  run_program: "The Intcode tab runs any Intcode program.",
  run_or_solve: "Load a droid with “Load your droid”, or run any program on the Intcode tab.",
  assemble: "If this is assembly, it goes on the Intcode tab.",
  choose_run_mode: "Choose RUN, above the script.",
  test_script: "A script goes on the Springdroid tab.",
  check_hulls: "“Hull”, on the Springdroid tab, takes one at a time.",
  compile_formula: "“Make the script” finds the shortest script for a formula.",
  synthesise: "The Springdroid tab watches one hull at a time, and has scripts under “Stuck?”.",
  fight_boss: "A boss goes on the Answers tab or the Combat tab.",
  give_as_bosses: "This page fights one boss at a time: type its numbers on the Combat tab.",
  give_as_shop: "A shop goes on the Combat tab.",
  require_slot: "To make one so, type 1 under “Items in each slot” on the Combat tab.",
  change_slot_rule: "Change “Items in each slot”, or press “Clear slots, pins and bans”.",
};

export function wordCure({ cure }: Diagnostic): string | undefined {
  return cure?.name === "name_column"
    ? `If that column has another heading, rename it to \`${cure.field}\`.`
    : CURES[cure?.name ?? ""];
}

// No result is wrong, and none that is out of date is shown as if it held.

import assert from "node:assert/strict";
import {
  answers,
  becomes,
  button,
  droid,
  drop,
  example,
  holdBack,
  holds,
  onTab,
  press,
  prints,
  send,
  shows,
  type,
} from "./browser.ts";

const SHOP = "slot,name,cost,damage,armor\nweapon,Stick,5,30,0\n";

onTab("Springdroid", "the mode is shown, is chosen, and holds for a formula", async (tab) => {
  await type(tab, "Formula", "!(A & B & C) & D");
  await type(tab, "Script", "NOT A J # not WALK\nrun\n");
  await press(tab, "Make the script");
  await shows(tab, "It crosses 150 of the 160 RUN hulls");
  await becomes(() => button(tab, "RUN").getAttribute("aria-pressed"), "true");
  await press(tab, "WALK");
  await shows(tab, "It crosses 7 of the 7 WALK hulls");

  await type(tab, "Script", "NOT E J # not WALK\nWALK\n");
  await shows(tab, "sensor E needs RUN");
  await press(tab, "RUN");
  await holds(tab, "Script", "NOT E J # not WALK\nRUN\n");
  await type(tab, "Script", "!(A & B & C) & D");
  await shows(tab, "It crosses 150 of the 160 RUN hulls");
});

onTab("Answers", "a paste counts again after a file", async (tab) => {
  const [first, second] = [droid(1), droid(2)];
  await type(tab, "Your puzzle input", first);
  for (const answer of answers(first)) await shows(tab, answer);
  await drop(tab, "second.txt", second);
  for (const answer of answers(second)) await shows(tab, answer);
  await type(tab, "Your puzzle input", first);
  for (const answer of answers(first)) await shows(tab, answer);
});

onTab("Combat", "the heading names the boss that is answered", async (tab) => {
  const heading = tab.getByRole("heading", { name: "The fight" });
  await shows(heading, "an example boss");
  await type(tab, "Shop", `Hit Points: 12\nDamage: 7\nArmor: 2\n\n${SHOP}`);
  await shows(heading, "the boss in the shop");
  await drop(tab, "boss.txt", "Hit Points: 30\nDamage: 11\nArmor: 3");
  await shows(heading, "boss.txt");
  await type(tab, "Boss damage", "1");
  await shows(heading, "the boss that you typed");
  await shows(tab, "The boss has 30 hit points, 1 damage and 3 armor.");
});

onTab("Combat", "while a search runs, no old answer can be read or saved", async (tab, page) => {
  await becomes(() => button(tab, "Save as CSV").isEnabled(), true);
  await holdBack(page, "advise");
  await type(tab, "Boss hit points", "30");
  await shows(tab, "the boss that you typed");
  assert.deepEqual(await tab.locator("output").allTextContents(), ["…", "…"]);
  assert.equal(await tab.locator("p:not(.stale)", { hasText: "You buy Weapons" }).count(), 0);
  assert.equal(await tab.locator("table:not(.stale *)").count(), 0);
  for (const name of ["Save as JSON", "Save the chart", "Save as CSV"]) {
    assert.ok(await button(tab, name).isDisabled(), name);
  }
  await press(tab, "Stop");
  await shows(tab, "stopped");
});

onTab("Combat", "rules that were made for another shop do not count", async (tab) => {
  await tab.getByLabel("Rule for Dagger").selectOption("ban");
  await type(tab, "Rings", "2");
  await shows(tab, "Banned: Dagger.");
  await type(tab, "Shop", SHOP);
  await shows(tab.getByLabel("What to buy"), /^Stick$/);
  assert.equal(await tab.getByText("Banned").count(), 0);
});

onTab("Intcode", "after a flood the machine stays where it paused", async (tab) => {
  const padding = "    add 0, 0, [spare]\n".repeat(13);
  await type(tab, "Program", `loop:\n    out 7\n${padding}    jz 0, loop\nspare: db 0\n`);
  await press(tab, "Run");
  await shows(tab, "Paused after a flood of output");
  const steps = async () => Number(await tab.locator("dd").first().textContent());
  const paused = await steps();
  assert.ok(paused >= 15 * 100_000, `${paused}`);
  await press(tab, "Step");
  await becomes(steps, paused + 1);
});

onTab(
  "Intcode",
  "a line that is sent while the machine is busy is not dropped",
  async (tab, page) => {
    await shows(tab, "address (pc)");
    const release = await holdBack(page, "debug");
    await press(tab, "Step");
    await type(tab, "More input", "7");
    await press(tab, "Send");
    await press(tab, "Reset");
    await holds(tab, "More input", "7");

    // With no time between the edit and the line for the page to load the program afresh.
    await tab.evaluate((it) => {
      it.querySelector<HTMLElement>("[type=checkbox]")?.click();
      it.querySelector<HTMLElement>("[type=submit]")?.click();
    });
    await holds(tab, "More input", "");
    await release();
    await holds(tab, "Input", "3\n7\n");
  },
);

onTab("Springdroid", "a fall is said to be below only while it is", async (tab) => {
  await press(tab, "Try this script");
  await shows(tab, "You can watch it below.");
  await type(tab, "Hull", "#####");
  await becomes(() => tab.getByText("You can watch it below.").count(), 0);
});

onTab("Intcode", "a breakpoint on a child label is met", async (tab) => {
  await type(tab, "Break at", ".print");
  await press(tab, "Add");
  await press(tab, "Run");
  await shows(tab, "At a breakpoint");
  await shows(tab.locator("[aria-current=step]"), "out 0");
});

onTab(
  "Intcode",
  "a breakpoint follows its statement through edits, or goes with it",
  async (tab) => {
    const breakpoints = () => tab.getByRole("button", { name: /^Remove/ }).allTextContents();
    const stopsAfter = async (program: string, output: string): Promise<void> => {
      await type(tab, "Program", program);
      await press(tab, "Run");
      await shows(tab, "At a breakpoint");
      await prints(tab, output);
    };
    await type(tab, "Program", "out 1\nout 2\nout 3\nhlt\n");
    await type(tab, "Break at", "4");
    await press(tab, "Add");
    await becomes(breakpoints, [":3 ✕"]);
    await stopsAfter("out 0\nout 1\nout 2\nout 3\nhlt\n", "0\n1\n2\n");
    await stopsAfter("out 1\nout 2\nout 3\nout 4\nhlt\n", "1\n2\n");
    await type(tab, "Program", "out 1\nout 2\n# out 3\nout 4\nhlt\n");
    await becomes(breakpoints, []);

    await type(tab, "Program", "104,1,104,2,104,3,99");
    await shows(tab, "7 cells");
    await type(tab, "Break at", "4");
    await press(tab, "Add");
    await stopsAfter("104,5,104,1,104,2,104,3,99", "5\n1\n2\n");
  },
);

onTab("Intcode", "output is taken back with each step, and é stays whole", async (tab) => {
  await type(tab, "Program", "104,97,104,195,104,169,104,1000,99");
  await press(tab, "Text");
  for (const [move, steps, output] of [
    ["Step", 1, "a"],
    ["Step", 2, "a"],
    ["Step", 3, "aé"],
    ["Step back", 2, "a"],
    ["Continue", 5, "aé\n1000\n"],
    ["Run back", 0, ""],
  ] as const) {
    await press(tab, move);
    await shows(tab.locator("dd").first(), steps);
    await prints(tab, output);
  }
});

onTab("Intcode", "a text program has a terminal, with echo and undo", async (tab) => {
  const greeting = [..."Say it:\n"].map((it) => `out ${it.charCodeAt(0)}\n`).join("");
  await drop(tab, "parrot.s", `${greeting}loop:\nin [it]\nout [it]\njz 0, loop\nit: db 0\n`);
  await holds(tab, "Input", "");
  await press(tab, "Run");
  await press(tab, "Run in Text mode");
  await prints(tab, "Say it:\n");
  await send(tab, "one");
  await send(tab, "two");
  await prints(tab, "Say it:\none\none\ntwo\ntwo\n");
  assert.deepEqual(await tab.locator("kbd").allTextContents(), ["one\n", "two\n"]);
  const screen = await tab.getByRole("log", { name: "Output" }).boundingBox();
  assert.ok(screen && screen.height > 350);
  await press(tab, "Undo a line");
  await prints(tab, "Say it:\none\none\n");
  await holds(tab, "Input", "one\n");

  await type(tab, "Program", example("factorial.s"));
  await holds(tab, "Input", "");
  assert.equal(await button(tab, "Numbers").getAttribute("aria-pressed"), "true");
});

onTab("Intcode", "undo passes over a line of input that holds no number", async (tab) => {
  await type(tab, "Program", "3,0,3,0,3,0,3,0,99");
  await type(tab, "Input", "1,2\n\n3\n\n");
  await press(tab, "Run");
  await prints(tab, "1,2\n\n3\n");
  await shows(tab, "Waiting for input");
  await press(tab, "Undo a line");
  await holds(tab, "Input", "1,2\n\n\n");
  await prints(tab, "1,2\n");
});

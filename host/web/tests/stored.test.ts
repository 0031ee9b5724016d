// Version 1 of the stored work and of links opens whole. Release 2's page wrote these literals.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  answers,
  becomes,
  button,
  droid,
  goTo,
  HOME,
  holds,
  inBrowser,
  press,
  prints,
  restore,
  shows,
} from "./browser.ts";

const STORED = {
  "day21:boss": '{"name":"pasted input","text":"Hit Points: 30\\nDamage: 11\\nArmor: 3"}',
  "day21:breakpoints": '["loop",":4"]',
  "day21:formula": '"A ^ B"',
  "day21:hull": '"###.#.##."',
  "day21:input": '"hi\\n"',
  "day21:linked text":
    '{"script":"# Café: 50% & more\\nNOT A J\\nAND D J\\nRUN\\n","hull":"###.#.##."}',
  "day21:memory address": '"c"',
  "day21:mode": "true",
  "day21:next input": '"again"',
  "day21:pasted input": '"Hit Points: 30\\nDamage: 11\\nArmor: 3"',
  "day21:pins and bans": '[["Club","ban"],["Jet","pin"]]',
  "day21:program": '"# Echo\\nloop:\\n    in [c]\\n    out [c]\\n    jz 0, loop\\nc:  db 0\\n"',
  "day21:replaced text": '{"script":"# Mine\\nNOT B J\\nRUN\\n","hull":"####.#"}',
  "day21:script": '"NOT B T\\nAND A T\\nNOT A J\\nAND B J\\nOR T J\\nRUN\\n"',
  "day21:shop":
    '{"name":"shop","text":"slot,name,cost,damage,armor\\nweapon,Épée,12,9,0\\nweapon,Club,3,8,0\\nring,Opal,5,1,0\\nring,Jet,6,0,1\\n"}',
  "day21:slots": '[["ring","1..2"]]',
  "day21:solved input": '"Hit Points: 30\\nDamage: 11\\nArmor: 3"',
  "day21:stats": '{"hit_points":"40","budget":"90"}',
  "day21:tab": '"Intcode"',
  "day21:text mode": "true",
  "day21:typed form": '"formula"',
  "day21:wrapping": "true",
};
const SCRIPT_LINK =
  "#script=%23+Caf%C3%A9%3A+50%25+%26+more%0ANOT+A+J%0AAND+D+J%0ARUN%0A&hull=%23%23%23.%23.%23%23.";
const SOURCE_LINK =
  "#source=%23+Echo%0Aloop%3A%0A++++in+%5Bc%5D%0A++++out+%5Bc%5D%0A++++jz+0%2C+loop%0Ac%3A++db+0%0A";

const ECHO = "# Echo\nloop:\n    in [c]\n    out [c]\n    jz 0, loop\nc:  db 0\n";

async function openWith(page: Page, stored: Record<string, string>): Promise<void> {
  await page.goto(`${HOME}manual/web.html`);
  await page.evaluate((it) => void Object.assign(localStorage, it), stored);
  await page.goto(HOME);
}

inBrowser("stored work opens with its text unchanged", async (page) => {
  const mine = droid(5);
  await openWith(page, { ...STORED, "day21:droid": `{"name":"mine.txt","text":"${mine.trim()}"}` });

  const intcode = page.locator("#Intcode");
  await holds(intcode, "Program", ECHO);
  await holds(intcode, "Input", "hi\n");
  await holds(intcode, "More input", "again");
  await holds(intcode, "Memory from", "c");
  const breakpoints = intcode.getByRole("button", { name: /^Remove/ });
  await becomes(() => breakpoints.allTextContents(), ["loop ✕", ":4 ✕"]);
  assert.equal(await button(intcode, "Text").getAttribute("aria-pressed"), "true");
  assert.ok(await intcode.getByRole("checkbox").isChecked());

  const first = await goTo(page, "Answers");
  await holds(first, "Your puzzle input", "Hit Points: 30\nDamage: 11\nArmor: 3");
  for (const answer of [...answers(mine), 25, 163]) await shows(first, answer);

  const combat = await goTo(page, "Combat");
  await holds(combat, "Shop", JSON.parse(STORED["day21:shop"]).text);
  await holds(combat, "Your hit points", "40");
  await holds(combat, "Budget", "90");
  await holds(combat, "ring", "1..2");
  await shows(combat, "Pinned: Jet. Banned: Club.");

  const springdroid = await goTo(page, "Springdroid");
  await holds(springdroid, "Script", "NOT B T\nAND A T\nNOT A J\nAND B J\nOR T J\nRUN\n");
  await holds(springdroid, "Hull", "###.#.##.");
  await holds(springdroid, "Formula", "A ^ B");
  await shows(springdroid, "ambiguous");
  await page.reload();
  await restore(page, "# Mine");
  await holds(springdroid, "Script", "# Mine\nNOT B J\nRUN\n");
  await restore(page, "####.#");
  await holds(springdroid, "Hull", "####.#");
});

inBrowser("a stored formula that was only derived is derived afresh, with no ^", async (page) => {
  await openWith(page, { ...STORED, "day21:typed form": '"script"' });
  const tab = await goTo(page, "Springdroid");
  await shows(tab, "It jumps when");
  await holds(tab, "Formula", "");
  assert.doesNotMatch(await tab.innerText(), /\^/);
});

inBrowser("links open with their text unchanged", async (page) => {
  await page.goto(HOME + SCRIPT_LINK);
  const springdroid = page.locator("#Springdroid");
  await holds(springdroid, "Script", "# Café: 50% & more\nNOT A J\nAND D J\nRUN\n");
  await holds(springdroid, "Hull", "###.#.##.");

  await page.goto(HOME + SOURCE_LINK);
  const intcode = page.locator("#Intcode");
  await holds(intcode, "Program", ECHO);
  await press(intcode, "Run");
  await shows(intcode, "Waiting for input");
  await prints(intcode, "");
});

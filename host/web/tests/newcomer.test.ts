// The page explains itself, fits any screen, and loads quickly.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  answers,
  becomes,
  button,
  droid,
  drop,
  example,
  field,
  goTo,
  holds,
  inBrowser,
  notices,
  onTab,
  press,
  prints,
  SITE,
  shows,
  type,
} from "./browser.ts";

const BOSS = "Hit Points: 30\nDamage: 11\nArmor: 3";

test("the site, with its manual, is at most 750 KiB gzipped", (context) => {
  const files = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((it) =>
    it.includes("."),
  );
  const sizes = files.map((name) => gzipSync(readFileSync(`${SITE}/${name}`)).length);
  const kib = sizes.reduce((sum, size) => sum + size) / 1024;
  context.diagnostic(`${Math.ceil(kib)} KiB`);
  assert.ok(kib <= 750);
});

onTab(
  "Answers",
  "the first screen says what this is, and what is an example",
  async (tab, page) => {
    await shows(page.locator("header"), /Advent of Code.*springdroid of 2019.*RPG fight of 2015/);
    await becomes(() => tab.locator("mark").allTextContents(), Array(4).fill("example"));
    assert.equal(await tab.locator("pre:visible").count(), 0);
    await type(tab, "Your puzzle input", BOSS);
    await shows(tab, 163);
    assert.equal(await tab.locator("mark").count(), 2);

    for (const link of await page.locator("a[href^=manual]").all()) {
      assert.ok(existsSync(`${SITE}/${await link.getAttribute("href")}`));
    }
    const [manual] = await Promise.all([
      page.waitForEvent("popup"),
      page.getByRole("link", { name: "Read the manual" }).click(),
    ]);
    await manual.locator("footer").getByRole("link", { name: "The debugger" }).click();
    await shows(manual.locator("h1"), "The debugger");
  },
);

onTab("Springdroid", "it explains itself, and a droid gives nothing away", async (tab, page) => {
  for (const term of [/^Sensors$/, /^Registers$/, /^Jumps\.$/]) await shows(tab, term);
  const [mine, [walk = 0, run = 0]] = [droid(5), answers(droid(5))];
  await type(tab, "Paste your droid", mine);
  await shows(tab, "pasted droid");
  const first = await goTo(page, "Answers");
  await shows(first, 111);
  await shows(first, "answers are hidden");
  assert.doesNotMatch(
    (await page.locator("body").textContent()) ?? "",
    new RegExp(`${walk}|${run}`),
  );
  await press(first, "Show the answers");
  await shows(first, walk);
});

onTab("Answers", "errors name the page's controls, and no flag or subcommand", async (_, page) => {
  for (const [name, label, text, cure] of [
    ["Answers", "Your puzzle input", "104,1,99", "The Intcode tab runs"],
    ["Answers", "Your puzzle input", example("shop.csv"), "goes on the Combat tab"],
    ["Answers", "Your puzzle input", example("bosses.csv"), "one boss at a time"],
    ["Springdroid", "Script", "NOT A J\n".repeat(16), "“Make the script”"],
    ["Springdroid", "Script", BOSS, "A boss goes on"],
    ["Combat", "Weapons", "9", "“Items in each slot”"],
    ["Combat", "Shop", "slot,name,outlay,damage\nweapon,Stick,5,3", "rename it to cost"],
    ["Intcode", "Program", "1102,9223372036854775807,2,0,99", "tick “Let sums"],
  ] as const) {
    const tab = await goTo(page, name);
    await type(tab, label, text);
    if (name === "Intcode") await press(tab, "Run");
    await shows(tab, cure);
    assert.doesNotMatch(await tab.innerText(), /--[a-z]|day21 [a-z]/);
  }
});

onTab("Combat", "columns that are not read are named", async (tab) => {
  await type(tab, "Shop", "slot,name,cost,damage,armor,Bonus HP\nweapon,Stick,5,30,0,7\n");
  await shows(tab, "Columns not read: Bonus HP.");
});

onTab("Combat", "a file stays with a tab that can use it, or finds one", async (tab, page) => {
  await drop(tab, "boss.txt", BOSS);
  await shows(tab, "boss.txt");
  await drop(tab, "shop.csv", example("shop.csv"));
  await holds(tab, "Shop", example("shop.csv"));
  await drop(tab, "eager.spring", example("eager.spring"));
  const springdroid = page.locator("#Springdroid");
  await holds(springdroid, "Script", example("eager.spring"));
  await drop(springdroid, "one.hulls", "###.#\n");
  await holds(springdroid, "Hull", "###.#");
  const intcode = await goTo(page, "Intcode");
  await drop(intcode, "echo.txt", "3,0,4,0,99");
  await holds(intcode, "Program", "3,0,4,0,99");
  await drop(field(intcode, "Input"), "numbers.txt", "8,9");
  await holds(intcode, "Input", "8,9");
  await holds(intcode, "Program", "3,0,4,0,99");
});

onTab("Answers", "Back goes to the tab before", async (tab, page) => {
  const combat = await goTo(page, "Combat");
  await goTo(page, "Intcode");
  await page.goBack();
  await combat.waitFor();
  await page.goBack();
  await tab.waitFor();
});

onTab("Answers", "nothing overflows a phone, even with long names", async (tab, page) => {
  const long = "x".repeat(90);
  await page.setViewportSize({ width: 320, height: 640 });
  await drop(tab, `${long}.txt`, `${BOSS}\n\nslot,name,cost,damage,armor\n${long},${long},5,30,0`);
  await shows(tab, long);
  const intcode = await goTo(page, "Intcode");
  await type(intcode, "Break at", long);
  await press(intcode, "Add");
  await type(intcode, "Memory from", "9223372036854775000");
  await shows(intcode, "9223372036854775001");
  const ready = { Answers: "You deal", Springdroid: "Play", Combat: "needs it", Intcode: "✕" };
  for (const [name, text] of Object.entries(ready)) {
    await shows(await goTo(page, name), text);
    const overflowing = await page.evaluate(() =>
      [...document.querySelectorAll("html, section, .memory > *")]
        .filter((it) => it.scrollWidth > it.clientWidth)
        .map((it) => it.textContent?.slice(0, 40)),
    );
    assert.deepEqual(overflowing, [], name);
  }
});

onTab("Intcode", "the focus survives an update", async (tab, page) => {
  const hasFocus = (it: Element): boolean => it === document.activeElement;
  await type(tab, "Program", "3,0,4,0,3,0,4,0,99");
  await type(tab, "More input", "1");
  await page.keyboard.press("Enter");
  await prints(tab, "1\n1\n");
  assert.ok(await field(tab, "More input").evaluate(hasFocus));

  const combat = await goTo(page, "Combat");
  const rule = combat.getByLabel("Rule for Longsword");
  await rule.focus();
  await rule.selectOption("ban");
  await shows(combat, "Banned: Longsword.");
  await becomes(() => button(combat, "Save as CSV").isEnabled(), true);
  assert.ok(await rule.evaluate(hasFocus));

  // Where the control itself goes, its section takes over.
  const first = await goTo(page, "Answers");
  await type(first, "Your puzzle input", BOSS);
  await press(first, "Use the example boss");
  await becomes(() => first.getByLabel("RPG fight, 2015").evaluate(hasFocus), true);
  assert.equal(await notices(page).textContent(), "");
});

onTab("Answers", "both colour schemes work without light-dark()", async (_, page) => {
  assert.doesNotMatch(readFileSync(`${SITE}/style.css`, "utf8"), /light-dark\(/);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await background(), "rgb(244, 242, 237)");
  await page.emulateMedia({ colorScheme: "dark" });
  await becomes(background, "rgb(14, 17, 22)");
});

inBrowser("opened as a file, the page says how to serve it", async (page) => {
  await page.goto(`${pathToFileURL(resolve(SITE, "index.html"))}`);
  await shows(page.locator("body"), "python3 -m http.server");
});

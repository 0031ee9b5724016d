// The page's main jobs, each compared with the command line's answer. Firefox runs these too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  answers,
  choose,
  day21,
  droid,
  example,
  holds,
  json,
  onTab,
  press,
  prints,
  saved,
  send,
  share,
  shows,
  type,
} from "./browser.ts";

onTab("Answers", "the examples, then a person's own inputs", async (tab, page) => {
  assert.equal(answers().length, 4);
  for (const answer of answers()) await shows(tab, answer);

  const mine = Buffer.from(`\uFEFF${droid(5)}`, "utf16le");
  const boss = "Hit Points: 30\nDamage: 11\nArmor: 3";
  await choose(tab, "mine.txt", mine);
  await shows(tab, "mine.txt");
  await type(tab, "Your puzzle input", boss);
  await shows(tab, "pasted input");
  await page.reload();
  for (const answer of [...answers(mine), ...answers(boss)]) await shows(tab, answer);

  await type(tab, "Your puzzle input", "1,2,,3");
  await page.reload();
  await shows(tab, "pasted input, line 1, column 5");
  await shows(tab, "an earlier paste");
});

if (process.env.DAY21_CORPUS) {
  onTab("Answers", "real inputs", async (tab) => {
    const corpus = process.env.DAY21_CORPUS;
    for (const row of readFileSync(`${corpus}/index.tsv`, "utf8").split("\n")) {
      const [file = "", kind, , expected = ""] = row.split("\t");
      if (kind !== "springdroid" && kind !== "boss") continue;
      const name = file.replaceAll("/", "-");
      await choose(tab, name, readFileSync(`${corpus}/${file}`));
      await shows(tab, name);
      for (const answer of expected.split(",")) await shows(tab, Number(answer));
    }
  });
}

onTab("Springdroid", "a script is checked, traced, shared and tried", async (tab, page) => {
  const script = example("eager.spring");
  const { formula, crossed, total, mode } = json(["spring", "check", "-"], script);
  await choose(tab, "eager.spring", script);
  await shows(tab, `It jumps when ${formula}.`);
  await shows(tab, `It crosses ${crossed} of the ${total} ${mode.toUpperCase()} hulls`);

  await type(tab, "Hull", "###.#.###");
  await press(tab, "Cell 8 is ground");
  await holds(tab, "Hull", "###.#.##.");
  const trace = ["spring", "trace", "-", "--hull", "###.#.##."];
  const { fell_at, last_chance } = json(trace, script);
  await shows(tab, `falls into the hole at cell ${fell_at}`);
  await shows(tab, `On cell ${last_chance} it sees`);
  assert.equal(await saved(tab, "Save the picture"), day21([...trace, "--svg", "-"], script));
  const { link } = await share(tab);

  await tab.getByText("Stuck?").click();
  await press(tab, "Shortest RUN");
  await shows(tab, "It crosses 160 of the 160 RUN hulls");
  await press(tab, "Try this script");
  await shows(tab, `Hull damage: ${answers()[1]}`);
  await page.evaluate((address) => location.assign(address), link);
  await shows(tab, `It jumps when ${formula}.`);
});

onTab("Springdroid", "a formula is compiled, and a mistake is placed", async (tab) => {
  const compiled = day21(["spring", "compile", "!A | !C & D"]);
  await type(tab, "Formula", "!A | !C & D");
  await shows(tab, "proven shortest");
  await press(tab, "Make the script");
  await holds(tab, "Script", compiled);
  assert.equal(await saved(tab, "Save the script"), compiled);
  await type(tab, "Script", "NOT A J\nAND X J");
  await shows(tab, "script, line 2, column 5");
  assert.equal(await tab.locator(".cm-lintRange-error").textContent(), "X");
});

onTab("Combat", "a shop with rules, whose names stay text", async (tab) => {
  const shop = `${example("shop.csv")}charm,<img src=x>,7,1,0\n`;
  await choose(tab, "shop.csv", shop);
  await type(tab, "Boss hit points", "160");
  await type(tab, "Budget", "200");
  await type(tab, "Charms", "1..3");
  await tab.getByLabel("Rule for <img src=x>").selectOption("pin");
  const ask = ["combat", "--shop", "-", "--boss", "160/8/2", "--budget", "200"];
  ask.push("--slot", "charm=1..3", "--with", "<img src=x>");
  const csv = day21([...ask, "--items", "--csv"], shop);
  assert.equal(await saved(tab, "Save as CSV"), `\uFEFF${csv}`);
  assert.equal(await saved(tab, "Save the chart"), day21([...ask, "--svg", "-"], shop));

  const { cheapest_win, costliest_loss, frontier } = json([...ask, "--frontier"], shop);
  await shows(tab.getByLabel("What to buy"), cheapest_win.items.join(", "));
  await shows(tab.getByLabel("What to buy"), costliest_loss.items.join(", "));
  await shows(tab.getByRole("row", { name: /^<img src=x>/ }), "Every cheapest win needs it");
  assert.deepEqual(
    await tab.getByLabel("The frontier").locator("td").allTextContents(),
    frontier.flatMap((win: { cost: number; hit_points_left: number; items: string[] }) => [
      `${win.cost}`,
      `${win.hit_points_left}`,
      win.items.join(", "),
    ]),
  );
  assert.equal(await tab.locator("img").count(), 1);
  await type(tab, "Boss armor", "-1");
  await shows(tab, "Boss armor: expected a whole number");
});

onTab("Intcode", "a source runs, and is debugged both ways", async (tab, page) => {
  const hanoi = ["../../docs/examples/hanoi.s", "--input", "3"];
  await press(tab, "Run");
  await prints(tab, `3\n${day21(["run", ...hanoi])}`);
  assert.equal(await saved(tab, "Save the output"), day21(["run", ...hanoi]));
  await type(tab, "Break at", "move");
  await page.keyboard.press("Enter");
  await shows(tab, "✕");
  const commands = ["break move", "goto 100000", "reverse", "back"].flatMap((it) => ["-c", it]);
  const replies = day21(["debug", ...hanoi, "--json", ...commands])
    .trim()
    .split("\n");
  const [, , atBreakpoint, before] = replies.map((line) => JSON.parse(line));
  await press(tab, "Run back");
  await shows(tab.locator("dl").first(), atBreakpoint.steps);
  await press(tab, "Step back");
  await shows(tab.locator("dl").first(), before.steps);
  await shows(tab.locator("[aria-current=step]"), before.line);
});

onTab("Intcode", "wide numbers are exact", async (tab) => {
  const wide = "9223372036854775807";
  await type(tab, "Program", "3,0,4,0,3,0,99");
  await send(tab, wide);
  await prints(tab, `${wide}\n${wide}\n`);
  await shows(tab.locator(".memory"), wide);
  await holds(tab, "Input", `${wide}\n`);
});

onTab("Intcode", "an endless loop streams its output, and stops", async (tab) => {
  await type(tab, "Program", "104,7,1105,1,2");
  await press(tab, "Run");
  await prints(tab, "7\n");
  await shows(tab, "Running");
  await press(tab, "Stop");
  await shows(tab, "Stopped");
});

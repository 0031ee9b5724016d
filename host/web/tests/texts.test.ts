// No typed text is lost, and no puzzle input leaves in a link.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import {
  becomes,
  button,
  day21,
  droid,
  drop,
  example,
  field,
  HOME,
  holds,
  inBrowser,
  notices,
  onTab,
  press,
  prints,
  restore,
  send,
  share,
  shows,
  type,
} from "./browser.ts";

const MINE = "# Mine\nNOT B J\nWALK\n";
/** A program like day 2's: sums and products, with no jump. */
const SUMS = `${Array.from({ length: 30 }, (_, n) => `${1 + (n % 2)},${n},${n + 1},3`)},99`;

async function openWindow(page: Page, address: string, tab: string): Promise<Locator> {
  const window = await page.context().newPage();
  await window.goto(address);
  return window.locator(`#${tab}`);
}

onTab("Springdroid", "a link holds what is shown, and no comment or note", async (tab, page) => {
  await type(tab, "Script", `# ${SUMS}\nNOT A J // Hit Points: 30\nWALK\n${SUMS}`);
  await type(tab, "Hull", "###.#.. 1,2,3");
  const { link, shown } = await share(tab);
  assert.deepEqual(shown, ["NOT A J\nWALK\n", "###.#.."]);
  assert.deepEqual([...new URLSearchParams(link.split("#")[1]).values()], shown);
  assert.match(link, /#[\da-z%&=]*[\da-z]$/i);
  await holds(await openWindow(page, link, "Springdroid"), "Hull", "###.#..");

  await type(tab, "Script", SUMS);
  await press(tab, "Share a link");
  await shows(tab, "Mend the script's error first.");
});

onTab("Intcode", "no link holds Intcode, its listing or its numbers", async (tab, page) => {
  const [cells, listing] = [SUMS.split(","), day21(["disasm", "-"], SUMS)];
  for (const program of [
    SUMS,
    listing,
    listing.replace(/#.*/g, "").replace(/^/gm, " "),
    listing.replace(/\b(op|var)_/g, "cell"),
    SUMS.replace(/(\d),(\d+),(\d+),3,/g, "add [$2], [$3], [3]\n").replace(/99$/, "hlt"),
    `hlt\ndb ${SUMS}`,
    `first: db ${cells.slice(0, 60)}\nrest: db ${cells.slice(60)}`,
    `db ${cells.map((cell) => `0x${Number(cell).toString(16)}`)}`,
  ]) {
    await drop(tab, "day2.txt", program);
    const stored = () => page.evaluate(() => localStorage.getItem("day21:program"));
    await becomes(stored, JSON.stringify(program));
    await press(tab, "Share a link");
    await shows(tab, "may be a puzzle input");
    assert.equal(await field(tab, "Link").count(), 0);
    await press(tab, "Close");
  }
  await type(tab, "Program", `loc_1: out '#' # ${SUMS}\nhlt\ndb "a#b"\n.EOF\n${SUMS}`);
  await press(tab, "Text");
  await type(tab, "Input", cells.join(";"));
  assert.deepEqual((await share(tab)).shown, [`loc_1: out '#'\nhlt\ndb "a#b"\n.EOF\n`, "", "yes"]);
  await type(tab, "Program", example("hanoi.s"));
  assert.match((await share(tab)).shown[0] ?? "", /call move/);
});

onTab("Intcode", "a link keeps Text mode, wrapping and the input", async (tab, page) => {
  await type(tab, "Program", "in [0]\nout [0]\nmul 9223372036854775807, 2, [0]\nhlt\n");
  await type(tab, "Input", "x.");
  await press(tab, "Text");
  await tab.getByRole("checkbox").check();
  const { link } = await share(tab);
  await page.evaluate(() => localStorage.clear());
  const other = await openWindow(page, link, "Intcode");
  await press(other, "Run");
  await prints(other, "x.\nx");
  await shows(other, "Halted");
});

onTab("Springdroid", "a link says that it replaced a text only if it did", async (tab, page) => {
  for (const script of ["NOT A J", "NOT C J"]) {
    await page.goto(`${HOME}#script=${script}&hull=%23%2e%23`);
    await holds(tab, "Script", script);
    await page.reload();
  }
  await type(tab, "Script", "NOT D J");
  await page.goto(`${HOME}#script=NOT D J&hull=%23%23%2e`);
  await holds(tab, "Hull", "##.");
  assert.equal(await notices(page).textContent(), "");
  assert.equal(await page.getByText("Earlier texts").count(), 0);
  await page.goto(`${HOME}#script=NOT A J`);
  await shows(notices(page), "A link replaced your script.");
});

onTab("Springdroid", "whatever replaces a script can be undone", async (tab, page) => {
  await type(tab, "Script", MINE);
  await type(tab, "Formula", "!A");
  await tab.getByText("Stuck?").click();
  for (const replace of [
    () => press(tab, "Make the script"),
    () => press(tab, "Shortest WALK"),
    () => drop(field(tab, "Script"), "other.spring", "NOT C J\n"),
    () => page.goto(`${HOME}#script=NOT+D+J`),
  ]) {
    await replace();
    await shows(notices(page), "replaced your script.");
    await press(notices(page), "Undo");
    await holds(tab, "Script", MINE);
  }
});

onTab(
  "Springdroid",
  "undoing loses no later edit, and a reload no earlier text",
  async (tab, page) => {
    await type(tab, "Script", MINE);
    await page.goto(`${HOME}#script=NOT+D+J`);
    await holds(tab, "Script", "NOT D J");
    await type(tab, "Script", "NOT D J # edited");
    await press(notices(page), "Undo");
    await holds(tab, "Script", MINE);
    await page.reload();
    await restore(page, "# edited");
    await holds(tab, "Script", "NOT D J # edited");
    await restore(page, "# Mine");
    await holds(tab, "Script", MINE);
  },
);

onTab("Springdroid", "two windows keep their own scripts, and lose neither", async (tab, page) => {
  await type(tab, "Script", MINE);
  const second = await openWindow(page, `${HOME}#springdroid`, "Springdroid");
  await holds(second, "Script", MINE);
  await type(second, "Formula", "!A");
  await type(second, "Script", "NOT C J # second");
  await shows(second, "It jumps when !C.");
  await page.reload();
  await holds(tab, "Script", MINE);
  await Promise.all([page.close(), second.page().close()]);

  const third = await openWindow(page, `${HOME}#springdroid`, "Springdroid");
  await holds(third, "Script", "NOT C J # second");
  await restore(third.page(), "# Mine");
  await holds(third, "Script", MINE);
});

onTab("Springdroid", "a droid that is dropped on the editor is the droid", async (tab, page) => {
  await type(tab, "Script", MINE);
  await drop(field(tab, "Script"), "empty.txt", "");
  await shows(notices(page), "empty.txt");
  await drop(field(tab, "Script"), "cut.txt", "109,2050,,21101");
  await shows(notices(page), "cut.txt");
  await drop(field(tab, "Script"), "one.hulls", "###.#", "mine.txt", droid(5));
  await holds(tab, "Hull", "###.#");
  await shows(tab, "mine.txt");
  await holds(tab, "Script", MINE);
});

onTab("Intcode", "opening a program can be undone, with its input", async (tab, page) => {
  await type(tab, "Program", "in [0]\nhlt\n");
  await type(tab, "Input", "hello");
  await press(tab, "Text");
  await drop(tab, "other.txt", "104,1,99");
  await shows(notices(page), "other.txt replaced your input and program.");
  await press(notices(page), "Undo");
  await holds(tab, "Program", "in [0]\nhlt\n");
  await holds(tab, "Input", "hello");
  assert.equal(await button(tab, "Text").getAttribute("aria-pressed"), "true");
});

onTab(
  "Intcode",
  "undoing a line loses neither it nor what was at the prompt",
  async (tab, page) => {
    await type(tab, "Program", "3,0,3,0,99");
    await send(tab, "11");
    await prints(tab, "11\n");
    await type(tab, "More input", "22");
    await press(tab, "Undo a line");
    await holds(tab, "More input", "11");
    await press(notices(page), "Undo");
    await holds(tab, "More input", "22");
    await drop(tab, "other.txt", "104,1,99");
    await shows(notices(page), /other.txt replaced your.* next input/);
  },
);

onTab("Springdroid", "many earlier hulls do not push out an earlier script", async (tab, page) => {
  await type(tab, "Script", MINE);
  await page.goto(`${HOME}#script=NOT+D+J`);
  await holds(tab, "Script", "NOT D J");
  for (let length = 1; length <= 21; length += 1) {
    await type(tab, "Hull", "#".repeat(length));
    await page.goto(`${HOME}#hull=%23.%23`);
    await holds(tab, "Hull", "#.#");
  }
  await shows(page.locator("main"), "Earlier texts (21)");
  await restore(page, "# Mine");
  await holds(tab, "Script", MINE);
});

for (const [trouble, cause] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  refused: () => {
    const get = (): never => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
})) {
  inBrowser(`where storage is ${trouble}, the page asks before it loses a text`, async (page) => {
    await page.addInitScript(cause);
    await page.goto(`${HOME}#springdroid`);
    const tab = page.locator("#Springdroid");
    await shows(tab, "It jumps when");
    assert.equal(await notices(page).textContent(), "");
    await type(tab, "Script", MINE);
    await shows(notices(page), "would not store your script:");
    await drop(tab, "other.spring", "NOT C J\n");
    await press(notices(page), "Undo");
    await holds(tab, "Script", MINE);
    const [dialog] = await Promise.all([
      page.waitForEvent("dialog"),
      page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });
}

// The built page in a headless browser, served from a sub-path, and the command line to compare with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium, firefox, type Locator, type Page } from "playwright-core";

export const SITE = "../../target/site";
const DAY21 = "../../target/debug/day21";
const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
/** Only a guard against a hang. */
const PATIENCE_MS = Number(process.env.DAY21_PATIENCE_MS ?? 120_000);

const server = createServer(async ({ url = "" }, response) => {
  const name = url.slice(FOLDER.length) || "index.html";
  const content = url.startsWith(FOLDER) && (await readFile(`${SITE}/${name}`).catch(() => false));
  response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/html" });
  response.end(content || "");
}).listen(0, "127.0.0.1");

const downloadsPath = mkdtempSync(join(tmpdir(), "day21-downloads-"));
const onPath = (program: string): string => `${execFileSync("which", [program])}`.trim();
// Playwright turns off the rest of each browser's background networking.
const browser = await (process.env.DAY21_BROWSER === "firefox"
  ? firefox.launch({
      downloadsPath,
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      firefoxUserPrefs: { "network.captive-portal-service.enabled": false },
    })
  : chromium.launch({ downloadsPath, executablePath: process.env.CHROMIUM ?? onPath("chromium") }));

export const HOME = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;

after(async () => {
  await browser.close();
  server.close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

/** Runs a test in a fresh profile, whose pages must not throw, nor ask any other host. */
export function inBrowser(name: string, body: (page: Page) => Promise<void>): void {
  test(name, async () => {
    const context = await browser.newContext();
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (thrown) => faults.push(`${thrown.error()}`));
    context.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(HOME)) faults.push(url);
    });
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export function onTab(
  tab: string,
  name: string,
  body: (tab: Locator, page: Page) => Promise<void>,
) {
  inBrowser(`${tab}: ${name}`, async (page) => {
    await page.goto(`${HOME}#${tab.toLowerCase()}`);
    await body(page.locator(`#${tab}`), page);
  });
}

export async function goTo(page: Page, tab: string): Promise<Locator> {
  await page.locator("nav").getByRole("link", { name: tab }).click();
  await page.locator(`#${tab}`).waitFor();
  return page.locator(`#${tab}`);
}

export function example(name: string): string {
  return readFileSync(`../../docs/examples/${name}`, "utf8");
}

/** What the command line prints for this standard input. */
export function day21(args: string[], input: string | Buffer = ""): string {
  return `${spawnSync(DAY21, args, { input }).stdout}`;
}

export function json(args: string[], input: string | Buffer = "") {
  return JSON.parse(day21([...args, "--json"], input));
}

export function droid(seed: number): string {
  return day21(["spring", "droid", "--seed", `${seed}`]);
}

/** The answers for an input, or else for the examples. */
export function answers(input?: string | Buffer): number[] {
  const printed = day21(["solve", "--quiet", ...(input ? ["-"] : [])], input);
  return printed.trim().split("\n").map(Number);
}

export function button(within: Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true }).first();
}

export async function press(within: Locator, name: string): Promise<void> {
  await button(within, name).click();
}

export function field(within: Locator, label: string): Locator {
  return within.getByRole("textbox", { name: new RegExp(`^${label}`) }).first();
}

export async function type(within: Locator, label: string, text: string): Promise<void> {
  const box = field(within, label);
  if (await box.evaluate((it) => "value" in it)) return box.fill(text);
  // `fill` selects in the DOM, and any update of an editor's marks would take that selection back.
  await box.press("ControlOrMeta+a");
  await box.evaluate((editor, pasted) => {
    const paste = new Event("paste", { bubbles: true, cancelable: true });
    editor.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => pasted } }));
  }, text);
}

/** Keeps the page's workers from hearing of this kind of job, as on a very slow machine. */
export async function holdBack(page: Page, job: string): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle((heldJob) => {
    const [post, held] = [Worker.prototype.postMessage, [] as (() => void)[]];
    Worker.prototype.postMessage = function (message) {
      if (message.request.job === heldJob) held.push(() => post.call(this, message));
      else post.call(this, message);
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of held) send();
    };
  }, job);
  return () => release.evaluate((it) => it());
}

export async function choose(within: Locator, name: string, content: string | Buffer) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  await within.locator("input[type=file]").setInputFiles(file);
}

/** Drops a file, or several: each name is followed by its text. */
export async function drop(on: Locator, ...namesAndTexts: string[]): Promise<void> {
  await on.evaluate((element, rest) => {
    const dataTransfer = new DataTransfer();
    while (rest.length > 0) {
      const [name = "", text = ""] = rest.splice(0, 2);
      dataTransfer.items.add(new File([text], name));
    }
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, namesAndTexts);
}

/** Waits until this text is in view. */
export async function shows(within: Locator, text: string | number | RegExp): Promise<void> {
  const pattern = typeof text === "number" ? new RegExp(`^${text}$`) : text;
  await within.getByText(pattern).filter({ visible: true }).first().waitFor();
}

/** Waits until something is as expected. */
export async function becomes<Value>(read: () => Promise<Value>, expected: Value): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  let value = await read();
  while (!isDeepStrictEqual(value, expected) && Date.now() < deadline) {
    await sleep(50);
    value = await read();
  }
  assert.deepEqual(value, expected);
}

/** Waits until a field or an editor holds this. */
export async function holds(within: Locator, label: string, text: string): Promise<void> {
  const read = (element: Element): string =>
    "value" in element
      ? `${element.value}`
      : [...element.querySelectorAll(".cm-line")]
          .map((line) => (line.querySelector(".cm-placeholder") ? "" : line.textContent))
          .join("\n");
  await becomes(() => field(within, label).evaluate(read), text);
}

/** Waits until the terminal shows this, echoes included. */
export async function prints(within: Locator, text: string): Promise<void> {
  await becomes(() => within.getByRole("log", { name: "Output" }).textContent(), text);
}

export async function send(within: Locator, line: string): Promise<void> {
  await type(within, "More input", line);
  await press(within, "Send");
}

/** The file that a button saves. Firefox sends no event for it, so this watches the folder. */
export async function saved(within: Locator, name: string): Promise<string> {
  const files = (): string[] => readdirSync(downloadsPath).map((it) => join(downloadsPath, it));
  const isWhole = (file: string): boolean =>
    !/\.(part|crdownload)$/.test(file) && Boolean(statSync(file, { throwIfNoEntry: false })?.size);
  for (const file of files()) rmSync(file);
  await press(within, name);
  await becomes(async () => files().map(isWhole), [true]);
  return readFileSync(files()[0] ?? "", "utf8");
}

/** The link that a tab offers, and the texts that its sender is shown. */
export async function share(tab: Locator): Promise<{ link: string; shown: string[] }> {
  await press(tab, "Share a link");
  const link = await field(tab, "Link").inputValue();
  const shown = await tab.locator("dialog pre").allTextContents();
  await press(tab, "Close");
  return { link, shown };
}

export function notices(page: Page): Locator {
  return page.getByLabel("Notices");
}

/** Restores the earlier text that has this in it. */
export async function restore(page: Page, text: string): Promise<void> {
  const shelf = page.getByRole("region", { name: "Earlier texts" });
  await shelf.locator("details").evaluate((details) => details.setAttribute("open", ""));
  await press(shelf.locator("article").filter({ hasText: text }), "Restore");
}

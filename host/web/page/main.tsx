// The page's frame: what it is, its tabs, and files that are dropped on it.

import { type JSX, render } from "preact";
import { Answers } from "./answers.tsx";
import { Combat } from "./combat/combat.tsx";
import { keepFocus } from "./focus.ts";
import { Intcode } from "./intcode/intcode.tsx";
import { followAddress } from "./link.ts";
import { EarlierTexts, Notices, unsavedTexts } from "./notices.tsx";
import { openFile } from "./open.ts";
import { Link, Manual } from "./parts/links.tsx";
import { addressOf, saved, TABS } from "./saved.ts";
import { Springdroid } from "./spring/springdroid.tsx";

const VIEWS = { Answers, Springdroid, Combat, Intcode };

function Page(): JSX.Element {
  return (
    <>
      <header>
        <h1>
          day<b>21</b> <span>workbench</span>
        </h1>
        <nav aria-label="Tabs">
          {TABS.map((tab) => (
            <a
              key={tab}
              href={addressOf(tab)}
              aria-current={tab === saved.tab.value ? "page" : undefined}
            >
              {tab}
            </a>
          ))}
        </nav>
        <p class="about">
          Solves and explains two Advent of Code puzzles: the{" "}
          <Link to="https://adventofcode.com/2019/day/21">springdroid of 2019, day 21</Link>, and
          the <Link to="https://adventofcode.com/2015/day/21">RPG fight of 2015, day 21</Link>. It
          also runs any Intcode program. <Manual page="web">Read the manual</Manual>.
        </p>
      </header>
      <main>
        {Object.entries(VIEWS).map(([tab, View]) => (
          <div key={tab} id={tab} class="tab" hidden={tab !== saved.tab.value}>
            <View />
          </div>
        ))}
        <EarlierTexts />
      </main>
      <footer>Everything runs in this browser. Your inputs never leave it.</footer>
      <Notices />
    </>
  );
}

async function drop(event: DragEvent): Promise<void> {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  for (const file of files) await openFile(file);
}

// A page that is opened as a file can start no worker, so it keeps the text that says what to do.
if (location.protocol !== "file:") {
  followAddress();
  addEventListener("hashchange", followAddress);
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", drop);
  addEventListener("beforeunload", (event) => {
    if (unsavedTexts().length > 0) event.preventDefault();
  });
  document.body.replaceChildren();
  render(<Page />, document.body);
  keepFocus();
}

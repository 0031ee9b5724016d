// The script's fate on a real droid, which shows no answer that it has not earned.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Lane, stopOnChange } from "../lane.ts";
import { openDroid } from "../open.ts";
import { Button } from "../parts/button.tsx";
import { Choose, Copy } from "../parts/files.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { replace, saved } from "../saved.ts";
import { checking, script } from "./script.ts";

const pasting = new Lane("identify");
const trying = new Lane("try");
const solving = new Lane("solve");

stopOnChange([trying, solving], () => [saved.script.value, saved.droid.value]);

async function tryOnDroid(): Promise<void> {
  const hull = (await trying.run({ script: script(), droid: saved.droid.value }))?.report.hull;
  if (hull) replace("The droid's fall", { hull });
}

async function showShortest(part: number): Promise<void> {
  const solution = await solving.run({ input: saved.droid.value, is_droid: true });
  const shortest = solution?.parts[part]?.script;
  if (shortest) replace("The shortest script", { script: shortest });
}

function Paste(): JSX.Element {
  const typed = useSignal("");
  const paste = async (text: string): Promise<void> => {
    typed.value = text;
    if (!text.trim()) pasting.stop();
    else if (await openDroid({ name: "pasted droid", text }, pasting)) typed.value = "";
  };
  return (
    <textarea
      rows={1}
      spellcheck={false}
      aria-label="Paste your droid"
      placeholder="or paste it here"
      value={typed.value}
      onInput={(event) => paste(event.currentTarget.value)}
    />
  );
}

function Trial(): JSX.Element | null {
  const trial = trying.current;
  if (!trial || trial.report.mode !== (saved.runs.value ? "run" : "walk")) return null;
  const isInView = trial.report.hull === saved.hull.value;
  if (trial.verdict)
    return (
      <p class="bad">
        {trial.verdict.join(" ")} {isInView && "You can watch it below."}
      </p>
    );
  const damage = `${trial.report.damage}`;
  return (
    <p class="row good">
      It crosses every hull. Hull damage: {damage}
      {saved.droid.value ? <Copy what="the hull damage" text={damage} /> : <mark>example</mark>}
    </p>
  );
}

export function Droid(): JSX.Element {
  return (
    <section>
      <h2>
        On a droid <small>{saved.droid.value?.name ?? "an example droid"}</small>
      </h2>
      <p class="faint">
        Your puzzle input is a droid. It tells its answer only to a script that crosses all its
        hulls, so loading it here gives nothing away.
      </p>
      <p class="row">
        <Choose>Load your droid</Choose>
        <Paste />
      </p>
      <Status lane={pasting} />
      <p class="row">
        <Button class="primary" disabled={checking.failure !== undefined} onClick={tryOnDroid}>
          Try this script
        </Button>
      </p>
      <Status lane={trying} />
      <div role="status">
        <Trial />
      </div>
      <details>
        <summary>Stuck?</summary>
        <p class="row">
          <Button onClick={() => showShortest(0)}>Shortest WALK</Button>
          <Button onClick={() => showShortest(1)}>Shortest RUN</Button>
          <span class="faint">Each puts a solution in the editor.</span>
        </p>
        <Status lane={solving} />
        <Notes report={solving.current?.report} />
      </details>
    </section>
  );
}

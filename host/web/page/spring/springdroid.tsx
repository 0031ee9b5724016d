// A script and its formula, the hulls that it crosses, and its fate on a droid.

import { batch, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { follow, Lane, stopOnChange } from "../lane.ts";
import { Either } from "../parts/button.tsx";
import { Editor } from "../parts/editor.tsx";
import { Field } from "../parts/field.tsx";
import { Save } from "../parts/files.tsx";
import { type Offer, Share } from "../parts/share.tsx";
import { Notes, Status } from "../parts/status.tsx";
import { replace, saved } from "../saved.ts";
import { Droid } from "./droid.tsx";
import { Hulls } from "./hulls.tsx";
import { Rules } from "./rules.tsx";
import { checking, script, tracing } from "./script.ts";
import { Walk } from "./walk.tsx";

const compiling = new Lane("compile");
const making = new Lane("compile");
const choosing = new Lane("set_mode");

const formula = () => ({ name: "formula", text: saved.formula.value });

follow("Springdroid", [compiling], formula, (typed) =>
  typed.text.trim()
    ? compiling.run({ script: untracked(script), formula: typed })
    : compiling.stop(),
);

async function makeScript(event: Event): Promise<void> {
  event.preventDefault();
  const made = await making.run({ script: script(), formula: formula() });
  if (made) replace("The formula", { script: made.script });
}

stopOnChange([making, choosing], () => saved.script.value);

async function chooseMode(runs: boolean): Promise<void> {
  const text = await choosing.run({ ...script(), runs });
  batch(() => {
    if (text !== undefined || checking.error.value) saved.runs.value = runs;
    if (text !== undefined && text !== saved.script.value) saved.script.value = text;
  });
}

function offer(): Offer {
  const [check, hull] = [checking.current, tracing.current?.path.hull];
  if (checking.failure) return { note: "Mend the script's error first." };
  if (!check || tracing.isOutdated.value) return { note: "Checking the script…" };
  return {
    contents: {
      script: `${check.bare?.join("\n") ?? check.report.formula}\n`,
      ...(!check.bare && check.report.mode === "run" && { run: "yes" }),
      ...(hull && { hull }),
    },
    note: "Comments and notes are left out, so that no puzzle input can slip in.",
  };
}

function Formula(): JSX.Element {
  return (
    <>
      <form class="row" onSubmit={makeScript}>
        <Field
          label="Formula for a jump (! not, & and, | or)"
          value={saved.formula.value}
          placeholder="!A | !B"
          onInput={(text) => (saved.formula.value = text)}
        />
        <button type="submit" disabled={!saved.formula.value.trim()}>
          Make the script
        </button>
      </form>
      <p class="faint">{compiling.current?.standing}</p>
      <Status lane={making.progress.value === null ? compiling : making} />
    </>
  );
}

function Script(): JSX.Element {
  const error = checking.error.value;
  const report = error ? undefined : checking.latest.value?.report;
  return (
    <section>
      <h2>Script</h2>
      <div class="row">
        <Either
          label="Mode"
          names={["WALK", "RUN"]}
          value={saved.runs.value}
          onChoose={chooseMode}
        />
        <span class="faint">
          {saved.runs.value ? "Part 2, with sensors A to I" : "Part 1, with sensors A to D"}
        </span>
      </div>
      <Editor
        label="Script"
        text={saved.script.value}
        report={{ error, warnings: report?.warnings }}
        onEdit={(text) => (saved.script.value = text)}
      />
      <Status lane={checking} />
      {!error && <Notes report={{ error: choosing.failure }} />}
      <Notes report={report} isStale={!checking.current} />
      {report && (
        <p class={checking.current ? undefined : "stale"}>
          It jumps when <code>{report.formula}</code>.
        </p>
      )}
      <Formula />
      <div class="row">
        <Share offer={offer} />
        <Save name="script.spring" content={saved.script.value}>
          Save the script
        </Save>
      </div>
    </section>
  );
}

export function Springdroid(): JSX.Element {
  return (
    <>
      <Rules />
      <Script />
      <div class="column">
        <Hulls />
        <Droid />
      </div>
      <Walk />
    </>
  );
}

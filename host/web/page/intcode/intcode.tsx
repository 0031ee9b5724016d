// A program and its input.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { NEW_PROGRAM, read } from "../open.ts";
import { Either } from "../parts/button.tsx";
import { Editor } from "../parts/editor.tsx";
import { Choose, Save } from "../parts/files.tsx";
import { Manual } from "../parts/links.tsx";
import { Share } from "../parts/share.tsx";
import { Notes } from "../parts/status.tsx";
import { replace, saved } from "../saved.ts";
import { Debugger } from "./debugger.tsx";
import { isAnotherProgram } from "./edits.ts";
import { isLoaded, loading } from "./session.ts";
import { offer } from "./sharing.ts";
import { Terminal } from "./terminal.tsx";

function edit(text: string): void {
  batch(() => {
    if (isAnotherProgram(saved.program.value, text)) {
      // Undo gives the input back to the new program, where the breakpoints would make no sense.
      saved.breakpoints.value = [];
      replace("Another program", NEW_PROGRAM);
    }
    saved.program.value = text;
  });
}

async function dropOnInput(event: DragEvent): Promise<void> {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  const input = await read(file);
  if (input) replace(input.name, { input: input.text });
}

function Input(): JSX.Element {
  return (
    <>
      <label class="field">
        Input (what the program reads first)
        <textarea
          rows={3}
          spellcheck={false}
          value={saved.input.value}
          onInput={(event) => (saved.input.value = event.currentTarget.value)}
          onDrop={dropOnInput}
        />
      </label>
      <div class="row">
        <Either
          label="Input and output"
          names={["Numbers", "Text"]}
          value={saved.isText.value}
          onChoose={(isText) => (saved.isText.value = isText)}
        />
        <label>
          <input
            type="checkbox"
            checked={saved.wrapping.value}
            onChange={(event) => (saved.wrapping.value = event.currentTarget.checked)}
          />{" "}
          Let sums and products wrap
        </label>
      </div>
    </>
  );
}

function Program(): JSX.Element {
  const error = loading.error.value;
  const program = error ? undefined : loading.latest.value;
  const isInInput = error?.place?.file === "input";
  const report = { error: isInInput ? null : error };
  return (
    <section>
      <h2>
        Program <small>{program && `${program.cells} cells`}</small>
      </h2>
      <p class="faint">
        Intcode is the machine code of Advent of Code 2019. Paste any day's input here, or write{" "}
        <Manual page="assembly">assembly</Manual>, and press Run.
      </p>
      <Editor label="Program" text={saved.program.value} report={report} onEdit={edit} />
      <Notes report={report} />
      <div class="row">
        <Choose>Load a program</Choose>
        <Save name="program.txt" content={isLoaded.value && loading.current?.intcode}>
          Save as Intcode
        </Save>
        <Share offer={offer} />
      </div>
      <Input />
      <Notes report={{ error: isInInput ? error : null }} />
    </section>
  );
}

export function Intcode(): JSX.Element {
  return (
    <>
      <Program />
      <div class="column">
        <Terminal />
        <Debugger />
      </div>
    </>
  );
}

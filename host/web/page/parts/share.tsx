// A link, beside everything that it holds.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Contents, linkTo } from "../link.ts";
import { Button } from "./button.tsx";
import { Copy } from "./files.tsx";

const TITLES: Record<keyof Contents, string> = {
  script: "Script",
  run: "RUN mode",
  hull: "Hull",
  source: "Program",
  input: "Input",
  text: "Text mode",
  wrapping: "Wrapping",
};

/** What a link would hold, with a note on what it leaves out. With no contents, why there is none. */
export interface Offer {
  contents?: Contents;
  note: string;
}

function Preview({ contents, note }: Offer): JSX.Element {
  if (!contents) return <p role="status">{note}</p>;
  const link = linkTo(contents);
  return (
    <>
      <p>The link holds this, and nothing else. {note}</p>
      {Object.entries(contents).map(([name, text]) => (
        <div key={name} hidden={!text}>
          <h3>{TITLES[name as keyof Contents]}</h3>
          <pre>{text}</pre>
        </div>
      ))}
      <p class="row">
        <label class="field">
          Link
          <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <Copy what="the link" text={link} />
      </p>
    </>
  );
}

export function Share({ offer }: { offer: () => Offer }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const isOpen = useSignal(false);
  const open = (): void => {
    isOpen.value = true;
    dialog.current?.showModal();
  };
  return (
    <>
      <Button onClick={open}>Share a link</Button>
      <dialog ref={dialog} aria-label="Share a link" onClose={() => (isOpen.value = false)}>
        <h2 class="row">
          <span>Share a link</span>
          <Button onClick={() => dialog.current?.close()}>Close</Button>
        </h2>
        {isOpen.value && <Preview {...offer()} />}
      </dialog>
    </>
  );
}

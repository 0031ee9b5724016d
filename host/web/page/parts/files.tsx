// Text on its way in and out: files and the clipboard.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { openFile } from "../open.ts";
import { Button } from "./button.tsx";

const COPIED_MS = 1500;

export function Choose({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <label class="button">
      {children}
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget: chooser }) => {
          if (chooser.files?.[0]) openFile(chooser.files[0]);
          // So that the same file can be chosen again, after it has changed.
          chooser.value = "";
        }}
      />
    </label>
  );
}

/** Saves a text or what a function makes of one, and anything else as JSON. */
export function Save(props: {
  name: string;
  content: string | (() => string) | object | false | null | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const { name, content } = props;
  const save = (): void => {
    const value = typeof content === "function" ? content() : content;
    const text = typeof value === "string" ? value : `${JSON.stringify(value)}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <Button disabled={!content} onClick={save}>
      {props.children}
    </Button>
  );
}

/** `what` is for a screen reader, since the text to copy is beside the button. */
export function Copy({ what, text }: { what: string; text: string }): JSX.Element {
  const isCopied = useSignal(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      isCopied.value = true;
      setTimeout(() => (isCopied.value = false), COPIED_MS);
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      prompt(`Copy ${what}`, text);
    }
  };
  return (
    <Button aria-live="polite" onClick={copy}>
      {isCopied.value ? "Copied" : "Copy"} <span class="unseen">{what}</span>
    </Button>
  );
}

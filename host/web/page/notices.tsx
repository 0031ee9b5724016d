// What happened to a person's texts, and the ways back to them.

import type { JSX } from "preact";
import { identifying, reading } from "./open.ts";
import { Button } from "./parts/button.tsx";
import { Status } from "./parts/status.tsx";
import { replacement, restore, saved, textOf, typedNamed } from "./saved.ts";
import { SHELF, shelf, unshelve } from "./shelf.ts";
import { unsaved } from "./storage.ts";

const CHARACTERS_SHOWN = 600;

/** The texts that the browser did not store. A mere setting is not worth a notice. */
export function unsavedTexts(): string[] {
  const untyped = [saved.droid.name, saved.boss.name, SHELF];
  return unsaved.value.filter((name) => untyped.includes(name) || typedNamed(name)?.isOwn);
}

export function Notices(): JSX.Element {
  const replaced = replacement.value;
  const lane = identifying.error.value ? identifying : reading;
  const lost = unsavedTexts();
  return (
    <aside aria-live="polite" aria-label="Notices">
      {lane.failure && (
        <div class="notice row">
          <Status lane={lane} />
          <Button onClick={() => lane.stop()}>Dismiss</Button>
        </div>
      )}
      {replaced && (
        <p class="notice row">
          <span>{replaced.message}</span>
          <Button onClick={replaced.undo}>Undo</Button>
          <Button onClick={() => (replacement.value = undefined)}>Dismiss</Button>
        </p>
      )}
      {lost.length > 0 && (
        <p class="notice row">
          <span>This browser would not store your {lost.join(", ")}: a reload loses it.</span>
          <Button onClick={() => (unsaved.value = [])}>Dismiss</Button>
        </p>
      )}
    </aside>
  );
}

/** Those of the tab in view. */
export function EarlierTexts(): JSX.Element | null {
  const texts = shelf.value.filter(({ name }) => typedNamed(name)?.tab === saved.tab.value);
  return texts.length === 0 ? null : (
    <section class="earlier" aria-label="Earlier texts">
      <details>
        <summary>Earlier texts ({texts.length})</summary>
        {texts.map((text) => (
          <article key={text}>
            <p class="row">
              <span>
                {text.cause} replaced your {text.name}:
              </span>
              <Button onClick={() => restore(text)}>Restore</Button>
              <Button onClick={() => unshelve(text)}>Discard</Button>
            </p>
            <pre>{textOf(text.value).slice(0, CHARACTERS_SHOWN)}</pre>
          </article>
        ))}
      </details>
    </section>
  );
}

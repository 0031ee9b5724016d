// The puzzle's hulls, each marked by whether the script crosses it.

import type { JSX } from "preact";
import { Button } from "../parts/button.tsx";
import { replace, saved } from "../saved.ts";
import { checking } from "./script.ts";

function Outline({ hull }: { hull: string }): JSX.Element {
  const ground = [...hull].map((cell, x) => (cell === "#" ? `M${x} 0h1v1.4h-1z` : ""));
  return (
    <svg viewBox={`0 0 ${hull.length} 1.4`} aria-hidden="true">
      <path d={ground.join("")} />
    </svg>
  );
}

export function Hulls(): JSX.Element {
  const check = checking.latest.value;
  const pick = (hull: string): void => replace("Picking a hull", { hull });
  if (!check) return <section aria-label="Hulls" />;
  const { mode, crossed, total, falls, shortest_fall: shortest } = check.report;
  const fallsFirst = [...falls, ...check.hulls.filter((hull) => !falls.includes(hull))];
  return (
    <section aria-label="Hulls" class={checking.current ? undefined : "stale"}>
      <h2 class={crossed === total ? "good" : "bad"} aria-live="polite">
        It crosses {crossed} of the {total} {mode.toUpperCase()} hulls
      </h2>
      <fieldset class="hulls">
        <legend class="faint">The puzzle tries these. Pick one to watch the droid on it.</legend>
        {fallsFirst.map((hull, n) => (
          <label key={hull} class={n < falls.length ? "bad" : "good"}>
            <input
              type="radio"
              name="hull"
              class="unseen"
              aria-label={`${hull}: ${n < falls.length ? "falls" : "crosses"}`}
              checked={hull === saved.hull.value}
              onChange={() => pick(hull)}
            />
            {n < falls.length ? "✗" : "✓"}
            <Outline hull={hull} />
          </label>
        ))}
      </fieldset>
      {shortest && (
        <p class="row">
          <span class="faint">The shortest passable hull that it falls on:</span>
          <Button onClick={() => pick(shortest)}>
            <code>{shortest}</code>
          </Button>
        </p>
      )}
    </section>
  );
}

// The four answers, for a person's own inputs or else for the examples.

import type { JSX } from "preact";
import { follow, Lane, TYPING_MS } from "./lane.ts";
import { newBoss, openInput } from "./open.ts";
import { Answer } from "./parts/answer.tsx";
import { Button } from "./parts/button.tsx";
import { Choose, Save } from "./parts/files.tsx";
import { Notes, Prose, Status } from "./parts/status.tsx";
import { addressOf, replace, saved } from "./saved.ts";

const PUZZLES = {
  springdroid: {
    title: "Springdroid, 2019",
    about: "Find a script that gets a jumping droid over the holes in a hull.",
    parts: ["Part 1: hull damage, WALK", "Part 2: hull damage, RUN"],
    tab: "Springdroid",
    noun: "droid",
    lane: new Lane("solve"),
  },
  combat: {
    title: "RPG fight, 2015",
    about: "Find the least gold that beats a boss, and the most that can still lose.",
    parts: ["Part 1: cheapest win", "Part 2: costliest loss"],
    tab: "Combat",
    noun: "boss",
    lane: new Lane("solve"),
  },
} as const;

for (const { noun, lane } of Object.values(PUZZLES)) {
  const question = () => ({ input: saved[noun].value, is_droid: noun === "droid" });
  follow("Answers", [lane], question, (ask) => lane.run(ask));
}

const PASTED = "pasted input";
const pasting = new Lane("identify");
let typing: ReturnType<typeof setTimeout> | undefined;

/** Acts on the event, and not on a change: the same text is taken again after a file. */
function paste(text: string): void {
  if (text !== saved.pasted.value) saved.pasted.value = text;
  pasting.outdate();
  clearTimeout(typing);
  typing = setTimeout(async () => {
    if (!text.trim()) pasting.stop();
    else if (await openInput({ name: PASTED, text }, pasting)) saved.solvedPaste.value = text;
  }, TYPING_MS);
}

if (saved.pasted.value !== saved.solvedPaste.value) paste(saved.pasted.value);

function Puzzle({ puzzle }: { puzzle: keyof typeof PUZZLES }): JSX.Element {
  const { title, about, parts, tab, noun, lane } = PUZZLES[puzzle];
  const [input, solution] = [saved[noun].value, lane.current];
  const isEarlier = input?.name === PASTED && input.text !== saved.pasted.value;
  const isHidden = input && noun === "droid" && saved.hidesAnswers.value;
  const forget = (): void =>
    replace("The example", noun === "boss" ? newBoss(null) : { droid: null });
  return (
    <section aria-label={title}>
      <h2>
        {title} <small>{isEarlier ? "an earlier paste" : input?.name}</small>
      </h2>
      <p class="faint">
        {about} <a href={addressOf(tab)}>See how it works</a>.
      </p>
      {!input && (
        <p class="note warning">
          These are for an example {noun}, and are not your answers. Everyone has their own input.
        </p>
      )}
      {isHidden ? (
        <p class="row">
          <span>Your droid's answers are hidden, so that you can find them alone.</span>
          <Button onClick={() => (saved.hidesAnswers.value = false)}>Show the answers</Button>
        </p>
      ) : (
        <>
          <p>{solution?.matchup}</p>
          <div class="pair">
            {parts.map((name, n) => (
              <Answer key={name} name={name} part={solution?.parts[n]} isExample={!input} />
            ))}
          </div>
          <p class="faint">
            <Prose text={solution?.unread_columns} />
          </p>
          <Status lane={lane} />
          <Notes report={solution?.report} />
        </>
      )}
      <p class="row">
        <Save
          name={`${puzzle}.json`}
          content={solution && !isHidden && { puzzle, ...solution.report }}
        >
          Save as JSON
        </Save>
        {input && <Button onClick={forget}>Use the example {noun}</Button>}
      </p>
    </section>
  );
}

export function Answers(): JSX.Element {
  return (
    <>
      <section class="wide drop">
        <label>
          <h2>Your puzzle input</h2>
          <textarea
            rows={3}
            spellcheck={false}
            placeholder="Paste either puzzle's input here, or drop its file on the page, to get both answers."
            value={saved.pasted.value}
            onInput={(event) => paste(event.currentTarget.value)}
          />
        </label>
        <p class="row">
          <Choose>Choose an input file</Choose>
          <span class="faint">
            Want no answers yet? Load your droid under{" "}
            <a href={addressOf("Springdroid")}>Springdroid</a>.
          </span>
        </p>
        <Status lane={pasting} />
      </section>
      <Puzzle puzzle="springdroid" />
      <Puzzle puzzle="combat" />
    </>
  );
}

// The boss, the shop and the rules, and the two answers that follow from them.

import type { JSX } from "preact";
import type { Form } from "../jobs.ts";
import { follow, Lane } from "../lane.ts";
import { Answer } from "../parts/answer.tsx";
import { Button } from "../parts/button.tsx";
import { Editor } from "../parts/editor.tsx";
import { Field } from "../parts/field.tsx";
import { Choose, Save } from "../parts/files.tsx";
import { Manual } from "../parts/links.tsx";
import { Notes, Prose, Status } from "../parts/status.tsx";
import { replace, saved } from "../saved.ts";
import { Fight } from "./fight.tsx";
import { Frontier } from "./frontier.tsx";
import { Items } from "./items.tsx";

const STATS = [
  ["boss_hit_points", "Boss hit points"],
  ["boss_damage", "Boss damage"],
  ["boss_armor", "Boss armor"],
  ["hit_points", "Your hit points"],
  ["budget", "Budget"],
] as const;

const SHOP_HINT = `Leave this empty for the puzzle's shop, or paste a table:
slot,name,cost,damage,armor
weapon,Stick,5,3,0`;

const describing = new Lane("describe");
const advising = new Lane("advise", describing.runner);
const appraising = new Lane("appraise", describing.runner);

function form(): Form {
  const typed = saved.stats.value;
  const chosen = (choice: string): string[] =>
    saved.choices.value.flatMap(([item, it]) => (it === choice ? [item] : []));
  return {
    boss_file: saved.boss.value,
    shop: saved.shop.value.text.trim() ? saved.shop.value : null,
    boss_hit_points: typed.boss_hit_points ?? "",
    boss_damage: typed.boss_damage ?? "",
    boss_armor: typed.boss_armor ?? "",
    hit_points: typed.hit_points ?? "",
    budget: typed.budget ?? "",
    slots: saved.slots.value.filter(([, range]) => range.trim()),
    with: chosen("pin"),
    without: chosen("ban"),
  };
}

follow("Combat", [describing, advising, appraising], form, async (ask) => {
  advising.stop();
  appraising.stop();
  if ((await describing.run(ask)) && (await advising.run(ask))) await appraising.run(ask);
});

function Rules(): JSX.Element {
  const ranges = new Map(saved.slots.value);
  const { slots = [...ranges.keys()], pinned = [], banned = [] } = describing.latest.value ?? {};
  return (
    <>
      <h3>
        Items in each slot <small>such as 1, or 0..2</small>
      </h3>
      <p class={advising.current ? "faint" : "faint stale"}>{advising.latest.value?.slot_rules}</p>
      <div class="fields">
        {slots.map((slot) => (
          <Field
            key={slot}
            label={slot}
            value={ranges.get(slot) ?? ""}
            onInput={(range) => (saved.slots.value = [...ranges.set(slot, range)])}
          />
        ))}
      </div>
      <p>
        {pinned.length > 0 && `Pinned: ${pinned.join(", ")}. `}
        {banned.length > 0 && `Banned: ${banned.join(", ")}.`}
      </p>
    </>
  );
}

function Setup(): JSX.Element {
  const warnings = advising.current?.report.warnings;
  return (
    <section>
      <h2>
        The fight{" "}
        <small>{describing.current && (describing.current.boss ?? "an example boss")}</small>
      </h2>
      <p class="faint">
        You buy items, then strike first and trade blows with the boss. A blow takes damage less
        armor, and at least 1. <Manual page="combat">More on bosses and shops</Manual>.
      </p>
      <div class="fields">
        {STATS.map(([stat, label]) => (
          <Field
            key={stat}
            label={label}
            value={saved.stats.value[stat] ?? ""}
            placeholder={
              stat === "budget" ? "none" : `${describing.latest.value?.defaults[stat] ?? ""}`
            }
            onInput={(typed) => (saved.stats.value = { ...saved.stats.value, [stat]: typed })}
          />
        ))}
      </div>
      <h3>Shop</h3>
      <Editor
        label="Shop"
        text={saved.shop.value.text}
        hint={SHOP_HINT}
        report={{ error: describing.error.value, warnings }}
        onEdit={(text) => (saved.shop.value = { name: "shop", text })}
      />
      <Status lane={describing} />
      <Rules />
      <p class="row">
        <Choose>Load a boss or a shop</Choose>
        <Button onClick={() => replace("Clearing", { slots: [], choices: [] })}>
          Clear slots, pins and bans
        </Button>
      </p>
    </section>
  );
}

function Purchases(): JSX.Element {
  const [advice, latest] = [advising.current, advising.latest.value];
  const log = latest?.report.log;
  const fights = [log?.cheapest_win ?? log?.closest, log?.costliest_loss];
  return (
    <section aria-label="What to buy">
      <h2>What to buy</h2>
      <p>{advice?.matchup}</p>
      <Status lane={advising} />
      <div class="pair">
        {["Cheapest win", "Costliest loss"].map((name, n) => (
          <div key={name}>
            <Answer
              name={name}
              part={advice?.absences[n] ? advice.parts[n] : undefined}
              absence={advice?.absences[n]}
              isExample={describing.current?.boss === null}
            />
            <div class={advice ? undefined : "stale"}>
              {latest && fights[n] && <Fight fight={fights[n]} advice={latest} />}
            </div>
          </div>
        ))}
      </div>
      <p class="faint">
        <Prose text={advice?.unread_columns} />
      </p>
      <Notes report={advice?.report} />
      <p class="row">
        <Save name="combat.json" content={advice?.report}>
          Save as JSON
        </Save>
      </p>
    </section>
  );
}

export function Combat(): JSX.Element {
  return (
    <>
      <Setup />
      <Purchases />
      <Frontier lane={advising} />
      <Items lane={appraising} />
    </>
  );
}

// What each item is worth, and whether it is pinned or banned.

import type { JSX } from "preact";
import type { Item } from "../jobs.ts";
import type { Lane } from "../lane.ts";
import { Save } from "../parts/files.tsx";
import { Status } from "../parts/status.tsx";
import { saved } from "../saved.ts";

/** Without it, Excel does not read a file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";
const ROWS_SHOWN = 500;
const BETTERS_NAMED = 3;
const HEADINGS = [
  "item",
  "rule",
  "slot",
  "cost",
  "damage",
  "armor",
  "cheapest win with it",
  "note",
];

function Worth({ item }: { item: Item }): JSX.Element {
  const { needed, redundant, outdone_by: betters } = item;
  const unnamed = betters.length + (item.outdone_by_more ?? 0) - BETTERS_NAMED;
  const more = unnamed > 0 ? ` and ${unnamed} more` : "";
  return (
    <td>
      {needed && <span class="good">Every cheapest win needs it. </span>}
      {redundant && <span class="bad">Nobody should buy it. </span>}
      {betters.length > 0 && `Outdone by ${betters.slice(0, BETTERS_NAMED).join(", ")}${more}.`}
    </td>
  );
}

function Rule({ name }: { name: string }): JSX.Element {
  const choices = new Map(saved.choices.value);
  return (
    <select
      aria-label={`Rule for ${name}`}
      value={choices.get(name) ?? ""}
      onChange={(event) =>
        (saved.choices.value = [...choices.set(name, event.currentTarget.value)])
      }
    >
      <option value="">optional</option>
      <option value="pin">pin</option>
      <option value="ban">ban</option>
    </select>
  );
}

export function Items({ lane }: { lane: Lane<"appraise"> }): JSX.Element {
  const [items, csv] = [lane.latest.value?.items ?? [], lane.current?.csv];
  return (
    <section class="wide">
      <h2>What each item is worth</h2>
      <p class="faint">Pin an item to buy it always, or ban it to buy it never.</p>
      <Status lane={lane} />
      <div class={lane.current ? "scrolls" : "scrolls stale"}>
        <table>
          <thead>
            <tr>
              {HEADINGS.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {items.slice(0, ROWS_SHOWN).map((item) => (
              <tr key={`${item.slot}\n${item.name}`}>
                <th scope="row">{item.name}</th>
                <td>
                  <Rule name={item.name} />
                </td>
                <td>{item.slot}</td>
                <td>{item.cost}</td>
                <td>{item.damage}</td>
                <td>{item.armor}</td>
                <td>{item.cheapest_win ?? "none"}</td>
                <Worth item={item} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="row">
        <Save name="items.csv" content={csv && BYTE_ORDER_MARK + csv}>
          Save as CSV
        </Save>
        {items.length > ROWS_SHOWN && `The first ${ROWS_SHOWN} of ${items.length} are shown.`}
      </p>
    </section>
  );
}

// Each win that leaves more hit points than any cheaper one, as a picture and as a list.

import type { JSX } from "preact";
import type { Lane } from "../lane.ts";
import { Save } from "../parts/files.tsx";

const ROWS_SHOWN = 500;

export function Frontier({ lane }: { lane: Lane<"advise"> }): JSX.Element | null {
  const { chart, report } = lane.latest.value ?? {};
  if (!chart || !report?.frontier?.length) return null;
  const wins = report.frontier;
  return (
    <section class="wide" aria-label="The frontier">
      <h2>
        The frontier <small>each win that leaves more hit points than any cheaper one</small>
      </h2>
      <div class={lane.current ? "halves" : "halves stale"}>
        <img
          class="chart"
          src={`data:image/svg+xml,${encodeURIComponent(chart)}`}
          alt="Hit points left for the gold spent, as in the table"
        />
        <div class="scrolls">
          <table>
            <thead>
              <tr>
                <th>gold</th>
                <th class="wraps">hit points left</th>
                <th>items</th>
              </tr>
            </thead>
            <tbody>
              {wins.slice(0, ROWS_SHOWN).map((win) => (
                <tr key={win.cost}>
                  <td>{win.cost}</td>
                  <td>{win.hit_points_left}</td>
                  <td class="wraps">{win.items.join(", ") || "(nothing)"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
      <p class="row">
        <Save name="frontier.svg" content={lane.current?.chart}>
          Save the chart
        </Save>
        {wins.length > ROWS_SHOWN && `The first ${ROWS_SHOWN} of ${wins.length} are shown.`}
      </p>
    </section>
  );
}

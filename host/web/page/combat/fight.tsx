// A fight, blow by blow.

import type { JSX } from "preact";
import type { Advice, Fight as Log } from "../jobs.ts";

function Health({ left, of }: { left: number; of: number }): JSX.Element {
  return (
    <td class="health" style={{ backgroundSize: `${(100 * left) / Math.max(of, 1)}% 70%` }}>
      {left}
    </td>
  );
}

export function Fight({ fight, advice }: { fight: Log; advice: Advice }): JSX.Element {
  return (
    <details>
      <summary>Blow by blow</summary>
      <div class="scrolls">
        <table>
          <thead>
            <tr>
              <th>blow</th>
              <th>you</th>
              <th>boss</th>
            </tr>
          </thead>
          <tbody>
            {fight.blows.map((blow) => (
              <tr key={blow.number}>
                <td>
                  {blow.number}. {blow.by === "player" ? "deal" : "take"} {blow.damage}
                </td>
                <Health left={blow.hit_points_left} of={advice.hit_points[0]} />
                <Health left={blow.boss_hit_points_left} of={advice.hit_points[1]} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {fight.elided !== 0 && <p class="faint">{fight.elided} blows in the middle are left out.</p>}
    </details>
  );
}

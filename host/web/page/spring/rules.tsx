// Sensors, registers and jumps, for someone who has not met them.

import type { JSX } from "preact";
import { Manual } from "../parts/links.tsx";

export function Rules(): JSX.Element {
  return (
    <section class="wide rules" aria-label="How a script works">
      <p>
        <b>Jumps.</b> A droid must cross a hull that has holes. Before each move it runs your
        script. Then it jumps 4 cells on, or else steps 1.
      </p>
      <p>
        <b>Sensors</b> are true over ground. <code>A</code> to <code>D</code> look 1 to 4 cells
        ahead, so a jump lands on <code>D</code>. RUN adds <code>E</code> to <code>I</code>, at 5 to
        9.
      </p>
      <p>
        <b>Registers</b> <code>T</code> and <code>J</code> start each move as false. <code>T</code>{" "}
        is spare. If <code>J</code> ends up true, the droid jumps.
      </p>
      <p>
        <b>Lines.</b> <code>NOT A J</code> sets J to “not A”, and <code>AND D J</code> to “D and J”.{" "}
        <code>OR</code> is alike. There is room for 15.{" "}
        <Manual page="springscript">More in the tutorial</Manual>.
      </p>
    </section>
  );
}

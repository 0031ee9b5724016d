// Usage: node pico.js pico|pico2 UF2
//
// Boots the UF2 on an emulated RP2040 or RP2350, with its USB serial port on standard input and
// output. How the chip introduces itself over USB goes to standard error.

import { fstatSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { pico, pico2 } from "./chips.js";
import { connect } from "./usb.js";

/** How many instructions run between looks at the clock and at standard input. */
const BATCH = 20_000;

const [board, image] = process.argv.slice(2);
if ((board !== "pico" && board !== "pico2") || image === undefined) {
  throw new Error("usage: node pico.js pico|pico2 UF2");
}
const chip = { pico, pico2 }[board](image);
const { core, clock } = chip;
const deliverInput = connect(chip);

process.stdout.on("error", () => process.exit());
// A socket ends when socat does. Any other input may end while the text stream goes on.
process.stdin.on("end", () => fstatSync(0).isSocket() && process.exit());

// The chip's timers follow the wall clock, not its cycles. It runs far slower than a real one, and
// its heartbeat must still reach the host on time.
for (let last = performance.now(); ; ) {
  deliverInput();
  for (let i = 0; i < BATCH && !core.waiting; i++) {
    core.executeInstruction();
  }
  // Neither emulator wakes a core for every interrupt, and waking it for none does no harm. It must
  // come before the clock moves, as rp2040js lets a sleeping core take even a masked interrupt.
  const asleep = core.waiting;
  core.waiting = false;
  const now = performance.now();
  clock.tick((now - last) * 1e6);
  last = now;
  await (asleep ? setTimeout(1) : setImmediate());
}

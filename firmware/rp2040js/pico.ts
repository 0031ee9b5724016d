// Usage: node pico.js ELF
//
// Runs the ELF on an emulated RP2040, with its USB serial port on standard input and output.

import { fstatSync, readFileSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { ConsoleLogger, LogLevel, type RP2040, Simulator, USBCDC } from "rp2040js";

const FLASH_START = 0x1000_0000;
const VECTOR_TABLE = 0x1000_0100;
const BUTTON_PIN = 15;
/** CDC's SET_CONTROL_LINE_STATE, with DTR and RTS, to interface 0. */
const RAISE_DTR = Uint8Array.of(0x21, 0x22, 0b11, 0, 0, 0, 0, 0);
/** How many instructions run between looks at the clock and at standard input. */
const BATCH = 20_000;

/** Copies the ELF's loadable segments into flash. */
function flash(chip: RP2040, elf: Buffer): void {
  const PT_LOAD = 1;
  const [table, entrySize, count] = [
    elf.readUInt32LE(28),
    elf.readUInt16LE(42),
    elf.readUInt16LE(44),
  ];
  for (let segment = 0; segment < count; segment++) {
    const field = (offset: number) => elf.readUInt32LE(table + segment * entrySize + offset);
    const [type, offset, address, size] = [field(0), field(4), field(12), field(16)];
    if (type === PT_LOAD && size > 0) {
      chip.flash.set(elf.subarray(offset, offset + size), address - FLASH_START);
    }
  }
}

/** Enters the program as the boot ROM and the second stage would: rp2040js ships no ROM. */
function boot(chip: RP2040): void {
  chip.core.VTOR = VECTOR_TABLE;
  chip.core.SP = chip.readUint32(VECTOR_TABLE);
  chip.core.PC = chip.readUint32(VECTOR_TABLE + 4) & ~1;
}

/** Plays the USB host. Returns a function that passes on as much input as the port has room for. */
function connect(chip: RP2040): () => void {
  const port = new USBCDC(chip.usbCtrl);
  let connected = false;

  // The port overlooks a buffer that the chip offers before it is configured, so offer it again.
  const offer = chip.usbCtrl.onEndpointRead;
  const earlyOffers = new Map<number, number>();
  chip.usbCtrl.onEndpointRead = (endpoint, size) => earlyOffers.set(endpoint, size);
  port.onDeviceConnected = () => {
    // The port raises DTR with a request to the device, which CDC wants sent to the interface.
    chip.usbCtrl.sendSetupPacket(RAISE_DTR);
    chip.usbCtrl.onEndpointRead = offer;
    for (const [endpoint, size] of earlyOffers) {
      offer?.(endpoint, size);
    }
    connected = true;
  };
  port.onSerialData = (bytes) => process.stdout.write(bytes);
  process.stdout.on("error", () => process.exit());

  // A socket ends when socat does. Any other input may end while the text stream goes on.
  process.stdin.on("end", () => fstatSync(0).isSocket() && process.exit());

  let input = Buffer.alloc(0);
  process.stdin.on("data", (bytes: Buffer) => {
    input = Buffer.concat([input, bytes]);
  });
  return () => {
    const room = connected ? port.txFIFO.size - port.txFIFO.itemCount : 0;
    for (const byte of input.subarray(0, room)) {
      port.sendSerialByte(byte);
    }
    input = input.subarray(room);
  };
}

const [elfPath] = process.argv.slice(2);
if (elfPath === undefined) {
  throw new Error("usage: node pico.js ELF");
}
const { rp2040: chip, clock } = new Simulator();
chip.logger = new ConsoleLogger(LogLevel.Error);
chip.gpio[BUTTON_PIN]?.setInputValue(true); // rp2040js has no pull-ups
flash(chip, readFileSync(elfPath));
boot(chip);
const deliverInput = connect(chip);

// The chip's timers follow the wall clock, not its cycles. It runs far slower than a real one, and
// its heartbeat must still reach the host on time.
for (let last = performance.now(); ; ) {
  deliverInput();
  for (let i = 0; i < BATCH && !chip.core.waiting; i++) {
    chip.core.executeInstruction();
  }
  const now = performance.now();
  clock.tick((now - last) * 1e6);
  last = now;
  // rp2040js does not wake the core for SysTick by itself.
  chip.core.waiting &&= !chip.core.checkForInterrupts();
  await (chip.core.waiting ? setTimeout(1) : setImmediate());
}

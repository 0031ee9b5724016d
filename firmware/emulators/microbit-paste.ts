// Usage: node microbit-paste.js IMAGE PROGRAM BAUD
//
// Pastes a program into the console of a micro:bit v1 that keeps the chip's timing, and prints all that
// the board says. QEMU cannot show this: it holds a sender back, and its flash takes no time.
// IMAGE is the flash's content from address 0. Only what the firmware uses is modelled.

import { readFileSync } from "node:fs";
import { RP2040 } from "rp2040js";

const HZ = 16e6;
const [FIFO_BYTES, PAGE_BYTES, FLASH_BYTES] = [6, 1024, 256 * 1024];
/** In cycles. The processor stalls while the flash is written or erased. */
const [WORD_WRITE, PAGE_ERASE, EXCEPTION] = [46e-6 * HZ, 22.3e-3 * HZ, 16];
const [UART_INTERRUPT, TIMER_INTERRUPT] = [2, 8];
const TICK = HZ / 100;

const RXDRDY = 0x4000_2108;
const TXDRDY = 0x4000_211c;
const ERRORSRC = 0x4000_2480;
const RXD = 0x4000_2518;
const TXD = 0x4000_251c;
const TIMER_COMPARE = 0x4000_8140;
const ERASEPAGE = 0x4001_e508;
/** The crystal has started, the flash is ready, and no button is pressed. */
const FIXED = new Map([
  [0x4000_0100, 1],
  [0x4001_e400, 1],
  [0x5000_0510, 0xffff_ffff],
]);

/** The processor reads it as soon as it is made. */
const rom = Buffer.alloc(FLASH_BYTES, 0xff);

/** It borrows the Pico's Cortex-M0+, which has the same instructions, and its RAM. */
class Microbit extends RP2040 {
  cycles = 0;
  said = "";
  private readonly device = new Map<number, number>();
  private readonly fifo: number[] = [];
  private typed: Iterator<number> = [].values();
  private next = { arrival: Infinity, departure: Infinity, tick: TICK };

  constructor(private readonly byteCycles: number) {
    super();
  }

  /** Sends the text without a pause, and runs until the board has answered with `end`. */
  exchange(text: string, end: string): void {
    [this.typed, this.next.arrival] = [Buffer.from(text).values(), this.cycles];
    const [start, deadline] = [this.said.length, this.cycles + 10 * HZ];
    while (this.said.length === start || !this.said.endsWith(end)) {
      if (this.cycles > deadline) throw new Error(`no "${end}" after:\n${this.said}`);
      this.advance();
    }
  }

  private advance(): void {
    const { core, device, next } = this;
    const [pc, exception] = [core.PC, core.IPSR];
    const cycles = core.executeInstruction();
    // The M0's pipeline is a stage longer than the M0+'s, so each jump takes a cycle more.
    const hasJumped = core.PC !== pc + 2;
    this.cycles += cycles + Number(hasJumped) + (core.IPSR === exception ? 0 : EXCEPTION);
    core.waiting = false;
    core.PC &= ~1; // rp2040js leaves a vector's Thumb bit there

    while (next.arrival <= this.cycles) this.receive();
    if (next.departure <= this.cycles) {
      next.departure = Infinity;
      device.set(TXDRDY, 1);
    }
    if (next.tick <= this.cycles) {
      next.tick += TICK;
      device.set(TIMER_COMPARE, 1);
    }
    core.setInterrupt(UART_INTERRUPT, device.get(RXDRDY) === 1);
    core.setInterrupt(TIMER_INTERRUPT, device.get(TIMER_COMPARE) === 1);
  }

  private receive(): void {
    const { done, value } = this.typed.next();
    this.next.arrival += done ? Infinity : this.byteCycles;
    if (done) return;
    if (this.fifo.length === FIFO_BYTES) this.device.set(ERRORSRC, 1);
    else if (this.fifo.push(value) === 1) this.device.set(RXDRDY, 1);
  }

  override readUint32(address: number): number {
    if (address >= 0 && address < FLASH_BYTES) return rom.readUInt32LE(address);
    if (!isDevice(address)) return super.readUint32(address);
    if (address !== RXD) return FIXED.get(address) ?? this.device.get(address) ?? 0;
    if (this.fifo.length > 1) this.device.set(RXDRDY, 1);
    return this.fifo.shift() ?? 0;
  }

  override writeUint32(address: number, value: number): void {
    if (address >= 0 && address < FLASH_BYTES) {
      rom.writeInt32LE(rom.readInt32LE(address) & value, address);
      this.cycles += WORD_WRITE;
    } else if (address === ERASEPAGE) {
      rom.fill(0xff, value, value + PAGE_BYTES);
      this.cycles += PAGE_ERASE;
    } else if (address === TXD) {
      this.said += String.fromCharCode(value);
      this.next.departure = this.cycles + this.byteCycles;
    } else if (isDevice(address)) {
      this.device.set(address, address === ERRORSRC ? 0 : value);
    } else {
      super.writeUint32(address, value);
    }
  }
}

function isDevice(address: number): boolean {
  return address >= 0x4000_0000 && address < 0x6000_0000;
}

const [image, program, baud] = process.argv.slice(2);
if (image === undefined || program === undefined || baud === undefined) {
  throw new Error("usage: node microbit-paste.js IMAGE PROGRAM BAUD");
}
readFileSync(image).copy(rom);
const board = new Microbit((10 * HZ) / Number(baud));
board.exchange("", "armor\r\n");
board.exchange("\r", "day21> ");
board.exchange("load\r", "echoed\r\n");
board.exchange(`${readFileSync(program, "utf8").trim()}\r\r`, "day21> ");
console.log(board.said);

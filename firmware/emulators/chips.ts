// Each Pico's chip, powered up with a UF2 in its flash.

import { readFileSync } from "node:fs";
import * as rp2040js from "rp2040js";
import * as rp2350js from "rp2350js";
import { bootromB1 } from "rp2350js/bootroms";
import { correct } from "./m33.js";

const FLASH_START = 0x1000_0000;
const IGNORE_BLOCK = 0x9957_e304;
const BUTTON_PIN = 14;
const USB_INTERRUPT = 5;
const SYSTICK = 0xe010;

function flash(memory: Uint8Array, uf2: string): void {
  const blocks = readFileSync(uf2);
  for (let at = 0; at < blocks.length; at += 512) {
    const [address, size] = [blocks.readUInt32LE(at + 12), blocks.readUInt32LE(at + 16)];
    // The Pico 2's boot ROM writes no block that is marked so.
    if (blocks.readUInt32LE(at + 32 + size) === IGNORE_BLOCK) continue;
    memory.set(blocks.subarray(at + 32, at + 32 + size), address - FLASH_START);
  }
}

/**
 * In rp2040js, an interrupt that software has made pending stays so, and its handler never rests.
 * A handler also starts with its vector's Thumb bit in the PC, which misplaces jump tables.
 */
function mendExceptionEntry({ core, usbCtrl }: rp2040js.RP2040): void {
  const enter = core.exceptionEntry.bind(core);
  core.exceptionEntry = (exception) => {
    if (exception === 16 + USB_INTERRUPT) core.setInterrupt(USB_INTERRUPT, usbCtrl.intStatus !== 0);
    enter(exception);
    core.PC &= ~1;
  };
}

/** rp2350js has this chip too, but it runs the firmware's USB code wrongly. */
export function pico(uf2: string) {
  const { rp2040: chip, clock } = new rp2040js.Simulator();
  chip.logger = new rp2040js.ConsoleLogger(rp2040js.LogLevel.Error);
  chip.loadBootrom(bootromB1);
  flash(chip.flash, uf2);
  mendExceptionEntry(chip);
  // The ROM's own start would look for a flash chip, which is not modelled.
  chip.core.PC = FLASH_START;
  chip.gpio[BUTTON_PIN]?.setInputValue(true); // the emulators have no pull-ups
  return { core: chip.core, clock, usb: chip.usbCtrl, port: new rp2040js.USBCDC(chip.usbCtrl) };
}

/** rp2350js looks for SysTick's four registers 16 bytes too high, so the timer would never start. */
function placeSysTick({ ppb }: rp2350js.RP2350): void {
  if (!ppb) throw new Error("the chip has no Cortex-M33 peripherals");
  const write = ppb.writeUint32ViaCore.bind(ppb);
  ppb.writeUint32ViaCore = (offset, value, core) =>
    write(offset >= SYSTICK && offset < SYSTICK + 16 ? offset + 16 : offset, value, core);
}

/** It starts in its boot ROM, which checks the image. */
export function pico2(uf2: string) {
  const chip = new rp2350js.RP2350({ coreArch: "arm" });
  chip.logger = new rp2040js.ConsoleLogger(rp2040js.LogLevel.Error);
  flash(chip.flash, uf2);
  chip.gpio[BUTTON_PIN]?.setInputValue(true);
  const { armCore0: core, clock, usbCtrl: usb } = chip;
  correct(core);
  placeSysTick(chip);
  return { core, clock, usb, port: new rp2350js.USBCDC(usb) };
}

export type Chip = ReturnType<typeof pico | typeof pico2>;

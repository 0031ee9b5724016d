// Corrects what rp2350js's Cortex-M33 gets wrong in the 64-bit arithmetic and the jump tables that
// rustc writes. Each correction looks at the registers first, and mends the result afterwards.

import { type CortexM33Core, conditionPassed, type M33Registers } from "rp2350js";

type Mend = () => void;

const field = (halfword: number, shift: number, bits = 4) => (halfword >> shift) % 2 ** bits;
const value = (registers: M33Registers, number: number) => registers.r[number] ?? 0;

/** ADCS and SBCS get the right sum, but wrong C and V flags if the carry makes an operand wrap. */
function flagsWithCarry(registers: M33Registers, source: number, destination: number): Mend {
  const [first, carry] = [value(registers, source), Number(registers.C)];
  return () => {
    // Both add two operands and the carry: SBCS inverts its second one.
    const sum = value(registers, destination);
    const second = (sum - first - carry) >>> 0;
    registers.C = first + second + carry !== sum;
    registers.V = (first | 0) + (second | 0) + carry !== (sum | 0);
  };
}

/** SMLAL and UMLAL are computed in floating point, which loses the low bits. */
function longMultiplyAdd(registers: M33Registers, first: number, second: number): Mend {
  const signed = field(first, 5, 1) === 0;
  const [low, high] = [field(second, 12), field(second, 8)];
  const wide = (number: number) => BigInt(value(registers, number));
  const factor = (number: number) => (signed ? BigInt.asIntN(32, wide(number)) : wide(number));
  const sum = (wide(high) << 32n) + wide(low) + factor(field(first, 0)) * factor(field(second, 0));
  return () => {
    registers.r[low] = Number(BigInt.asUintN(32, sum));
    registers.r[high] = Number(BigInt.asUintN(32, sum >> 32n));
  };
}

/** The 32-bit ADR does not round the program counter down to a word. */
function alignedAddress(registers: M33Registers, destination: number): Mend {
  const excess = registers.pc % 4;
  return () => {
    registers.r[destination] = value(registers, destination) - excess;
  };
}

/** The correction for the next instruction, if it needs one. */
function correction({ chip, regs: registers }: CortexM33Core): Mend | undefined {
  const first = chip.readUint16(registers.pc);
  if (first < 0xe800) {
    // Within an IT block, the 16-bit forms set no flags.
    const withCarry = first >= 0x4140 && first < 0x41c0 && registers.itState === 0;
    const register = field(first, 0, 3);
    return withCarry ? flagsWithCarry(registers, register, register) : undefined;
  }
  const second = chip.readUint16(registers.pc + 2);
  const isData = second < 0x8000;
  if ((first & 0xffd0) === 0xeb50 || ((first & 0xfbd0) === 0xf150 && isData)) {
    return flagsWithCarry(registers, field(first, 0), field(second, 8));
  }
  if ((first & 0xffd0) === 0xfbc0 && field(second, 4) === 0) {
    return longMultiplyAdd(registers, first, second);
  }
  const isAddress = isData && ((first & 0xfbff) === 0xf20f || (first & 0xfbff) === 0xf2af);
  return isAddress ? alignedAddress(registers, field(second, 8)) : undefined;
}

/** Makes the core apply the corrections. */
export function correct(core: CortexM33Core): void {
  const execute = core.executeInstruction.bind(core);
  const registers = core.regs;
  core.executeInstruction = () => {
    const { itState, ipsr: exception } = registers;
    const skipped = itState !== 0 && !conditionPassed(registers, itState >> 4);
    const mend = skipped ? undefined : correction(core);
    const cycles = execute();
    // An interrupt may have been taken in the instruction's place.
    if (registers.ipsr === exception) {
      mend?.();
    }
    return cycles;
  };
}

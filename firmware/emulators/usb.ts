// The desktop's end of the USB cable.

import type { Chip } from "./chips.js";

/** CDC's SET_CONTROL_LINE_STATE, with DTR and RTS, to interface 0. */
const RAISE_DTR = Uint8Array.of(0x21, 0x22, 0b11, 0, 0, 0, 0, 0);
const DEVICE_DESCRIPTOR = 1;
const STRING_DESCRIPTOR = 3;
/** The line state of a bus at rest, as the controller's status register has it. */
const LINE_STATE_J = 1 << 2;

/** Asks the device for a descriptor that fits one packet. */
function descriptor(usb: Chip["usb"], type: number, index: number): Promise<Buffer> {
  const onEndpointWrite = usb.onEndpointWrite;
  const [languageLow, languageHigh] = type === STRING_DESCRIPTOR ? [0x09, 0x04] : [0, 0];
  return new Promise((resolve) => {
    usb.onEndpointWrite = (_endpoint, bytes) => {
      // An empty packet only acknowledges an earlier request.
      if (bytes.length > 0) {
        usb.onEndpointWrite = onEndpointWrite;
        resolve(Buffer.from(bytes));
      }
    };
    usb.sendSetupPacket(Uint8Array.of(0x80, 6, index, type, languageLow, languageHigh, 64, 0));
  });
}

/** What an operating system picks a driver by, and `day21` a board. */
async function identity(usb: Chip["usb"]): Promise<string> {
  const device = await descriptor(usb, DEVICE_DESCRIPTOR, 0);
  const serial = await descriptor(usb, STRING_DESCRIPTOR, device.readUInt8(16));
  const id = [8, 10].map((at) => device.readUInt16LE(at).toString(16).padStart(4, "0")).join(":");
  return `USB ${id}, class ${device[4]}/${device[5]}, serial ${serial.toString("utf16le", 2)}`;
}

/** Opens the port. Returns a function that passes on as much input as the port has room for. */
export function connect({ usb, port }: Chip): () => void {
  let connected = false;
  // The fix for the RP2040's erratum E5 waits for this, and rp2040js sets it too late.
  Object.assign(usb, { sieStatus: LINE_STATE_J });

  // The port overlooks a buffer that the chip offers before it is configured, so offer it again.
  const offer = usb.onEndpointRead;
  const earlyOffers = new Map<number, number>();
  usb.onEndpointRead = (endpoint, size) => earlyOffers.set(endpoint, size);
  port.onDeviceConnected = async () => {
    console.error(await identity(usb));
    // The port raises DTR with a request to the device, which CDC wants sent to the interface.
    usb.sendSetupPacket(RAISE_DTR);
    usb.onEndpointRead = offer;
    for (const [endpoint, size] of earlyOffers) {
      offer?.(endpoint, size);
    }
    connected = true;
  };
  port.onSerialData = (bytes) => process.stdout.write(bytes);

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

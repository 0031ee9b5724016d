//! A serial port over USB, for any chip that `usb-device` drives.

use core::convert::Infallible;

use embedded_io::{ErrorType, Write, WriteReady};
use usb_device::bus::{UsbBus, UsbBusAllocator};
use usb_device::prelude::*;
use usbd_serial::{SerialPort, USB_CLASS_CDC};

use crate::inbox;

/// Raspberry Pi lets a plain serial port on its chips use the ids of its SDK's, under its own names.
const RASPBERRY_PI: u16 = 0x2e8a;
/// Windows picks its serial driver by this subclass.
const ABSTRACT_CONTROL_MODEL: u8 = 2;
const PACKET_BYTES: u8 = 64;

/// What tells one board from another.
pub struct SerialNumber([u8; 22]);

impl SerialNumber {
    /// `DAY21-`, which `--port auto` looks for, then the chip's unique number in hexadecimal.
    fn new(unique: u64) -> Self {
        let mut text = *b"DAY21-0000000000000000";
        for (digit, shift) in text.iter_mut().rev().zip((0..u64::BITS).step_by(4)) {
            *digit = b"0123456789ABCDEF"[(unique >> shift & 0xF) as usize];
        }
        Self(text)
    }
}

/// The port. Its interrupt must call [`poll`](Self::poll).
pub struct UsbSerial<B: UsbBus + 'static> {
    device: UsbDevice<'static, B>,
    port: SerialPort<'static, B>,
    /// The DTR line, which a terminal raises while it has the port open.
    open: bool,
    /// Whether anyone takes what is written: a terminal, or a host that talks without raising DTR.
    heard: bool,
}

/// Room in a `static` for what a [`UsbSerial`] borrows.
pub type Storage<B> = Option<(UsbBusAllocator<B>, SerialNumber)>;

impl<B: UsbBus> UsbSerial<B> {
    /// A port with this product id of Raspberry Pi's, on the chip with this unique number.
    #[expect(clippy::missing_panics_doc, reason = "the builder checks only constants")]
    pub fn new(storage: &'static mut Storage<B>, bus: B, product_id: u16, unique: u64) -> Self {
        let (bus, number) = storage.insert((UsbBusAllocator::new(bus), SerialNumber::new(unique)));
        let port = SerialPort::new(bus);
        let names = StringDescriptors::default().manufacturer("day21").product("day21");
        let device = UsbDeviceBuilder::new(bus, UsbVidPid(RASPBERRY_PI, product_id))
            .strings(&[names.serial_number(str::from_utf8(&number.0).unwrap_or_default())])
            .and_then(|builder| builder.max_packet_size_0(PACKET_BYTES))
            .unwrap()
            .device_class(USB_CLASS_CDC)
            .device_sub_class(ABSTRACT_CONTROL_MODEL)
            .build();
        Self { device, port, open: false, heard: false }
    }

    /// Answers the bus, and passes on what has come in.
    pub fn poll(&mut self) {
        self.device.poll(&mut [&mut self.port]);
        if self.port.dtr() != self.open {
            self.open = self.port.dtr();
            self.heard = self.open;
            if self.open {
                inbox::port_opened();
            }
        }
        inbox::fill_with(|| {
            let mut byte = [0];
            self.port.read(&mut byte).ok().filter(|&length| length == 1)?;
            self.heard = true;
            Some(Ok::<_, Infallible>(byte[0]))
        });
    }
}

impl<B: UsbBus> ErrorType for UsbSerial<B> {
    type Error = Infallible;
}

impl<B: UsbBus> WriteReady for UsbSerial<B> {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        // A full inbox switches the interrupt off, and the terminal may close meanwhile.
        self.poll();
        // Whatever was written has gone out once there is nothing to flush.
        Ok(!self.heard || self.port.flush() != Err(UsbError::WouldBlock))
    }
}

impl<B: UsbBus> Write for UsbSerial<B> {
    /// Like a UART, it loses what nobody listens to.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let sent = self.heard.then(|| self.port.write(bytes).ok()).flatten();
        Ok(sent.unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

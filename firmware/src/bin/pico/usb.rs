//! A serial port over USB.

use core::convert::Infallible;

use day21_firmware::inbox;
use embedded_io::{ErrorType, Write, WriteReady};
use rp2040_hal::usb::UsbBus;
use usb_device::{bus::UsbBusAllocator, prelude::*};
use usbd_serial::{SerialPort, USB_CLASS_CDC};

/// The ids that CDC-ACM devices share.
const IDS: UsbVidPid = UsbVidPid(0x16c0, 0x27dd);
/// What `--port auto` knows this one by. It is in capitals, as Windows reports it.
const SERIAL_NUMBER: &str = "DAY21";
const PACKET_BYTES: u8 = 64;

pub struct UsbSerial {
    device: UsbDevice<'static, UsbBus>,
    port: SerialPort<'static, UsbBus>,
    /// The DTR line, which a terminal raises while it has the port open.
    open: bool,
    /// Whether anyone takes what is written: a terminal, or a host that talks without raising DTR.
    heard: bool,
}

impl UsbSerial {
    pub fn new(bus: &'static UsbBusAllocator<UsbBus>) -> Self {
        let port = SerialPort::new(bus);
        let names = StringDescriptors::default().manufacturer("day21").product("day21");
        let device = UsbDeviceBuilder::new(bus, IDS)
            .strings(&[names.serial_number(SERIAL_NUMBER)])
            .and_then(|builder| builder.max_packet_size_0(PACKET_BYTES))
            .unwrap()
            .device_class(USB_CLASS_CDC)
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
        let mut packet = [0; PACKET_BYTES as usize];
        while let Ok(length @ 1..) = self.port.read(&mut packet) {
            self.heard = true;
            inbox::push(&packet[..length]);
        }
    }
}

impl ErrorType for UsbSerial {
    type Error = Infallible;
}

impl WriteReady for UsbSerial {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        // Whatever was written has gone out once there is nothing to flush.
        Ok(!self.heard || self.port.flush() != Err(UsbError::WouldBlock))
    }
}

impl Write for UsbSerial {
    /// Like a UART, it loses what nobody listens to.
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let sent = self.heard.then(|| self.port.write(bytes).ok()).flatten();
        Ok(sent.unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

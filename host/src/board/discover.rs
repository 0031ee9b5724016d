//! Finding boards by their USB identity, without opening any port.

use day21_tools::text::Failure;
use serialport::{SerialPortInfo, SerialPortType, UsbPortInfo};

use super::{Candidate, failure};

/// Any ESP32's USB-Serial-JTAG controller. No firmware can change its identity.
const ESP32: &str = "ESP32";
/// How a micro:bit's serial number starts, by its revision.
const MICROBITS: [&str; 6] = ["9900", "9901", "9903", "9904", "9905", "9906"];

/// The USB serial ports, known boards first.
pub fn list() -> Result<Vec<Candidate>, Failure> {
    match all_ports() {
        Ok(ports) => Ok(candidates(ports)),
        Err(error) => Err(failure("port_error", format!("cannot list the serial ports: {error}"))
            .with_help("name the port yourself, as in --port /dev/ttyACM0 or --port COM3")),
    }
}

/// The serial ports of every kind.
pub(super) fn all_ports() -> serialport::Result<Vec<SerialPortInfo>> {
    // Some containers lack this folder, and the library would panic.
    if cfg!(target_os = "linux") && std::fs::read_dir("/sys/class/tty").is_err() {
        return Ok(Vec::new());
    }
    serialport::available_ports()
}

/// The port that `--port auto` means: the only known board, or else the only USB serial port.
pub fn choose(mut candidates: Vec<Candidate>) -> Result<String, Failure> {
    if candidates.iter().any(|candidate| candidate.board.is_some()) {
        candidates.retain(|candidate| candidate.board.is_some());
    }
    let mut ports: Vec<_> = candidates.into_iter().map(|candidate| candidate.port).collect();
    match ports.len() {
        1 => Ok(ports.remove(0)),
        0 => Err(failure("port_missing", "no board is attached by USB")
            .with_help("plug one in with a cable that carries data, or name its port with --port")),
        _ => {
            Err(failure("port_ambiguous", format!("several ports may be it: {}", ports.join(", ")))
                .with_help("name one with --port; `day21 board list` describes them"))
        }
    }
}

/// Whether this port, which may be named through a link, is an ESP32's own USB.
pub(super) fn is_esp32(port: &str, candidates: &[Candidate]) -> bool {
    let device = |name: &str| std::fs::canonicalize(name).unwrap_or_else(|_| name.into());
    let mut esp32s = candidates.iter().filter(|candidate| candidate.board == Some(ESP32));
    // Windows takes `com3` for `COM3`.
    esp32s.any(|esp32| device(&esp32.port).as_os_str().eq_ignore_ascii_case(device(port)))
}

fn candidates(ports: Vec<SerialPortInfo>) -> Vec<Candidate> {
    let usb = ports.into_iter().filter_map(|port| match port.port_type {
        // macOS lists each device twice, and `/dev/cu.*` is the one that opens at once.
        SerialPortType::UsbPort(usb) if !port.port_name.starts_with("/dev/tty.") => {
            Some(Candidate {
                port: port.port_name,
                board: board(&usb),
                usb: format!("{:04x}:{:04x}", usb.vid, usb.pid),
                product: usb.product,
            })
        }
        _ => None,
    });
    let mut candidates: Vec<_> = usb.collect();
    candidates.sort_by_key(|candidate| (candidate.board.is_none(), candidate.port.clone()));
    candidates
}

fn board(usb: &UsbPortInfo) -> Option<&'static str> {
    // Many devices share each id, and Windows gives its driver's name as their product.
    let numbered =
        |start| usb.serial_number.as_ref().is_some_and(|number| number.starts_with(start));
    match (usb.vid, usb.pid) {
        (0x0D28, 0x0204) if MICROBITS.into_iter().any(numbered) => Some("micro:bit"),
        (0x2E8A, 0x000A) if numbered("DAY21-") => Some("Pico"),
        (0x2E8A, 0x0009) if numbered("DAY21-") => Some("Pico 2"),
        (0x303A, 0x1001) => Some(ESP32),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Vendor, product and serial number.
    type Identity = (u16, u16, &'static str);

    const MICROBIT: Identity = (0x0D28, 0x0204, "9900000031864E45");
    const PICO: Identity = (0x2E8A, 0x000A, "DAY21-E6614103E7452D2F");
    const ESP: Identity = (0x303A, 0x1001, "60:55:F9:00:00:01");
    const OTHER: Identity = (0x16C0, 0x27DD, "THERMOMETER");

    fn listed(ports: &[(&str, Identity)]) -> Vec<Candidate> {
        let built_in =
            SerialPortInfo { port_name: "COM1".into(), port_type: SerialPortType::PciPort };
        let usb = ports.iter().map(|&(name, (vid, pid, serial))| {
            let (serial_number, product) = (Some(serial.into()), Some("USB Serial Device".into()));
            let usb = UsbPortInfo { vid, pid, serial_number, manufacturer: None, product };
            SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
        });
        candidates(usb.chain([built_in]).collect())
    }

    fn auto(ports: &[(&str, Identity)]) -> Result<String, &'static str> {
        choose(listed(ports)).map_err(|failure| failure.kind)
    }

    #[test]
    fn the_list_has_known_boards_first_in_a_fixed_shape() {
        let product = "USB Serial Device";
        assert_eq!(
            serde_json::json!(listed(&[("a", OTHER), ("b", PICO), ("c", MICROBIT)])),
            serde_json::json!([
                {"port": "b", "board": "Pico", "usb": "2e8a:000a", "product": product},
                {"port": "c", "board": "micro:bit", "usb": "0d28:0204", "product": product},
                {"port": "a", "board": null, "usb": "16c0:27dd", "product": product},
            ])
        );
    }

    #[test]
    fn a_board_is_known_by_its_id_and_its_serial_number() {
        for (identity, board) in [
            ((0x0D28, 0x0204, "9906360200052820"), Some("micro:bit")),
            ((0x0D28, 0x0204, "0240000034544E45"), None),
            (PICO, Some("Pico")),
            ((0x2E8A, 0x000A, "E6614103E7452D2F"), None),
            ((0x2E8A, 0x0009, "DAY21-00C0FFEE00C0FFEE"), Some("Pico 2")),
            ((0x2E8A, 0x0009, "00C0FFEE00C0FFEE"), None),
            (ESP, Some("ESP32")),
        ] {
            assert_eq!(listed(&[("a", identity)])[0].board, board, "{identity:x?}");
        }
    }

    #[test]
    fn an_esp32s_port_is_told_from_the_others() {
        let ports = listed(&[("COM3", ESP), ("COM4", PICO)]);
        let found = ["COM3", "com3", "COM4", "COM5"].map(|port| is_esp32(port, &ports));
        assert_eq!(found, [true, true, false, false]);
    }

    #[test]
    fn auto_prefers_a_known_board_and_never_guesses() {
        assert_eq!(auto(&[("a", OTHER), ("b", MICROBIT)]), Ok("b".into()));
        assert_eq!(auto(&[("a", PICO), ("b", OTHER)]), Ok("a".into()));
        assert_eq!(auto(&[("a", OTHER)]), Ok("a".into()));
        assert_eq!(
            auto(&[("/dev/tty.usb1", PICO), ("/dev/cu.usb1", PICO)]),
            Ok("/dev/cu.usb1".into())
        );
        assert_eq!(auto(&[]), Err("port_missing"));
        assert_eq!(auto(&[("a", OTHER), ("b", OTHER)]), Err("port_ambiguous"));
        assert_eq!(auto(&[("a", PICO), ("b", MICROBIT)]), Err("port_ambiguous"));
    }
}

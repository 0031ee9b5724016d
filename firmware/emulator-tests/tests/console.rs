//! Each emulated board's console, through a real terminal program. The link's tests have the details.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::thread;
use std::time::Duration;

use day21_emulator_tests::{ENDLESS, Host, Process, day21, on_each_board, wait_for};

const PROMPT: &str = "day21> ";

on_each_board!(a_terminal_is_enough_before_and_after_a_host);

/// Renode is slow to start, so this is the board's one test there.
#[test]
fn the_microbit_v2_in_renode() {
    a_terminal_is_enough_before_and_after_a_host("microbit-v2");
}

fn a_terminal_is_enough_before_and_after_a_host(board: &str) {
    let mut emulator = Process::emulate(&[board]);
    let port = emulator.port();
    let droid = day21(&["spring", "droid", "--seed", "21"]);

    let mut terminal = Terminal::open(&port);
    assert!(terminal.ask("boss 30/11/3\r", PROMPT).contains("163 gold"));
    let cells = droid.split(',').count();
    assert!(terminal.load(&droid).contains(&format!("stored {cells} cells")));
    let solved = terminal.ask("solve\r", PROMPT);
    assert!(terminal.ask("try\rnot d j\r\nwalk\r\n", PROMPT).contains("fell into the hole"));
    drop(terminal);

    let host = Host::new(port.clone());
    let (_, answers) = host.json("solve FILE", &droid);
    for mode in ["walk", "run"] {
        let damage = format!("{} hull damage: {}", mode.to_uppercase(), answers[mode]["damage"]);
        assert!(solved.contains(&damage), "{solved}");
    }
    host.check_stack(board);

    let mut terminal = Terminal::open(&port);
    assert!(terminal.load("1,2,x\rload").contains("line 1, column 5"));
    assert!(terminal.ask("info\r", PROMPT).contains(&format!("has {cells} cells")));
    terminal.load(ENDLESS);
    terminal.ask("run\r", "7");
    terminal.ask("\x03", PROMPT);
}

struct Terminal {
    picocom: Process,
    /// How much of its output has been read.
    read: usize,
}

impl Terminal {
    /// Presses Enter until there is a prompt, as an emulator is deaf for a while after its port opens.
    fn open(port: &str) -> Self {
        let options = ["--quiet", "--baud", "115200", port];
        // As picocom ends, it signals its whole process group.
        let mut picocom = Process::spawn(Command::new("picocom").args(options).process_group(0));
        wait_for("a prompt", || {
            picocom.input().write_all(b"\r").unwrap();
            thread::sleep(Duration::from_millis(200));
            picocom.output().contains(PROMPT).then_some(())
        });
        // There may be more prompts on their way, but none after this.
        let mut terminal = Self { picocom, read: 0 };
        terminal.ask("help\r", "Ctrl-C");
        terminal.ask("", PROMPT);
        terminal
    }

    fn load(&mut self, program: &str) -> String {
        self.ask("load\r", "ready");
        self.ask(&format!("{}\r\r", program.trim_end()), PROMPT)
    }

    /// Types these keys, and returns what the board says up to `end`.
    fn ask(&mut self, keys: &str, end: &str) -> String {
        self.picocom.input().write_all(keys.as_bytes()).unwrap();
        wait_for(end, || {
            let mut said = self.picocom.output().split_off(self.read);
            said.truncate(said.find(end)? + end.len());
            self.read += said.len();
            Some(said)
        })
    }
}

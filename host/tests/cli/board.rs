//! `--port` and `day21 board`, against a real session behind a pseudo-terminal.

#![cfg(unix)]

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use day21_link::{Activity, Envelope, MAX_FRAME, Ram, Request, Session};
use day21_testing::flash::Flash;
use serde_json::{Value, json};
use serialport::{SerialPort, TTYPort};

use crate::support::{Sandbox, real_inputs};

struct Board {
    port: String,
    unplugged: Arc<AtomicBool>,
    thread: Option<JoinHandle<Vec<u8>>>,
}

impl Board {
    fn plug_in() -> Self {
        let (near, far) = TTYPort::pair().unwrap();
        let (port, unplugged) = (far.name().unwrap(), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&unplugged);
        let thread = thread::spawn(move || {
            let _keeps_the_terminal_open = far;
            serve(near, &flag)
        });
        Self { port, unplugged, thread: Some(thread) }
    }

    /// Returns all that the board received.
    fn unplug(&mut self) -> Vec<u8> {
        self.unplugged.store(true, Ordering::SeqCst);
        self.thread.take().map(|thread| thread.join().unwrap()).unwrap_or_default()
    }

    fn spawn(&self, sandbox: &Sandbox, args: &[&str]) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_day21"));
        command.current_dir(sandbox.path("")).args(args).args(["--port", &self.port]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Asserts that a command gives the same results here as without a board, in both formats.
    #[track_caller]
    fn agrees(&self, sandbox: &Sandbox, args: &[&str], stdin: &str) {
        let on_board = [args, &["--port", &self.port]].concat();
        let (local, remote) = (sandbox.pipe(args, stdin), sandbox.pipe(&on_board, stdin));
        assert_eq!((remote.code, remote.stdout), (local.code, local.stdout), "{args:?}");

        let results = |args: &[&str]| -> Vec<Value> {
            let ran = sandbox.pipe(&[args, &["--json"]].concat(), stdin);
            ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        };
        let (mut local, mut remote) = (results(args), results(&on_board));
        for result in &mut local {
            result["board"] = json!({"name": "pty", "stack_peak": 1234});
        }
        for error in
            local.iter_mut().chain(&mut remote).filter_map(|result| result.get_mut("error"))
        {
            error["help"].take();
        }
        assert_eq!(remote, local, "{args:?}");
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.unplug();
    }
}

fn serve(mut port: TTYPort, unplugged: &AtomicBool) -> Vec<u8> {
    let (mut cells, mut side, mut scratch) = (vec![0; 6000], [0; 128], [0; Ram::SCRATCH_WORDS]);
    let ram = Ram { cells: &mut cells, side: &mut side, scratch: &mut scratch };
    let mut session = Session::new("pty", Flash::<1024, 4>::filled(16 << 10, 0xFF), ram);
    session.set_stack_probe(|| 1234);
    let (started, mut heard, mut bytes) = (Instant::now(), Vec::new(), [0; 256]);
    loop {
        let idle =
            session.work(started.elapsed().as_millis().try_into().unwrap()) == Activity::Idle;
        session.transmit(|bytes| port.write(bytes).unwrap_or(0));
        let is_last = unplugged.load(Ordering::SeqCst);
        port.set_timeout(Duration::from_millis(if idle || is_last { 20 } else { 0 })).unwrap();
        let count = port.read(&mut bytes).unwrap_or(0);
        session.receive(&bytes[..count]);
        heard.extend(&bytes[..count]);
        if is_last {
            return heard;
        }
    }
}

fn read_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

fn press_ctrl_c(child: &Child) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
}

const ECHO: &str = "3,7,4,7,1105,1,0";
const SPEAK_THEN_LOOP: &str = "104,7,1105,1,2";

#[test]
fn a_board_runs_programs_as_this_computer_does() {
    let board = Board::plug_in();
    let many = (0..500)
        .map(|n| (n * n * n * n * n * n * n / 3_i64).to_string())
        .collect::<Vec<_>>()
        .join(",");
    let square = "1102,4611686018427387904,4,7,4,7,99";
    let fill = "109,1,21101,1,1,20,1105,1,0";
    for (program, flags, stdin) in [
        (ECHO, &["--input", "1,-2,9223372036854775807,-9223372036854775808"][..], ""),
        (ECHO, &["--input", &many], ""),
        (ECHO, &[], "1\n2, 3\n"),
        (ECHO, &[], "1\nx\n"),
        (ECHO, &["--ascii"], "north\r\ntake lamp\n"),
        (ECHO, &["--input", "5", "--max-steps", "3"], ""),
        (
            "1,0,0,0,99",
            &["--set", "1=4", "--set", "99999999999=5", "--peek", "0", "--peek", "99999999999"],
            "",
        ),
        ("99", &["--max-steps", "0"], ""),
        ("99", &["--max-steps", "1"], ""),
        (SPEAK_THEN_LOOP, &["--max-steps", "100000"], ""),
        (square, &["--peek", "7"], ""),
        (square, &["--wrapping"], ""),
        (square, &["--wrapping", "--max-memory", "100"], ""),
        (fill, &["--max-memory", "61"], ""),
        (fill, &["--max-memory", "61", "--max-steps", "50"], ""),
        ("104,1,42", &[], ""),
        ("301,0,0,0", &[], ""),
        ("11101,0,0,0", &[], ""),
        ("4,-1", &[], ""),
    ] {
        let sandbox = Sandbox::new().with("p", program);
        board.agrees(&sandbox, &[&["run", "p"], flags].concat(), stdin);
    }
}

#[test]
fn a_board_solves_as_this_computer_does() {
    let board = Board::plug_in();
    let sandbox = Sandbox::new()
        .with("boss", "Hit Points: 30\nDamage: 11\nArmor: 3")
        .with("weak", "Hit Points: 100\nDamage: 1\nArmor: 50")
        .with("huge", "Hit Points: 2000000000\nDamage: 2000000000\nArmor: 2000000000")
        .with("echo", ECHO)
        .with("faulty", "42");
    board.agrees(&sandbox, &["solve", "--prove"], "");
    board.agrees(&sandbox, &["solve", "boss", "echo", "weak", "faulty", "huge"], "");
}

#[test]
fn a_board_names_the_hulls_that_no_script_crosses() {
    let sandbox = Sandbox::new().with("hulls", "###.#.##.\n###.#..##\n");
    let droid = sandbox.run(&["spring", "droid", "--hulls", "hulls"]).exits(0).stdout;
    let sandbox = sandbox.with("droid", droid);
    sandbox.run(&["solve", "droid"]).exits(1);
    Board::plug_in().agrees(&sandbox, &["solve", "droid", "--prove"], "");
}

#[test]
fn without_a_proof_no_script_is_called_shortest() {
    let board = Board::plug_in();
    let ran = Sandbox::new().run(&["solve", "--json", "--port", &board.port]).exits(0);
    let droid: Value = serde_json::from_str(ran.stdout.lines().next().unwrap()).unwrap();
    assert_eq!([&droid["walk"]["shortest"], &droid["run"]["shortest"]], [false, false]);
}

#[test]
#[ignore = "needs DAY21_CORPUS"]
fn a_board_solves_real_droids() {
    let board = Board::plug_in();
    for input in real_inputs("springdroid") {
        let result =
            Sandbox::new().run(&["solve", &input.path, "--json", "--port", &board.port]).json();
        assert_eq!(
            [&result["walk"]["damage"], &result["run"]["damage"]],
            input.expected[..],
            "{}",
            input.path
        );
    }
}

#[test]
fn a_program_is_played_line_by_line() {
    let (board, sandbox) = (Board::plug_in(), Sandbox::new().with("p", ECHO));
    let mut child = board.spawn(&sandbox, &["run", "p", "--ascii"]);
    for line in ["north\n", "take lamp\n"] {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        assert_eq!(read_line(&mut child), line);
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn ctrl_c_cancels_on_the_board_and_frees_the_port() {
    let mut wire = [0; MAX_FRAME];
    let stop = Request::Stop.encode(Envelope { session: 0, sequence: 0 }, &mut wire).unwrap();
    // One program is at work, and the other waits for input.
    for program in [SPEAK_THEN_LOOP, "104,7,3,0"] {
        let (mut board, sandbox) = (Board::plug_in(), Sandbox::new().with("p", program));
        let mut child = board.spawn(&sandbox, &["run", "p"]);
        let _open_until_the_end = child.stdin.take();
        assert_eq!(read_line(&mut child), "7\n");
        let busy = sandbox.run(&["board", "info", "--json", "--port", &board.port]).exits(4);
        assert_eq!(busy.complains(&["in use", "close"]).json()["error"]["kind"], "port_busy");

        press_ctrl_c(&child);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(130), &b""[..]));
        sandbox.run(&["board", "info", "--port", &board.port]).exits(0);
        assert!(board.unplug().windows(stop.len()).any(|bytes| bytes == stop));
    }
}

#[test]
fn a_board_unplugged_in_mid_job_is_named() {
    let (mut board, sandbox) = (Board::plug_in(), Sandbox::new().with("p", SPEAK_THEN_LOOP));
    let mut child = board.spawn(&sandbox, &["run", "p"]);
    assert_eq!(read_line(&mut child), "7\n");
    board.unplug();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(4));
    assert!(String::from_utf8_lossy(&ended.stderr).contains(&board.port), "{ended:?}");
}

#[test]
fn a_program_that_does_not_fit_is_refused_before_upload() {
    let (mut board, sandbox) = (Board::plug_in(), Sandbox::new().with("p", "99,".repeat(8185)));
    let ran = sandbox.run(&["run", "p", "--json", "--port", &board.port]).exits(2);
    let message = "the program does not fit: it needs 8185 cells (0 past 32 bits) and 16370 bytes \
                   of storage; the pty has 16368 cells (3273 past 32 bits) and 16368 bytes of \
                   storage";
    let error = json!({
        "kind": "does_not_fit",
        "message": message,
        "help": "use a larger board, or leave out --port",
        "needs": {"cells": 8185, "wide_cells": 0, "bytes": 16370},
        "room": {"cells": 16368, "wide_cells": 3273, "bytes": 16368},
    });
    assert_eq!(ran.json(), json!({"error": error}));
    assert!(board.unplug().len() < 1000);
}

#[test]
fn running_out_of_memory_blames_the_board_s_ram() {
    let (board, sandbox) =
        (Board::plug_in(), Sandbox::new().with("p", "109,1,21101,1,1,20,1105,1,0"));
    for command in ["run", "solve"] {
        let ran = sandbox.run(&[command, "p", "--json", "--port", &board.port]);
        assert_eq!(
            ran.exits(3).complains(&["no RAM for more changed cells"]).json()["error"]["kind"],
            "memory_limit"
        );
    }
}

#[test]
fn a_program_past_max_memory_is_no_fault_of_the_board() {
    let (board, sandbox) = (Board::plug_in(), Sandbox::new().with("p", ECHO));
    let args = ["run", "p", "--max-memory", "4", "--peek", "1", "--json", "--port", &board.port];
    let result = sandbox.run(&args).exits(3).complains(&["raise --max-memory"]).json();
    assert_eq!(result["error"]["kind"], "memory_limit");
    assert_eq!(result["peek"], json!({"1": 7}));
}

#[test]
fn ports_that_cannot_be_opened_are_told_apart() {
    let sandbox = Sandbox::new().with("notes", "not a port");
    for (port, kind, fix) in [("ttyNONE", "port_missing", "plug"), ("notes", "port_error", "list")]
    {
        let ran =
            sandbox.run(&["solve", "--json", "--port", port]).exits(4).complains(&[port, fix]);
        assert_eq!(ran.json()["error"]["kind"], kind);
    }
}

#[test]
fn info_describes_the_board() {
    let board = Board::plug_in();
    let expected = json!({
        "name": "pty",
        "port": board.port,
        "firmware": env!("CARGO_PKG_VERSION"),
        "protocol": 1,
        "room": {"cells": 16368, "wide_cells": 3273, "bytes": 16368},
        "stack_peak": 1234,
    });
    assert_eq!(
        Sandbox::new().run(&["board", "info", "--json", "--port", &board.port]).json(),
        expected
    );
}

#[test]
fn list_gives_a_list() {
    assert!(Sandbox::new().run(&["board", "list", "--json"]).exits(0).json()["ports"].is_array());
}

#[test]
fn monitor_streams_lines() {
    let (board, sandbox) = (Board::plug_in(), Sandbox::new());
    let greeting = format!("day21 {} on pty", env!("CARGO_PKG_VERSION"));
    for (args, expected) in [
        (&["board", "monitor"][..], greeting.clone()),
        (&["board", "monitor", "--json"], json!({"text": greeting}).to_string()),
    ] {
        let mut child = board.spawn(&sandbox, args);
        read_line(&mut child);
        assert_eq!(read_line(&mut child), expected + "\n");
        press_ctrl_c(&child);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

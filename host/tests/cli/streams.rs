//! Output files, closed pipes and Ctrl-C: nothing is lost, and no failure is hidden.

use std::{
    fs::{self, Permissions},
    io::Read,
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;

use crate::support::Sandbox;

const DAY21: &str = env!("CARGO_BIN_EXE_day21");

/// Runs a line of shell, and gives its exit code and standard error.
fn shell(sandbox: &Sandbox, line: &str) -> (Option<i32>, String) {
    let mut shell = Command::new("sh");
    shell.current_dir(sandbox.path("")).args(["-c", &line.replace("day21", "\"$0\""), DAY21]);
    let ended = shell.output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn an_output_replaces_only_what_was_meant() {
    for (line, code, file, content) in [
        ("day21 asm a.s -o /dev/stdout >>log", 0, "log", "first\n99\n"),
        ("day21 asm a.s -o /dev/stderr 2>>log", 0, "log", "first\n99\n"),
        ("day21 asm a.s -o /dev/fd/3 3>>log", 0, "log", "first\n99\n"),
        ("day21 asm a.s -o log", 0, "log", "99\n"),
        ("day21 asm - -o a.s <a.s", 2, "a.s", "hlt\n"),
        ("ln a.s twin; day21 asm a.s -o twin", 2, "twin", "hlt\n"),
        ("chmod 444 log; day21 asm a.s -o log", 2, "log", "first\n"),
        ("mkdir d; ln -s ../new d/to; ln -s d/to link; day21 asm a.s -o link", 0, "new", "99\n"),
        ("ln -s circle circle; day21 asm a.s -o circle", 2, "a.s", "hlt\n"),
    ] {
        let sandbox = Sandbox::new().with("a.s", "hlt\n").with("log", "first\n");
        assert_eq!(shell(&sandbox, line).0, Some(code), "{line}");
        assert_eq!(fs::read_to_string(sandbox.path(file)).unwrap(), content, "{line}");
    }
}

#[test]
fn a_limit_on_file_size_leaves_the_old_file_and_no_draft() {
    let sandbox = Sandbox::new().with("a.s", "ds 9000, 7\n").with("out", "old");
    let (code, said) = shell(&sandbox, "ulimit -f 1; day21 asm a.s -o out");
    assert!(code == Some(2) && said.contains("cannot write out"), "{code:?} {said}");
    assert_eq!(fs::read_to_string(sandbox.path("out")).unwrap(), "old");
    assert_eq!(sandbox.names(""), ["a.s", "out"]);
}

#[test]
fn a_draft_is_as_private_as_its_file_and_no_signal_leaves_it_behind() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGINT] {
        let sandbox = Sandbox::new().with("a.s", "ds 3000000, 1234567\n").with("secret", "old");
        fs::set_permissions(sandbox.path("secret"), Permissions::from_mode(0o600)).unwrap();
        let mut command = Command::new(DAY21);
        command.current_dir(sandbox.path("")).args(["asm", "a.s", "-o", "secret"]);
        let mut child = command.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let draft = sandbox.names("").into_iter().find(|name| name.starts_with('.'));
            if let Some(draft) = draft.and_then(|name| fs::metadata(sandbox.path(&name)).ok()) {
                kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
                assert_eq!(draft.permissions().mode() & 0o777, 0o600);
                break;
            }
        }
        child.wait().unwrap();
        assert_eq!(sandbox.names(""), ["a.s", "secret"], "{signal}");
        let secret = fs::metadata(sandbox.path("secret")).unwrap();
        assert_eq!((secret.len(), secret.permissions().mode() & 0o777), (24_000_000, 0o600));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_once() {
    let sandbox = Sandbox::new().with("a.s", "out 1\nhlt\n");
    for command in [
        "day21 solve",
        "day21 solve --json",
        "day21 run a.s",
        "day21 asm a.s -o /dev/full",
        "day21 combat --svg -",
        "day21 debug a.s -c step -c step",
        "echo {} | day21 drive a.s",
    ] {
        let (code, said) = shell(&sandbox, &format!("{command} >/dev/full"));
        assert_eq!((code, said.matches("No space").count()), (Some(2), 1), "{command}: {said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_too_large_for_the_memory_is_refused() {
    let sandbox = Sandbox::new().with("cells", "0,".repeat(20 << 20));
    for command in ["run cells", "run - <cells", "solve cells"] {
        let (code, said) = shell(&sandbox, &format!("ulimit -v 150000; day21 {command}"));
        assert!(code == Some(2) && said.contains("memory"), "{command}: {code:?} {said}");
    }
}

#[test]
fn a_stream_that_is_not_text_is_refused_at_its_first_bad_byte() {
    let sandbox = Sandbox::new().with("echo", "3,9,4,9,1105,1,0");
    for (line, place) in [
        ("day21 run echo --ascii </dev/zero", "input:1:1:"),
        (r"printf '1\r2\r3\377' | cat - /dev/zero | day21 run echo", "input:3:2:"),
        (r"printf '1\n2\303' | day21 run echo", "input:2:2:"),
    ] {
        let (code, said) = shell(&sandbox, line);
        assert!(code == Some(2) && said.contains(place) && said.contains("UTF-8"), "{said}");
    }
}

#[test]
fn a_replaced_file_is_not_left_to_run_as_its_writer() {
    let sandbox = Sandbox::new().with("a.s", "hlt\n").with("out", "old");
    assert_eq!(shell(&sandbox, "chmod 4750 out; day21 asm a.s -o out").0, Some(0));
    assert_eq!(fs::metadata(sandbox.path("out")).unwrap().permissions().mode() & 0o7777, 0o750);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let sandbox = Sandbox::new()
        .with("hulls", "#....\n".repeat(50_000))
        .with("script", "NOT A J\nWALK\n")
        .with("boss", "Hit Points: 30\nDamage: 11\nArmor: 3")
        .with("faulty", "104,1,98");
    for (args, code) in [
        ("spring check script --hulls hulls --all", 1),
        ("spring check script --hulls hulls --json", 1),
        ("spring trace script --hull #.... --svg -", 1),
        ("combat --svg -", 0),
        ("solve boss missing", 2),
        ("run faulty", 3),
        ("run faulty --json", 3),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = Command::new(DAY21);
        command.current_dir(sandbox.path("")).args(args.split(' ')).stdout(closed);
        let ended = command.output().unwrap();
        assert_eq!(ended.status.code(), Some(code), "{args}");
        assert!(!String::from_utf8_lossy(&ended.stderr).contains("pipe"), "{args}");
    }
}

#[test]
fn ctrl_c_ends_the_line_of_json() {
    let sandbox = Sandbox::new().with("endless", "104,-12345,1105,1,0");
    let mut command = Command::new(DAY21);
    command.current_dir(sandbox.path("")).args(["run", "endless", "--json"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut line) = (child.stdout.take().unwrap(), vec![0]);
    stdout.read_exact(&mut line).unwrap();
    shell(&sandbox, &format!("kill -INT {}", child.id()));
    stdout.read_to_end(&mut line).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let result: Value = serde_json::from_slice(&line).unwrap();
    assert_eq!(result["error"]["kind"], "interrupted");
    assert!(result["outputs"].as_array().unwrap().iter().all(|output| output == -12345));
}

#[test]
fn quoted_text_cannot_steer_a_terminal() {
    let steering = ['\u{9B}', '\u{202E}', '\u{200F}', '\u{2067}', '\u{1B}'];
    let sandbox = Sandbox::new().with("in", format!("1,2,x{}31m", String::from_iter(steering)));
    let flag = format!("--{}", String::from_iter(steering));
    for command in
        ["run in", "asm in", "solve in --json", "combat --shop in", "spring check in", &flag]
    {
        let ran = sandbox.run(&command.split(' ').collect::<Vec<_>>()).exits(2);
        assert!(!(ran.stdout + &ran.stderr).contains(steering), "{command}");
    }
}

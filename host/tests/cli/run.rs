//! `day21 run`, and the input handling that every command shares.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
};

use serde_json::json;

use crate::support::{Sandbox, real_inputs};

const ECHO: &str = "3,7,4,7,1105,1,0";

fn program(text: impl AsRef<[u8]>) -> Sandbox {
    Sandbox::new().with("p.txt", text)
}

fn spawn(sandbox: &Sandbox, flags: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_day21"));
    command.arg("run").arg(sandbox.path("p.txt")).args(flags);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn json_holds_outputs_steps_and_peeks() {
    let args = ["run", "p.txt", "--input", "-4", "--set", "3=3", "--peek", "0", "--json"];
    let ran = program("3,0,1002,0,5,0,4,0,99").run(&args).exits(0);
    assert_eq!(ran.stdout, "{\"outputs\":[15],\"steps\":4,\"peek\":{\"0\":15}}\n");
}

#[test]
fn a_fault_stands_beside_what_came_before_it() {
    let ran = program("104,7,4,-1").run(&["run", "p.txt", "--json"]).exits(3);
    let message = "instruction at address 2, operand 1: negative address -1";
    let error = json!({"kind": "negative_address", "message": message, "address": 2, "operand": 1});
    assert_eq!(ran.json(), json!({"outputs": [7], "steps": 1, "peek": {}, "error": error}));
    ran.complains(&[message]);
}

#[test]
fn limits_stop_a_program_exactly() {
    let stop = |text: &str, flags: &[&str]| {
        let json =
            program(text).run(&[&["run", "p.txt", "--json"], flags].concat()).exits(3).json();
        (json["error"]["kind"].as_str().unwrap().to_owned(), json["steps"].as_u64().unwrap())
    };
    assert_eq!(stop("1105,1,0", &["--max-steps", "5000001"]), ("step_limit".into(), 5_000_001));
    assert_eq!(stop(ECHO, &["--input", "1,2"]), ("input_exhausted".into(), 6));
    assert_eq!(stop(ECHO, &["--max-memory", "3"]), ("memory_limit".into(), 0));
    // It fills every cell from 11 on, three steps each.
    let filler = "109,11,21101,1,0,0,109,1,1105,1,2";
    assert_eq!(stop(filler, &["--max-memory", "1000"]), ("memory_limit".into(), 1 + 3 * 989));
}

#[test]
fn text_mode_prints_bytes_and_puts_numbers_on_their_own_lines() {
    let sandbox = program("3,0,4,0,3,0,4,0,104,33,104,256,104,-1,99");
    assert_eq!(
        sandbox.pipe(&["run", "p.txt", "--ascii"], "a\r\n").exits(0).stdout,
        "a\n!\n256\n-1\n"
    );
    assert_eq!(sandbox.run(&["run", "p.txt", "--ascii", "--input", "hi"]).stdout, "hi!\n256\n-1\n");
}

#[test]
fn text_mode_takes_plain_numbers_before_its_text() {
    let ran = program(ECHO).pipe(&["run", "p.txt", "--ascii", "--numbers", "-1,300"], "hi\n");
    assert_eq!(ran.stdout, "-1\n300\nhi\n");
}

#[test]
fn a_bad_input_is_placed_and_earlier_outputs_are_kept() {
    let ran = program(ECHO).pipe(&["run", "p.txt"], "1, 2\n\n# more\n3 x\n").exits(2);
    assert_eq!(ran.complains(&["standard input:4:3"]).stdout, "1\n2\n");
}

#[test]
fn a_list_of_inputs_may_span_lines() {
    let given = |text: &str| program(ECHO).pipe(&["run", "p.txt"], text);
    assert_eq!(given("[1, # one\r\n 2\n, 3,\n]\n[4]\r5").exits(3).stdout, "1\n2\n3\n4\n5\n");
    given("7\n [1,\n2").exits(2).complains(&["standard input:2:2", "never closed"]);
    given("[1,\n2,,3]").exits(2).complains(&["standard input:2:3", "a gap"]);
}

#[test]
fn standard_input_is_text_by_the_same_rule_as_a_file() {
    let sandbox = program(ECHO);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let ran = sandbox.pipe(&["run", "p.txt", "--ascii"], wide("\u{FEFF}go \u{10A}\r\nup\r\n"));
        assert_eq!(ran.stdout, "go \u{10A}\nup\n");
        assert_eq!(sandbox.pipe(&["run", "p.txt"], wide("\u{FEFF}12\r\n-3")).stdout, "12\n-3\n");
        sandbox.pipe(&["run", "p.txt"], wide("12\n")).exits(2).complains(&["input:1:", "UTF-8"]);
    }
    for text in [&b"go\ncaf\xE9\n"[..], b"go\ncaf\0", b"go\ncaf\xC3"] {
        let ran = sandbox.pipe(&["run", "p.txt", "--ascii"], text).exits(2);
        assert_eq!(ran.complains(&["standard input:2:4", "UTF-8", "--bytes"]).stdout, "go\n");
    }
}

#[test]
fn bytes_pass_unchanged_both_ways() {
    let sandbox = program(ECHO);
    for opening in [&b"\xFF\xFE\r\n"[..], b"\xEF\xBB\xBF\r\n"] {
        let data: Vec<_> = opening.iter().copied().chain(0..=255).collect();
        let mut child = spawn(&sandbox, &["--bytes"]);
        child.stdin.take().unwrap().write_all(&data).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, data);
    }
    let args = ["run", "p.txt", "--bytes", "--numbers", "-1", "--input", "\r\n", "--json"];
    assert_eq!(sandbox.run(&args).json()["outputs"], json!([-1, 13, 10]));
    sandbox.run(&["run", "p.txt", "--bytes", "--ascii"]).exits(2);
    sandbox.run(&["run", "p.txt", "--numbers", "1"]).exits(2);
}

#[test]
fn a_program_that_was_wrapped_inside_a_number_is_refused() {
    let lines = ["104,1000,104,1001,104,1002,104,1003,104,52", "34,104,2000,99"];
    let run = |between| program(lines.join(between)).run(&["run", "p.txt"]);
    run("\r\n").exits(2).complains(&["p.txt:1:42", "wrapped"]);
    assert!(run("").exits(0).stdout.ends_with("\n5234\n2000\n"));
    assert_eq!(program("104,11\n104,22\n99").run(&["run", "p.txt"]).exits(0).stdout, "11\n22\n");
}

#[test]
fn a_run_past_the_end_says_that_the_program_may_be_cut_short() {
    let ran = program("104,7,1105,1,900").run(&["run", "p.txt", "--json"]).exits(3);
    let error = &ran.complains(&["program's 5 cells", "cut short"]).json()["error"];
    assert_eq!((&error["kind"], &error["address"]), (&json!("invalid_opcode"), &json!(900)));
    program("out 7").run(&["run", "p.txt"]).exits(3).complains(&["2 cells", "`hlt`"]);
    program("104,7,0,99").run(&["run", "p.txt"]).exits(3).complains(&["invalid opcode"]);

    let droid = Sandbox::new().run(&["spring", "droid"]).exits(0).stdout;
    let start = droid.split(',').take(100).collect::<Vec<_>>().join(",");
    program(start).run(&["solve", "p.txt"]).exits(3).complains(&["100 cells", "cut short"]);
}

#[test]
fn a_flag_is_advised_only_where_it_is_the_cure() {
    let top = i64::MAX;
    let (sum, far_write) = (format!("1101,{top},1,0"), "1101,1,1,1000000000000");
    let scatter = "109,2000000000,21101,1,0,0,109,1,1105,1,2";
    for (text, flags, advice) in [
        (ECHO, "--input north", Some("--ascii")),
        (ECHO, "--input 1,x", None),
        (ECHO, "--ascii --input go", Some("line end")),
        (ECHO, "--ascii --input go\n", None),
        (ECHO, "--input 1", None),
        (&sum, "--input 1", Some("--wrapping")),
        (&format!("109,{top},21101,1,1,1"), "--input 1", None),
        (&format!("109,{top},109,1"), "--input 1", None),
        (ECHO, "--max-memory 2", Some("--max-memory")),
        (far_write, "--max-memory 4", Some("--max-memory")),
        (scatter, "--input 1", None),
    ] {
        let args: Vec<_> = ["run", "p.txt", "--json"].into_iter().chain(flags.split(' ')).collect();
        let error = program(text).run(&args).json()["error"].clone();
        let is_right = advice.map_or(error.is_object() && error["help"].is_null(), |advice| {
            error["help"].as_str().is_some_and(|help| help.contains(advice))
        });
        assert!(is_right, "{text} {flags}: {error}");
    }
}

#[test]
fn output_arrives_before_the_next_input_is_read() {
    let sandbox = program(ECHO);
    let mut child = spawn(&sandbox, &[]);
    let mut outputs = BufReader::new(child.stdout.take().unwrap()).lines();
    for value in ["5", "-6"] {
        writeln!(child.stdin.as_ref().unwrap(), "{value}").unwrap();
        assert_eq!(outputs.next().unwrap().unwrap(), value);
    }
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = program("104,1,1105,1,0");
    let mut child = spawn(&sandbox, &[]);
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let text = "\u{FEFF}# caf\u{E9}\r\n[104,\u{A0}-7,\r99,]\r\n\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
    for saved in [text.as_bytes(), &little, &big] {
        assert_eq!(program(saved).run(&["run", "p.txt"]).exits(0).stdout, "-7\n");
    }
}

#[test]
fn unreadable_files_are_refused_by_name() {
    for (content, cause) in [
        (&b" \n"[..], "p.txt: the file is empty"),
        (b"\0\x01\x02", "p.txt:1:1: this is not UTF-8 text"),
        (b"104,1,\n99 # caf\xE9", "p.txt:2:9: this is not UTF-8 text"),
        (b"<!DOCTYPE html>", "p.txt: this is a web page"),
        (b"Please log in first.", "p.txt: this is the site's request to log in"),
        (b"1,2,\n3,,4", "p.txt:2:3: a gap"),
    ] {
        program(content).run(&["run", "p.txt"]).exits(2).complains(&[cause]);
    }
    Sandbox::new().run(&["run", "absent"]).exits(2).complains(&["cannot read absent"]);
    program(vec![b' '; (64 << 20) + 1]).run(&["run", "p.txt"]).exits(2).complains(&["64 MiB"]);
}

#[test]
fn an_error_far_along_a_line_shows_only_its_surroundings() {
    let text = format!("{}\u{1B}[31m,{}", "1,".repeat(50_000), "2,".repeat(50_000));
    let ran = program(text).run(&["run", "p.txt", "--json"]).exits(2).complains(&["1,1,", ",2,2"]);
    assert_eq!(
        ran.json()["error"]["place"],
        json!({"file": "p.txt", "line": 1, "column": 100_001})
    );
    assert!(ran.stderr.len() < 400 && !ran.stderr.contains('\u{1B}'), "{}", ran.stderr);
}

#[test]
fn every_engine_gives_the_same_results() {
    // Long enough to be compiled, it counts up by a step that it keeps doubling, until it overflows.
    let sandbox = program("1001,20,1,20,1001,21,-1,21,1005,21,0,1002,2,2,2,4,20,1105,1,22,0,999,1101,999,0,21,1105,1,0")
        .with("script", "NOT A J\nWALK\n");
    let droid = sandbox.run(&["spring", "droid"]).exits(0).stdout;
    let sandbox = sandbox.with("droid", droid);
    for (command, code) in [
        ("run p.txt", 3),
        ("run p.txt --max-steps 100001 --wrapping", 3),
        ("solve droid", 0),
        ("spring try droid script", 1),
    ] {
        let on = |engine| {
            let args: Vec<_> = command.split(' ').chain(["--json", "--engine", engine]).collect();
            sandbox.run(&args).exits(code).stdout
        };
        let direct = on("direct");
        assert_eq!(on("auto"), direct, "{command}");
        if day21_vm::check_native_support().is_ok() {
            assert_eq!(on("native"), direct, "{command}");
        }
    }
}

#[test]
fn bad_usage_is_json_too() {
    let ran = Sandbox::new().run(&["run", "p.txt", "--set", "-1=2", "--json"]).exits(2);
    assert_eq!(ran.json()["error"]["kind"], "usage");
}

#[test]
#[ignore = "needs DAY21_CORPUS"]
fn real_programs_give_their_published_answers() {
    for real in real_inputs("intcode").iter().filter(|real| !real.expected.is_empty()) {
        let mut args = vec!["run", &real.path];
        args.extend(real.arguments.iter().map(String::as_str));
        let printed = Sandbox::new().run(&args).exits(0).stdout;
        let numbers: Vec<i64> = printed.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(numbers, real.expected, "{}", real.path);
    }
}

//! `day21 debug`

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

/// Adds 1000 to cell 7 in every second step, for ever.
const COUNTER: &str = "1001,7,1000,7,1105,1,0,0";
/// Prints the running total of its inputs, which it keeps in cell 12.
const TOTALS: &str = "3,11,1,11,12,12,4,12,1105,1,0,0,0";

/// Runs the commands, which are separated by semicolons.
fn debug(program: &str, flags: &[&str], commands: &str) -> Ran {
    let commands = commands.split(';').flat_map(|command| ["-c", command]);
    let args = ["debug", "p.txt"].into_iter().chain(flags.iter().copied()).chain(commands);
    Sandbox::new().with("p.txt", program).run(&args.collect::<Vec<_>>())
}

fn results(program: &str, commands: &str) -> Vec<Value> {
    let stdout = debug(program, &["--json"], commands).stdout;
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn last(program: &str, commands: &str) -> Value {
    results(program, commands).pop().unwrap()
}

#[test]
fn moves_in_both_directions() {
    for (commands, value) in [
        ("step 9", 5000),
        ("step 9; back 4", 3000),
        ("s; s; s; rs", 1000),
        ("step 9; back 99", 0),
        ("s 9; rs; BACK; back", 3000),
        ("n; n; n", 2000),
        ("goto 7; goto 3", 2000),
        ("watch 7; continue; continue", 2000),
        ("watch 7 9000; continue", 9000),
        ("break 4; continue; continue; continue", 3000),
        ("b 4; step 9", 5000),
        ("step 9; watch var_7; reverse; reverse", 3000),
        ("step 9; break 0; reverse", 4000),
        ("step 9; reverse", 0),
        ("break 4; watch 7 5000; delete 4; continue", 5000),
        ("step 5000000; back 1; back 4000000", 500_000_000),
        ("step 300000; watch 7 2000; reverse", 2000),
    ] {
        let stdout = debug(COUNTER, &[], &format!("{commands}; print 7")).exits(0).stdout;
        assert_eq!(stdout.lines().last().unwrap(), format!("[7] = {value}"), "{commands}");
    }
}

#[test]
fn any_route_to_a_step_gives_the_same_state() {
    // Each cell from 21 on is the one before it plus 3, in three steps a cell.
    let program = "109,20,21201,0,3,1,109,1,1105,1,2";
    let mut random = fastrand::Rng::with_seed(21);
    let rounds: Vec<_> = (0..25).map(|_| random.i64(0..100_000)).collect();
    let visit = |round: &i64| format!("goto {}; print rb 2", 1 + 3 * round);
    let results = results(program, &rounds.iter().map(visit).collect::<Vec<_>>().join(";"));
    assert_eq!(results.len(), 2 * rounds.len());
    for (round, pair) in rounds.iter().zip(results.chunks(2)) {
        assert_eq!(
            pair[1],
            json!({"outputs": [], "address": 20 + round, "values": [3 * round, 0]})
        );
    }
}

#[test]
fn inputs_are_replayed_and_outputs_shown_once() {
    let ran = debug(TOTALS, &["--input", "1,2"], "continue; goto 1; input 4; continue").exits(0);
    let expected = "\
1
3
the program needs input: use `input` or `text`
step 8, at 0: in  [11]
step 1, at 2: add [11], [12], [12]   # [11] = 1, [12] = 0
2 inputs waiting
7
passed 2 outputs shown before
the program needs input: use `input` or `text`
step 12, at 0: in  [11]
";
    assert_eq!(ran.stdout, expected);
}

#[test]
fn discarded_inputs_make_way_for_others() {
    let commands = "input 1,2,3; c; set 12 100; goto 4; discard; input 10,20; c";
    let results = results(TOTALS, commands);
    assert_eq!(results[4], json!({"outputs": [], "waiting": 0}));
    assert_eq!(results[6]["outputs"], json!([11, 31]));
    assert_eq!(last(TOTALS, &format!("{commands}; goto 0; c; print 12"))["values"], json!([31]));
}

#[test]
fn undo_takes_back_one_line() {
    let results = results(TOTALS, "input 1; input 2,3; input 4; step 9; undo; c; undo; undo");
    assert_eq!((&results[4]["steps"], &results[4]["discarded"]), (&json!(4), &json!([2, 3])));
    assert_eq!(results[5]["outputs"], json!([5]));
    assert_eq!(results[7]["steps"], 0);
    let ran = debug(TOTALS, &["--ascii", "--input", "a\nb\n", "--json"], "c; undo").exits(0);
    assert!(ran.stdout.contains(r#""discarded":[98,10],"waiting":0,"steps":8"#), "{}", ran.stdout);
    debug(TOTALS, &[], "input 1; undo").exits(2).complains(&["nothing to undo"]);
}

#[test]
fn a_long_move_keeps_inputs_outputs_and_edits() {
    // Reads into cell 19, counts it down while cell 20 counts up, prints that, and starts again.
    let program = "3,19,1001,20,1,20,1001,19,-1,19,1005,19,2,4,20,1105,1,0";
    let commands =
        "input 500000,500000,500000; goto 2000000; set 20 0; c; goto 0; c; goto 1999999; p 20";
    let results = results(program, commands);
    assert_eq!(
        (&results[1]["outputs"], &results[3]["outputs"]),
        (&json!([500_000]), &json!([333_334, 833_334]))
    );
    assert_eq!(
        (&results[5]["repeated_outputs"], &results[5]["steps"]),
        (&json!(3), &json!(4_500_009))
    );
    assert_eq!(results[7]["values"], json!([666_665]));
}

#[test]
fn edits_are_replayed_until_an_earlier_one_replaces_them() {
    let value = |commands| last(COUNTER, &format!("{commands}; print 7"))["values"][0].clone();
    assert_eq!(value("step 4; set 7 5; back 1"), 2000);
    assert_eq!(value("step 4; set 7 5; goto 0; goto 6"), 1005);
    assert_eq!(value("step 65536; set 7 5; step 9; back 9"), 5);
    assert_eq!(value("step 4; set 7 5; goto 2; set 2 1; goto 6"), 1002);
    assert_eq!(last("104,1,99", "c; set pc 0; c")["outputs"], json!([1]));
    assert_eq!(last("204,0,99", "set rb 2; c")["outputs"], json!([99]));
}

#[test]
fn who_finds_the_last_writer_and_stays_put() {
    let results = results(COUNTER, "step 200000; who 7; who 2; set 7 0; who 7; registers");
    let write = json!({"address": 7, "old": 99_999_000, "new": 100_000_000, "by": 0});
    assert_eq!(
        results[1],
        json!({"outputs": [], "writer": "instruction", "step": 199_999, "write": write,
            "instruction": "add [7], 1000, [7]"})
    );
    assert_eq!(results[2], json!({"outputs": [], "writer": null}));
    assert_eq!(results[4], json!({"outputs": [], "writer": "set", "step": 200_000}));
    assert_eq!(results[5]["steps"], 200_000);
}

#[test]
fn json_shapes() {
    let commands = "input 5; break 6; watch 11 5; c; c; s; r; list pc 1; profile 1";
    let expected = r#"{"outputs":[],"waiting":1}
{"outputs":[],"breakpoints":[6],"watchpoints":[]}
{"outputs":[],"breakpoints":[6],"watchpoints":[{"address":11,"value":5,"cells":1}],"note":"for 5 cells, write `watch 11 5 cells`"}
{"outputs":[],"stop":"watchpoint","write":{"address":11,"old":0,"new":5,"by":0},"steps":1,"pc":2,"rb":0,"halted":false,"instruction":"add [11], [12], [12]"}
{"outputs":[],"stop":"breakpoint","steps":2,"pc":6,"rb":0,"halted":false,"instruction":"out [12]"}
{"outputs":[5],"stop":"arrived","steps":3,"pc":8,"rb":0,"halted":false,"instruction":"jnz 1, 0"}
{"outputs":[],"steps":3,"pc":8,"rb":0,"halted":false,"inputs":[]}
{"outputs":[],"listing":[{"address":8,"instruction":"jnz 1, 0"}]}
{"outputs":[],"steps":3,"profile":[{"address":0,"count":1,"instruction":"in  [11]"}]}
"#;
    assert_eq!(debug(TOTALS, &["--json"], commands).exits(0).stdout, expected);
}

#[test]
fn the_listing_surrounds_pc() {
    let stdout = debug(COUNTER, &[], "break 0; step; list").stdout;
    assert!(stdout.contains("*       0  add [7], 1000, [7]\n >      4  jnz 1, 0\n"), "{stdout}");
    let at_the_end = json!([{"address": i64::MAX, "instruction": "db  0"}]);
    assert_eq!(last(COUNTER, "list 9223372036854775807")["listing"], at_the_end);
}

#[test]
fn a_fault_can_be_looked_into() {
    let ran = debug("1101,20,22,4,99", &[], "continue; who 4").exits(3);
    assert!(ran.complains(&["invalid opcode"]).stdout.contains("from 99 to 42 in step 1, at 0"));
    let limited = debug(COUNTER, &["--max-steps", "5", "--json"], "continue").exits(3).json();
    assert_eq!((&limited["steps"], &limited["error"]["kind"]), (&json!(5), &json!("step_limit")));
}

#[test]
fn the_flags_of_run_apply() {
    let flags = ["--set", "2=9223372036854775807", "--wrapping", "--peek", "7"];
    assert!(debug(COUNTER, &flags, "step 9; back 6").exits(0).stdout.ends_with("\n-2\n"));
    let echo = debug("3,7,4,7,1105,1,0", &["--ascii"], "text hi; step 5").stdout;
    assert_eq!(echo, "3 inputs waiting\nhi\nstep 5, at 4: jnz 1, 0\n");
}

#[test]
fn standard_input_holds_the_commands_or_else_the_inputs() {
    let sandbox = Sandbox::new().with("p.txt", TOTALS);
    let script = "# totals\r\ninput 2 3\r\n\r\nC\r\nprint [rb + 12]\r\nquit\r\nnonsense";
    assert!(sandbox.pipe(&["debug", "p.txt"], script).exits(0).stdout.ends_with("[12] = 5\n"));
    assert!(sandbox.pipe(&["debug", "p.txt", "-c", "c"], "2\n3\n").stdout.starts_with("2\n5\n"));
    let ran = sandbox.pipe(&["debug", "p.txt"], "info\n\nfly\n").exits(2);
    ran.complains(&["standard input:3:1", "unknown command `fly`"]);
    sandbox.pipe(&["debug", "p.txt"], " ".repeat(5 << 20)).exits(2).complains(&["limit of 4 MiB"]);
    sandbox.pipe(&["debug", "-"], TOTALS).exits(2).complains(&["both the program and"]);
}

#[test]
fn a_script_may_have_comments_and_be_saved_in_any_way() {
    let script = "// caf\u{E9}\ninput 2,\u{A0}3 # two\ntext a # \u{E9}\nstep 2 // on\nr#egisters\n";
    let utf16 = format!("\u{FEFF}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [script.into(), script.replace('\n', "\r").into_bytes(), utf16] {
        let ran = Sandbox::new().with("p.txt", TOTALS).pipe(&["debug", "p.txt"], saved).exits(0);
        let expected = "steps = 2\nwaiting inputs: 3, 97, 32, 35, 32, 195, 169, 10\n";
        assert!(ran.stdout.ends_with(expected), "{}", ran.stdout);
    }
}

#[test]
fn a_change_to_the_breakpoints_shows_only_itself() {
    let expected = "breakpoint at address 0\nbreakpoint at address 4\nwatchpoint on [7]\ndeleted what was set at 0\n\
        breakpoint at address 4\nwatchpoint on [7]\n";
    assert_eq!(debug(COUNTER, &[], "b 0; b 4; w 7; d 0; info").exits(0).stdout, expected);
}

#[test]
fn a_range_is_watched_from_its_first_cell_to_its_last() {
    // Writes cells 21, 22, 23 and so on.
    let program = "109,20,21201,0,3,1,109,1,1105,1,2";
    let results = results(program, "watch 23 2 cells; c; c; step 30; reverse; delete 23");
    let written: Vec<_> = results.iter().map(|it| it["write"]["address"].as_u64()).collect();
    assert_eq!(written, [None, Some(23), Some(24), None, Some(24), None]);
    assert_eq!(results[0]["watchpoints"], json!([{"address": 23, "value": null, "cells": 2}]));
    let expected = "watchpoint on [23], for a write of the value 4\n\
        for 4 cells, write `watch 23 4 cells`\nwatchpoint on the 4 cells from [23] to [26]\n";
    assert_eq!(debug(program, &[], "watch 23 4; watch 23 4 cells").exits(0).stdout, expected);
}

#[test]
fn bad_commands_are_explained() {
    for (command, complaint) in [
        ("fly", "unknown command `fly`"),
        ("ba", "could be `back` or `backtrace`"),
        ("watch 7 0 cells", "expected a count from 1"),
        ("wa 7 2 x", "or watch ADDRESS N cells"),
        ("pr 1", "could be `print` or `profile`"),
        ("", "expected a command"),
        ("step -1", "expected a number of steps"),
        ("print", "usage: print ADDRESS [N]"),
        ("print rb-1", "found -1"),
        ("print 0 1000001", "limit of 1000000"),
        ("continue now", "unexpected `now`"),
        ("delete 3", "no breakpoint or watchpoint at 3"),
        ("print total_1", "`total_1`"),
        ("input 1,,2", "input:1:3"),
    ] {
        debug(COUNTER, &[], command).exits(2).complains(&[complaint]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_cuts_a_listing_short_and_closes_its_line() {
    use std::{
        io::Read,
        process::{Command, Stdio},
    };

    let sandbox = Sandbox::new().with("p.txt", COUNTER);
    let mut command = Command::new(env!("CARGO_BIN_EXE_day21"));
    command.arg("debug").arg(sandbox.path("p.txt")).args(["--json", "-c", "list 0 1000000"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut line) = (child.stdout.take().unwrap(), vec![0]);
    stdout.read_exact(&mut line).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    stdout.read_to_end(&mut line).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let result: Value = serde_json::from_slice(&line).unwrap();
    assert_eq!(result["error"]["kind"], "interrupted");
    assert!(result["listing"].as_array().unwrap().len() < 1_000_000);
}

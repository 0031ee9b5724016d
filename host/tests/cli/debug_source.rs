//! `day21 run` and `day21 debug` on assembly, and the debugger's view of calls.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

const HANOI: &str = include_str!("../../../docs/examples/hanoi.s");
/// The lines of `hanoi.s` with its three calls, and with its `out`.
const CALLS: [u64; 3] = [7, 22, 33];
const PRINT: u64 = 27;

/// Runs the commands, which are separated by semicolons, with an input of 3.
fn debug(program: &str, flags: &[&str], commands: &str) -> Ran {
    let commands = commands.split(';').flat_map(|command| ["-c", command]);
    let args = ["debug", "p.s", "--input", "3"].into_iter().chain(flags.iter().copied());
    Sandbox::new().with("p.s", program).run(&args.chain(commands).collect::<Vec<_>>())
}

fn last(program: &str, commands: &str) -> Value {
    let stdout = debug(program, &["--json"], commands).exits(0).stdout;
    serde_json::from_str(stdout.lines().last().unwrap()).unwrap()
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

fn assembled(source: &str) -> String {
    Sandbox::new().pipe(&["asm", "-"], source).exits(0).stdout
}

#[test]
fn source_runs_and_a_fault_names_its_line() {
    let run = |text: &str| Sandbox::new().with("p", text).run(&["run", "p", "--input", "2"]);
    assert_eq!(run(HANOI).exits(0).stdout, "12\n13\n23\n");
    assert_eq!(run("+1 = x: out 7\nhlt\n.EOF\n1\n2\n3").exits(0).stdout, "7\n");
    assert_eq!(run("out (1 + 2)\ndb (99)").exits(0).stdout, "3\n");
    run("out 1\n\n  out [-1]").exits(3).complains(&["p:3:3", "negative address"]);
    run("in [9]\nin [9]").exits(3).complains(&["p:2:1", "needs an input"]);
    debug("out 1\nout [-1]", &[], "continue").exits(3).complains(&["p.s:2:1"]);
}

#[test]
fn a_bad_file_gets_the_error_of_what_it_resembles() {
    for (text, complaint) in [
        ("start:\n  otu 1\n", "did you mean `out`?"),
        ("5\nout 1\nhlt", "expected an instruction"),
        ("104,1,\nout,\n99", "expected a whole number"),
        ("Hit Points: 9\nDamage: 2\nArmor: 1", "this is a boss, not Intcode"),
        ("cells = [99]\nprint(cells)", "this is source code"),
        ("104,1, ; one\n99", "a comment starts with `#`"),
    ] {
        Sandbox::new().with("p", text).run(&["run", "p"]).exits(2).complains(&[complaint]);
    }
}

#[test]
fn names_and_lines_are_addresses() {
    for (address, line) in [
        ("move", 12),
        ("move.print", PRINT),
        ("move+2", 13),
        ("p.s:17", 18),
        (":3", 3),
        ("dir/p.s:1", 2),
    ] {
        assert_eq!(last(HANOI, &format!("set pc {address}"))["line"], line, "{address}");
    }
    assert_eq!(last(HANOI, "break move; c; break .print; delete move; c")["line"], PRINT);
    assert_eq!(last(".SYMBOL AT end - 1\nout 42\nend:", "print AT")["values"], json!([42]));
    for (address, complaint) in [
        ("mvoe", "did you mean `move`?"),
        ("var_7", "unknown label"),
        ("discs", "a frame that pc is not in"),
        ("other.s:3", "the source is `p.s`"),
        (":99", "no cells from line 99"),
    ] {
        debug(HANOI, &[], &format!("print {address}")).exits(2).complains(&[complaint]);
    }
}

#[test]
fn a_bare_number_is_an_address_and_says_how_to_name_a_line() {
    let expected =
        "breakpoint at address 20, line 7\n20 is an address; for line 20, write `break :20`\n";
    assert_eq!(debug(HANOI, &[], "break 20").exits(0).stdout, expected);
    assert_eq!(
        debug(HANOI, &[], "break :27").exits(0).stdout,
        "breakpoint at address 72, line 27\n"
    );
    debug(HANOI, &[], "break :27; delete 27").exits(2).complains(&["`delete :27`"]);
}

#[test]
fn a_frame_name_holds_its_value_however_rb_has_moved() {
    // On entry, in the body, after the pushes for a call, after the call, and after the locals.
    for line in [12, 13, 22, 24, 36] {
        let commands = format!("break :{line}; c; print discs");
        let discs = if line == 24 {
            1
        } else if line == 36 {
            0
        } else {
            3
        };
        assert_eq!(last(HANOI, &commands)["values"], json!([discs]), "line {line}");
    }
    assert_eq!(last(HANOI, "b :13; c; c; rc; print [rb + to]")["values"], json!([3]));
}

#[test]
fn next_and_finish_keep_to_their_own_call() {
    let over = last(HANOI, "break :22; c; delete; next");
    assert_eq!((&over["line"], &over["outputs"]), (&json!(24), &json!([13, 12, 32])));
    let out = last(HANOI, "break :22; c; c; delete; finish");
    assert_eq!((&out["line"], &out["outputs"]), (&json!(24), &json!([13, 12, 32])));
    assert_eq!(last(HANOI, "break :36; c; delete; next")["line"], 24);
    assert_eq!(last(HANOI, "break :7; c; break move.print; next")["stop"], "breakpoint");
    debug(HANOI, &[], "finish").exits(2).complains(&["no call to finish"]);
}

#[test]
fn the_calls_are_right_under_recursion_and_after_going_back() {
    let [top, first, second] = CALLS;
    for (commands, lines) in [
        ("c", json!([PRINT, first, first, top])),
        ("c; c; c", json!([PRINT, second, first, top])),
        ("c; c; c; c; bt; rc; rc", json!([PRINT, first, top])),
        ("c; delete; finish; set pc pc+4; step; back", json!([25, first, top])),
        ("delete; c", json!([8])),
    ] {
        let from_source = last(HANOI, &format!("break move.print; {commands}; backtrace"));
        assert_eq!(each(&from_source["frames"], "line"), lines, "{commands}");

        let print = &last(HANOI, "print move.print")["address"];
        let bare = last(&assembled(HANOI), &format!("break {print}; {commands}; backtrace"));
        assert_eq!(each(&bare["frames"], "address"), each(&from_source["frames"], "address"));
    }
}

#[test]
fn calls_that_are_written_out_are_followed() {
    // `.return` is reached by a direct jump, and `.back` by the return.
    let source = include_str!("../../benches/programs/recursion.s");
    let frames = &last(source, "break sum.return; c; bt")["frames"];
    assert_eq!(each(frames, "function"), json!(["sum", "sum", "sum", "sum", null]));
    assert_eq!(last(source, "break sum.return; c; delete; f; f; bt")["depth"], 2);
}

#[test]
fn the_listing_shows_source_and_what_was_rewritten() {
    let stdout = debug(HANOI, &[], "break move.print; c; list :26 2").exits(0).stdout;
    let expected = "             26 | .print:\n*>     72    27 |     out 0   # rewritten: out 13\n";
    assert!(stdout.ends_with(expected), "{stdout}");
    let listing = &last("in [x + 1]\nhlt\nx: db 0, 0", "step; list")["listing"];
    assert_eq!(each(listing, "rewritten"), json!([null, null, "[4] = 3"]));
}

#[test]
fn a_breakpoint_inside_an_instruction_gets_a_warning() {
    for program in [HANOI, &assembled(HANOI)] {
        debug(program, &[], "break 6").exits(0).complains(&["inside the instruction at 4"]);
        assert_eq!(debug(program, &[], "break 4").exits(0).stderr, "");
    }
}

#[test]
fn a_constant_too_large_for_an_address_is_refused() {
    let source = ".SYMBOL HALF 0x8000000000000000 * 0x8000000000000000\n\
                  .SYMBOL MOST HALF - 1 + HALF\narb 1\nhlt";
    for commands in ["print MOST+1", "step; print [rb + MOST]"] {
        debug(source, &[], commands).exits(2).complains(&["expected an address from 0"]);
    }
}

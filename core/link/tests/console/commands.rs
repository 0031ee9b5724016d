//! What each command does.

use day21_testing::flash::Flash;
use std::time::Duration;

use crate::{
    ECHO, ENDLESS, TRIPLE, droid,
    terminal::{PROMPT, SECOND, Terminal},
};

const RUN_SCRIPT: &str = "OR A J\nAND B J\nAND C J\nNOT J J\nAND D J\nOR E T\nOR H T\nAND T J\nRUN";

fn damages(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains("hull damage")).collect()
}

#[test]
fn the_demo_streams_from_reset_until_enter_and_again_on_demand() {
    let whole = Terminal::at_reset(Flash::filled(1024, 0)).send("no line end");
    assert!(whole.contains("Done.") && whole.contains("Enter") && !whole.contains(PROMPT));

    let mut terminal = Terminal::at_reset(Flash::filled(1024, 0));
    let cut_short = terminal.send("\r");
    assert!(cut_short.ends_with(PROMPT) && !cut_short.contains("Done."), "{cut_short}");
    assert_eq!(terminal.send("demo\r\n"), format!("demo\n{whole}"));
    assert!(terminal.send("\n\n").ends_with(PROMPT));
}

#[test]
fn boss_gives_both_answers_or_none() {
    let mut terminal = Terminal::new();
    for (boss, win, loss) in [
        ("boss 30/11/3", "25 gold for Warhammer", "163 gold for "),
        ("  BOSS 100 / 1 / 50 ", "8 gold for Dagger", "none"),
        ("boss 4294967295/4294967295/4294967295", "none", "356 gold for "),
    ] {
        let said = terminal.command(boss);
        let expected = format!("  cheapest win: {win}\n  costliest loss: {loss}");
        assert!(said.starts_with(&expected), "{said}");
    }
}

#[test]
fn a_pasted_droid_is_solved_and_tried_as_the_built_in_one_is() {
    let mut terminal = Terminal::with(&droid());
    let solved = terminal.command("solve");
    let tried = terminal.send(format!("try\r{}\r\n", RUN_SCRIPT.to_lowercase()));
    let demo = terminal.send("demo\r");
    assert!(demo.contains(&solved), "{solved}");
    assert_eq!(damages(&tried), damages(&solved)[1..]);
}

#[test]
fn with_nothing_stored_the_droid_is_the_built_in_one() {
    let (mut empty, mut holding) = (Terminal::new(), Terminal::with(&droid()));
    let note = "no program is stored, so this is the built-in droid\n";
    assert_eq!(empty.command("solve"), note.to_owned() + &holding.command("solve"));
    assert_eq!(
        (empty.send("try\r"), holding.send("try\r")),
        (format!("try\n{note}"), "try\n".into())
    );
    assert_eq!(empty.send("NOT D J\rWALK\r"), holding.send("NOT D J\rWALK\r"));
}

#[test]
fn a_boss_may_be_pasted_as_it_is_saved() {
    let mut terminal = Terminal::new();
    let expected = terminal.command("boss 30/11/3") + "\n" + PROMPT;
    for text in [
        "Hit Points: 30\nDamage: 11\nArmor: 3\n\n",
        "\u{FEFF}Hit Points: 30\r\nDamage: 11\r\nArmor: 3\r\n\r\n",
        "\r# é\rarmor 3\rhp 31\x7F0\rdamage 11\r\r",
    ] {
        assert!(terminal.send("boss\r").contains("ready"));
        let said = terminal.send(text);
        assert!(said.ends_with(&expected), "{said}");
    }
    for (text, error) in [
        ("hp 30\rdamage: x\rload\r\r", "error: line 2, column 9: `Damage` must be a whole number"),
        ("hp 30\rdamage 11\r\r", "error: `Armor` is missing"),
    ] {
        terminal.send("boss\r");
        let said = terminal.send(text);
        assert!(
            said.contains(error) && said.ends_with(PROMPT) && !said.contains("ready"),
            "{said}"
        );
    }
}

#[test]
fn run_patches_cells_before_and_shows_cells_after() {
    let mut terminal = Terminal::with("1,0,0,0,99");
    let said = terminal.command("run --set 1=4 --peek 0 --set 2=9 --set 9=-100 --PEEK 4294967296");
    assert_eq!(said, "halted after 2 steps\ncell 0 is -1\ncell 4294967296 is 0");
    assert_eq!(terminal.command("run"), "halted after 2 steps");
    assert!(terminal.command("run --set 4=42 --peek 0").ends_with("\ncell 0 is 2"));
    // As many of each as a line holds.
    assert_eq!(terminal.command(&format!("run{}", " --peek 4".repeat(8))).matches("99").count(), 8);
    let patches = format!("run{} --set 0=99", " --set 1=1".repeat(6));
    assert_eq!(terminal.command(&patches), "halted after 1 step");
}

#[test]
fn a_fall_is_drawn() {
    let said = Terminal::with(&droid()).send("try\rNOT D J\rWALK\r");
    let rows =
        ["     o", "    o o", "  oo", "  #####@#.#########", "  fell into the hole at cell 5"];
    assert_eq!(said, format!("try\nNOT D J\nWALK\n{}\n{PROMPT}", rows.join("\n")));
}

#[test]
fn a_script_may_have_comments_of_any_length() {
    let mut terminal = Terminal::with(&droid());
    let script = RUN_SCRIPT.replace('\n', &format!("\t# é{}\n\n", "-".repeat(90)));
    assert_eq!(terminal.send("try\r"), "try\n");
    assert_eq!(damages(&terminal.send(format!("\u{FEFF}{script}\n"))).len(), 1);
}

#[test]
fn a_bad_script_is_named_and_its_last_line_runs_nothing() {
    let mut terminal = Terminal::with(&droid());
    for (script, error) in [
        ("NTO A J\nRUN", "line 1, column 1: expected AND, OR, NOT, WALK or RUN"),
        ("\nNOT K J\nOR A J\n\nRUN", "line 2, column 5: expected a sensor from A to I, or T or J"),
        ("NOT A B\nRUN", "line 1, column 7: expected T or J"),
        ("NOT A\nRUN", "line 1, column 6: expected T or J"),
        ("NOT A J J\nRUN", "line 1, column 9: expected the end of the line"),
        ("RUN now", "line 1, column 5: expected the end of the line"),
        (
            "NOT A J\nOR E J\nOR F J\nWALK",
            "line 2, column 4: this sensor needs RUN; WALK has only A to D",
        ),
        (
            &("OR A J\n".repeat(17) + "RUN"),
            "line 16, column 1: too many lines: the droid's limit is 15",
        ),
    ] {
        let said = terminal.send(format!("try\r\n{script}\r"));
        assert!(said.ends_with(&format!("\nerror: {error}\n{PROMPT}")), "{said}");
    }
}

#[test]
fn a_program_that_is_no_droid_is_named() {
    let mut terminal = Terminal::with(TRIPLE);
    assert!(terminal.command("solve").starts_with("  WALK failed: not a droid: expected it to"));
    assert!(terminal.send("try\rrun\r").contains("  RUN failed: not a droid"));
}

#[test]
fn run_takes_whole_lines_of_numbers() {
    let mut terminal = Terminal::with(TRIPLE);
    assert_eq!(terminal.send("run\r1111\r"), "run\n? 1111\n3333\n? ");
    assert_eq!(terminal.send("1, -2 3\r\r"), "1, -2 3\n3\n-6\n9\n? \n? ");
    let refused = "4,x\nerror: column 3: expected a whole number or a comma\n? ";
    assert_eq!(terminal.send("4,x\r5\r"), refused);
    let said = terminal.send("9223372036854775807\rload\r");
    let fault = "error: instruction at address 2, operand 3: 64-bit overflow under the word 1002";
    assert!(said.ends_with(&format!("{fault}\n{PROMPT}")), "{said}");
}

#[test]
fn run_shows_every_output_and_the_halt() {
    let outputs = [&[-64; 200][..], &[i64::MIN; 5]].concat();
    let program: Vec<_> = outputs.iter().map(|value| format!("104,{value},")).collect();
    let mut terminal = Terminal::with(&(program.concat() + "99"));
    let lines: Vec<_> = outputs.iter().map(i64::to_string).collect();
    assert_eq!(terminal.command("run"), lines.join("\n") + "\nhalted after 206 steps");
}

#[test]
fn run_ascii_passes_only_plain_text() {
    let mut terminal = Terminal::with("104,72,104,27,104,105,104,1000,99");
    assert_eq!(terminal.command("run ascii"), "H\n27\ni\n1000\nhalted after 5 steps");

    terminal.load(ECHO);
    assert_eq!(terminal.send("run ascii\r a b\r\n\r\n"), "run ascii\n a b\n a b\n\n\n");
    assert_eq!(terminal.send("né\r"), "n?\nerror: column 2: expected an ASCII character\n");
}

#[test]
fn a_droid_takes_a_script_that_is_typed_ahead() {
    let said = Terminal::with(&droid()).send(format!("run ascii\r{RUN_SCRIPT}\r"));
    assert!(said.contains("Running...") && said.contains("halted after"), "{said}");
}

#[test]
fn ctrl_c_stops_anything() {
    let chatty = "104,7,1105,1,0";
    for (program, keys) in [
        (ENDLESS, "run\r"),
        (ENDLESS, "solve\r"),
        (ENDLESS, "try\rWALK\r"),
        (ENDLESS, "try\rNOT A J\r"),
        (ENDLESS, "load\r"),
        (ENDLESS, "boss\rhp 3\r"),
        (ENDLESS, "demo\r"),
        (ENDLESS, "half a comm"),
        (ENDLESS, &format!("run\r{}", "load\r".repeat(38))),
        (chatty, "run\r"),
        (TRIPLE, "run\r"),
    ] {
        let mut terminal = Terminal::with(program);
        terminal.uart.send(Duration::ZERO, keys.as_bytes());
        terminal.uart.send(SECOND / 4, b"\x03");
        assert!(terminal.text().ends_with(PROMPT), "{keys}");
        assert!(terminal.command("boss 30/11/3").contains("163 gold"), "{keys}");
    }
}

#[test]
fn info_and_help_describe_the_board() {
    let mut terminal = Terminal::new();
    assert!(terminal.command("info").ends_with("bytes\n  no program is stored"));
    terminal.load(TRIPLE);
    let info = terminal.command("info");
    assert!(info.contains(" on test\n") && info.ends_with("has 11 cells"), "{info}");
    let help = terminal.command("help");
    for command in ["boss", "load", "solve", "try", "run", "run ascii", "info", "demo", "Ctrl-C"] {
        assert!(help.contains(&format!("  {command} ")), "{help}");
    }
}

#[test]
fn a_bad_command_is_named() {
    let mut terminal = Terminal::new();
    for (line, error) in [
        ("  frob", "column 3: unknown command"),
        ("loadx", "column 1: unknown command"),
        ("load it", "column 6: expected the end of the line"),
        ("run fast", "column 5: expected `ascii`"),
        ("run --set 1", "column 12: expected `=`"),
        ("run --set -1=2", "column 11: expected an address"),
        ("run --set 1=2,3", "column 13: expected a whole number"),
        ("run --peek", "column 11: expected an address"),
        ("boss 30/11", "column 11: expected `/`"),
        ("boss 30//3", "column 9: `Damage` must be a whole number"),
        ("boss 30/-1/3", "column 9: `Damage` must be a whole number"),
        ("boss 1/2/4294967296", "column 10: `Armor` is too big"),
        ("boss 1/2/3/4", "column 12: "),
        (&format!("load{}", " ".repeat(77)), "column 81: the line is too long"),
        ("run", "no program is stored"),
    ] {
        let said = terminal.command(line);
        assert!(said.starts_with(&format!("error: {error}")), "{line}: {said}");
    }
    assert_eq!(terminal.flash.chip().operations, 0);
}

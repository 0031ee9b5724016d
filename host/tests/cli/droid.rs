//! `day21 spring droid`, and the droid itself.

use day21_core::{
    intcode::{CompactMemory, Machine, Stop},
    spring::BUILT_IN_DROID,
};
use serde_json::json;

use crate::support::{Sandbox, real_inputs};

const WALKER: &str = "OR A J\nAND C J\nNOT J J\nAND D J\n";
const RUNNER: &str = "NOT H J\nOR C J\nAND B J\nAND A J\nNOT J J\nAND D J\n";

fn droid(args: &[&str], hulls: &str) -> Vec<i32> {
    let args = [&["spring", "droid", "--json"], args].concat();
    let ran = Sandbox::new().with("hulls.txt", hulls).run(&args).exits(0);
    serde_json::from_value(ran.json()["cells"].take()).unwrap()
}

fn with_hulls(hulls: &str) -> Vec<i32> {
    droid(&["--hulls", "hulls.txt"], hulls)
}

/// What a droid prints, and the damage if it reports one. It runs in a memory of its own length
/// with no room for a value beyond 32 bits.
fn talk(droid: &[i32], script: &str) -> (String, Option<i64>) {
    let mut cells = vec![0; droid.len()];
    let mut machine = Machine::new(CompactMemory::new(&mut cells, &mut []));
    machine.load(droid.iter().map(|&cell| cell.into())).unwrap();
    let (mut script, mut text, mut damage) = (script.bytes(), String::new(), None);
    let mut fuel = 10_000_000;
    loop {
        match machine.run(&mut fuel).unwrap() {
            Stop::NeedsInput => machine.set_input(script.next().unwrap().into()),
            Stop::Output(value) => match u8::try_from(value) {
                Ok(byte) => text.push(byte.into()),
                Err(_) => damage = Some(value),
            },
            Stop::Halted => return (text, damage),
            Stop::OutOfFuel => panic!("the droid does not stop"),
        }
    }
}

/// The last hull row that a droid draws.
fn last_row(droid: &[i32], script: &str) -> String {
    talk(droid, script).0.trim_end().lines().last().unwrap().into()
}

fn random_script(random: &mut fastrand::Rng) -> String {
    let line = |random: &mut fastrand::Rng| {
        let gate = random.choice(["AND", "OR", "NOT"]).unwrap();
        let source = random.choice("ABCDEFGHITJ".chars().collect::<Vec<_>>()).unwrap();
        format!("{gate} {source} {}\n", random.choice(['T', 'J']).unwrap())
    };
    (0..random.usize(0..=15)).map(|_| line(random)).collect::<String>() + "RUN\n"
}

#[test]
fn the_built_in_droid_is_what_the_source_assembles_to() {
    let sandbox = Sandbox::new();
    let source = sandbox.run(&["spring", "droid", "--source"]).exits(0).stdout;
    assert_eq!(
        sandbox.pipe(&["asm", "-", "--json"], source).json(),
        json!({"cells": BUILT_IN_DROID}),
        "run: echo \"[$(cargo run -q -- spring droid)]\" > core/src/spring/built_in.intcode"
    );
    assert_eq!(droid(&["--seed", "21"], ""), BUILT_IN_DROID);
    assert!(BUILT_IN_DROID.len() <= 2000);
}

#[test]
fn a_seed_gives_the_same_damage_for_ever() {
    for (seed, walk, run) in [("21", 472_748_623, 521_839_212), ("1", 516_592_207, 513_569_743)] {
        let droid = droid(&["--seed", seed], "");
        let walked = ("Input instructions:\n\nWalking...\n\n".into(), Some(walk));
        let ran = ("Input instructions:\n\nRunning...\n\n".into(), Some(run));
        let answers =
            [format!("{WALKER}WALK\n"), format!("{RUNNER}RUN\n")].map(|it| talk(&droid, &it));
        assert_eq!(answers, [walked, ran]);
        assert_eq!(talk(&droid, &format!("{WALKER}RUN\n")).1, None);
    }
}

#[test]
fn falls_are_drawn_frame_by_frame() {
    let frame = |column: usize, height: usize| {
        let mut rows = [".".repeat(17), ".".repeat(17), ".".repeat(17), "##.#.############".into()];
        rows[3 - height].replace_range(column..=column, "@");
        rows.join("\n") + "\n\n"
    };
    let film = |path: &[(usize, usize)]| {
        let frames: String = path.iter().map(|&(column, height)| frame(column, height)).collect();
        (format!("Input instructions:\n\nWalking...\n\n\nDidn't make it across:\n\n{frames}"), None)
    };
    let droid = with_hulls("##.#.");
    assert_eq!(talk(&droid, "WALK\n"), film(&[(0, 1), (1, 1), (2, 0)]));
    let jump = [(0, 1), (1, 2), (2, 3), (3, 2), (4, 1), (4, 0)];
    assert_eq!(talk(&droid, "NOT T J\nWALK\n"), film(&jump));
}

#[test]
fn it_falls_where_the_rules_say_on_hulls_of_every_width() {
    let mut random = fastrand::Rng::with_seed(21);
    for round in 0..40 {
        // Ground at first lets the droid get far, and a wide hull leaves holes behind in memory.
        let widths = [64, random.usize(1..=64), [24, 25, 48, 49][round % 4]];
        let hulls = widths.map(|width| {
            let cell = |at| if at == 0 || at + 9 < width || random.u8(..4) > 0 { '#' } else { '.' };
            (0..width).map(cell).collect::<String>()
        });
        let script =
            if round % 2 == 0 { format!("{RUNNER}RUN\n") } else { random_script(&mut random) };
        let sandbox = Sandbox::new().with("script", &script);
        let fall = hulls.iter().find_map(|hull| {
            let traced = sandbox.run(&["spring", "trace", "script", "--hull", hull, "--json"]);
            let cell = usize::try_from(traced.json()["fell_at"].as_u64()?).unwrap();
            let mut row = format!("{hull:#<17}");
            row.replace_range(cell..=cell, "@");
            Some(row)
        });
        let expected = fall.unwrap_or("Running...".into());
        assert_eq!(last_row(&with_hulls(&hulls.join("\n")), &script), expected, "{script}");
    }
}

#[test]
fn damage_stays_above_a_character_and_within_32_bits() {
    for hulls in ["#".into(), format!("{}\n", "#".repeat(64)).repeat(300)] {
        let damage = talk(&with_hulls(&hulls), "WALK\n").1.unwrap();
        assert!((256..=i32::MAX.into()).contains(&damage));
    }
}

#[test]
fn a_bad_script_gets_one_line() {
    let longest = "OR A J\n".repeat(15);
    let too_long = format!("{longest}OR A J\n");
    for (script, start) in [
        ("XOR A J\n", "Invalid line"),
        ("WALKING\n", "Invalid line"),
        ("walk\n", "Invalid line"),
        ("WALK\r\n", "Invalid line"),
        ("\n", "Invalid line"),
        ("# note\n", "Invalid line"),
        ("OR\n", "Invalid source"),
        ("OR K J\n", "Invalid source"),
        ("OR E J\nWALK\n", "Invalid source"),
        ("OR A\n", "Invalid target"),
        ("OR A B\n", "Invalid target"),
        ("OR A J J\n", "Invalid text"),
        (&too_long, "Out of memory"),
    ] {
        let (text, _) = talk(BUILT_IN_DROID, script);
        let line = text.strip_prefix("Input instructions:\n\n").unwrap();
        assert!(line.starts_with(start) && line.find('\n') == Some(line.len() - 1), "{text}");
    }
    assert!(talk(BUILT_IN_DROID, &format!("{longest}WALK\n")).0.contains("Walking"));
}

#[test]
fn a_seed_shuffles_a_file_of_hulls_too() {
    let hulls = "##.\n###.\n####.\n#####.\n######.\n";
    assert!(last_row(&with_hulls(hulls), "WALK\n").starts_with("##@"));
    let shuffled = droid(&["--hulls", "hulls.txt", "--seed", "1"], hulls);
    assert!(!last_row(&shuffled, "WALK\n").starts_with("##@"));
}

#[test]
fn limits_are_named() {
    let refusal = |hulls: String| {
        Sandbox::new().with("h.txt", hulls).run(&["spring", "droid", "--hulls", "h.txt"]).exits(2)
    };
    refusal(format!("#\n{}", "#".repeat(65))).complains(&["h.txt:2:65", "limit of 64 cells"]);
    refusal("#\n".repeat(100_001)).complains(&["h.txt:100001:1", "limit of 100000 hulls"]);
}

#[test]
#[ignore = "needs DAY21_CORPUS"]
fn falls_match_a_real_droid_byte_for_byte() {
    let real = &real_inputs("springdroid")[0].path;
    let mut random = fastrand::Rng::with_seed(21);
    for _ in 0..40 {
        let script = random_script(&mut random);
        let theirs = Sandbox::new().pipe(&["run", real, "--ascii"], script.as_str()).stdout;
        let hull = theirs.trim_end().lines().last().unwrap().replace('@', ".");
        assert_eq!(talk(&with_hulls(&hull), &script).0, theirs);
    }
}

//! `day21 spring synth`

use day21_core::spring::Hull;
use serde_json::json;

use crate::support::{Ran, Sandbox};

const THREE_HULLS: &str = "#####.###\n#####..#.###\n#####...###\n";

fn synth(hulls: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    Sandbox::new()
        .with("hulls.txt", hulls)
        .run(&[&["spring", "synth", "hulls.txt"], flags].concat())
}

/// The line for four cells of ground and then `cells` bits of `value`, unless that is unsurvivable.
fn survivable_hull(value: usize, cells: usize) -> Option<String> {
    let text = format!("####{value:0cells$b}").replace('1', "#").replace('0', ".");
    Hull::new(&text).unwrap().is_survivable().then(|| text + "\n")
}

fn every_hull(cells: usize) -> String {
    (0..1 << cells).filter_map(|value| survivable_hull(value, cells)).collect()
}

#[test]
fn json_has_the_script_and_its_standing() {
    assert_eq!(
        synth(THREE_HULLS, &["--mode", "walk", "--json"]).exits(0).stdout,
        "{\"script\":[\"OR B J\",\"AND A J\",\"NOT J J\",\"AND D J\"],\"shortest\":true,\"lower_bound\":4,\"mode\":\"walk\"}\n"
    );
}

#[test]
fn the_text_is_a_script_that_check_accepts() {
    let hulls = every_hull(9);
    let Ran { stdout: script, stderr, .. } = synth(&hulls, &["--mode", "RUN"]).exits(0);
    assert_eq!(stderr, "6 lines, proven shortest\n");
    assert!(script.lines().count() == 7 && script.ends_with("J\nRUN\n"), "{script}");
    let sandbox = Sandbox::new().with("hulls.txt", hulls);
    sandbox.pipe(&["spring", "check", "-", "--hulls", "hulls.txt"], script).exits(0);
}

#[test]
fn a_hull_without_holes_needs_no_lines() {
    assert_eq!(synth("####", &["--mode", "walk"]).exits(0).stdout, "WALK\n");
}

#[test]
fn hulls_that_look_alike_are_blamed_by_line() {
    let hulls = "#####.#\n\n  ###.#.##.\n##..#\r\n###.#..##\n###.#.##.\n";
    let ran = synth(hulls, &["--mode", "walk", "--json"]).exits(1);
    assert_eq!(
        ran.json(),
        json!({"error": {
            "kind": "no_script",
            "message": "hulls.txt: no WALK script exists: 2 hulls need different moves where the sensors read the same",
            "help": "to blame:\n###.#.##.  (line 3)\n###.#..##  (line 5)",
            "reason": "conflict",
            "hulls": ["###.#.##.", "###.#..##"],
        }})
    );
    synth(hulls, &["--mode", "run"]).exits(0);
}

#[test]
fn a_conflict_is_found_among_thousands_of_hulls() {
    let error = &synth(every_hull(14), &["--mode", "run", "--json"]).exits(1).json()["error"];
    assert_eq!(
        (&error["reason"], error["hulls"].as_array().unwrap().len()),
        (&json!("conflict"), 3)
    );
}

#[test]
fn an_unsurvivable_hull_is_named_with_its_cell() {
    let ran = synth("##.#\n###....#\n", &["--mode", "run", "--json"]).exits(1);
    assert_eq!(ran.json()["error"]["reason"], "unsurvivable");
    ran.complains(&["past cell 6", "###....#  (line 2)"]);
    let long = "#".repeat(500) + "....#";
    synth(long, &["--mode", "run"]).complains(&["past cell 503", "from cell 453: #", "#....#  "]);
}

#[test]
fn past_its_effort_it_gives_its_best_script_unproven() {
    let hulls = include_str!("../../../docs/examples/seven-lines.hulls");
    for (effort, shortest, lower_bound) in [("1", false, 6), ("100", true, 7)] {
        let result = synth(hulls, &["--mode", "run", "--effort", effort, "--json"]).exits(0).json();
        assert_eq!(result["script"].as_array().unwrap().len(), 7);
        assert_eq!(
            (&result["shortest"], &result["lower_bound"]),
            (&json!(shortest), &json!(lower_bound))
        );
    }
}

#[test]
fn giving_up_is_not_called_impossible() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_set = || {
        let values = std::iter::repeat_with(|| rng.usize(..1 << 20));
        values.filter_map(|value| survivable_hull(value, 20)).take(70).collect::<String>()
    };
    let mut runs =
        (0..50).map(|_| synth(random_set(), &["--mode", "run", "--effort", "1", "--json"]));
    let ran = runs.find(|ran| ran.json()["error"]["kind"] == "search_limit").unwrap().exits(1);
    ran.complains(&["limit of 1 million", "may exist", "raise --effort"]);
}

#[test]
fn limits_are_named() {
    let longest = "##.##".repeat(13_107);
    synth(&longest, &["--mode", "run"]).exits(0);
    synth(format!("#\n{longest}#"), &["--mode", "run"])
        .exits(2)
        .complains(&["hulls.txt:2:65536", "limit of 65535"]);
    let many: String = (0..62)
        .map(|cut| format!("{}\n", &longest[..longest.len() - cut]))
        .collect::<Vec<_>>()
        .concat();
    synth(many, &["--mode", "run"]).exits(2).complains(&["limit of 4000000"]);
}

#[test]
fn bad_input_is_placed() {
    synth("##.#\n##o#\n", &["--mode", "run"])
        .exits(2)
        .complains(&["hulls.txt:2:3", "expected `#`"]);
    synth("", &["--mode", "run"]).exits(2).complains(&["empty"]);
    synth(THREE_HULLS, &[]).exits(2).complains(&["--mode"]);
    synth(THREE_HULLS, &["--mode", "run", "--effort", "0"]).exits(2).complains(&["--effort"]);
}

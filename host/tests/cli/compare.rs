//! `day21 spring compare`

use serde_json::json;

use crate::support::{Ran, Sandbox};

const RULE: &str = "!(A & B & C) & D";

fn compare(args: &[&str]) -> Ran {
    let sandbox = Sandbox::new()
        .with("script", "OR A J\nAND B J\nAND C J\nNOT J J\nAND D J\nRUN")
        .with("formula", "jump = (~a + ~b + ~c).d\n")
        .with("broken", "NOT A K");
    sandbox.pipe(&[&["spring", "compare"], args].concat(), "NOT A J")
}

#[test]
fn any_mix_of_formulas_and_scripts_may_agree() {
    for pair in [[RULE, "script"], ["script", "formula"], ["-", "!A"], ["!A", "NOT A J, WALK"]] {
        assert_eq!(compare(&[pair[0], pair[1], "--json"]).exits(0).json()["same"], true);
    }
}

#[test]
fn a_difference_has_a_reading_and_a_hull() {
    let expected = json!({
        "same": false, "reading": "#.##", "hull": "##.#.", "warnings": [],
        "sides": [
            {"name": "standard input", "formula": "!A", "jumps": false, "crosses": true,
             "lines": [{"instruction": "NOT A J", "t": false, "j": false}]},
            {"name": "second", "formula": "!(A & B)", "jumps": true, "crosses": false, "lines": []},
        ],
    });
    assert_eq!(compare(&["-", "!A | !B", "--json"]).exits(1).json(), expected);
}

#[test]
fn rules_that_differ_may_cross_the_same_hulls() {
    // Before four holes, either move is the last.
    let pair = ["!A", "!A & (B | C | D)"];
    let found = compare(&[pair[0], pair[1], "--json"]).exits(1).json();
    assert_eq!(json!([found["reading"], found["hull"]]), json!(["....", null]));
    assert!(compare(&pair).stdout.contains("exactly the same hulls"));
}

#[test]
fn each_side_is_refused_in_its_own_terms() {
    compare(&[RULE, "broken"]).exits(2).complains(&["broken:1:7", "T or J"]);
    compare(&["A &", RULE]).exits(2).complains(&["first:1:4"]);
    compare(&[RULE, "mine.spring"])
        .exits(2)
        .complains(&["cannot read mine.spring", "nor is that a formula"]);
    compare(&["# a note", RULE]).exits(2).complains(&["nor is that a formula"]);
    compare(&["-", "-"]).exits(2).complains(&["standard input"]);
}

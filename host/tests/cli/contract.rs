//! The JSON and the exit codes that programs may rely on, as pinned in `contract.txt`.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// In the contract, this stands for any string.
const ANY_TEXT: &str = "*";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new()
        .with("boss", "Hit Points: 12\nDamage: 7\nArmor: 2\n")
        .with("shop", "slot,name,cost,damage,armor\nweapon,Stick,3,3,0\nweapon,Axe,9,14,0\n")
        .with("double", "3,9,1002,9,2,9,4,9,99")
        .with("source", "out 1\nhlt\n")
        .with("typos", "otu 1\nout x\nhalt\n")
        .with("hulls", "#####.###\n")
        .with("abyss", "#....#\n")
        .with("clash", "###.#.##.\n###.#..##\n")
        .with("wide", "#".repeat(65))
        .with("script", "NOT A J\nAND D T\n")
        .with("still", "WALK\n");
    let droid = sandbox.run(&["spring", "droid", "--hulls", "hulls"]).exits(0).stdout;
    sandbox.with("droid", droid)
}

/// Whether a result has all that was promised. Objects may have gained fields.
fn keeps(promised: &Value, result: &Value) -> bool {
    match (promised, result) {
        (Value::Object(promised), Value::Object(result)) => promised
            .iter()
            .all(|(key, promised)| result.get(key).is_some_and(|value| keeps(promised, value))),
        (Value::Array(promised), Value::Array(result)) => {
            promised.len() == result.len() && promised.iter().zip(result).all(|(a, b)| keeps(a, b))
        }
        (Value::String(text), Value::String(_)) if text == ANY_TEXT => true,
        _ => promised == result,
    }
}

fn objects(text: &str) -> Value {
    serde_json::Deserializer::from_str(text).into_iter::<Value>().map(Result::unwrap).collect()
}

/// Words, and phrases in single quotes.
fn arguments(command: &str) -> Vec<&str> {
    let pieces = command.split('\'').zip([false, true].into_iter().cycle());
    let words = |(piece, is_quoted)| {
        if is_quoted { vec![piece] } else { str::split_whitespace(piece).collect() }
    };
    pieces.flat_map(words).collect()
}

#[test]
fn every_command_keeps_its_contract() {
    let sandbox = sandbox();
    for case in include_str!("contract.txt").replace('\r', "").split("\n$ ").skip(1) {
        let (command, rest) = case.split_once("\nexit ").unwrap();
        let (code, promised) = rest.split_at(1);
        let code = code.parse().unwrap();
        let args = arguments(command);
        sandbox.run(&args).exits(code);
        let printed = sandbox.run(&[&args[..], &["--json"]].concat()).exits(code).stdout;
        let results = objects(&printed);
        assert_eq!(results.as_array().unwrap().len(), printed.lines().count(), "{command}");
        assert!(keeps(&objects(promised), &results), "`{command}` now prints\n{printed}");
    }
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = sandbox();
    for (command, input) in [
        ("asm source -o", "source"),
        ("spring droid --hulls hulls -o", "hulls"),
        ("spring trace script --hull # --svg", "script"),
        ("spring try droid still --svg", "droid"),
        ("combat boss --shop shop --svg", "boss"),
        ("combat boss --shop shop --svg", "shop"),
    ] {
        let content = || std::fs::read(sandbox.path(input)).unwrap();
        let before = content();
        let ran = sandbox.run(&arguments(&format!("{command} ./{input}")));
        ran.exits(2).complains(&["would replace the input"]);
        assert_eq!(content(), before);
    }
}

#[test]
fn an_output_replaces_a_file_or_goes_to_a_device() {
    let sandbox = sandbox().with("out", "old");
    let before = sandbox.names("");
    for output in ["out", if cfg!(windows) { "NUL" } else { "/dev/null" }] {
        sandbox.run(&["asm", "source", "-o", output]).exits(0);
    }
    assert_eq!(std::fs::read_to_string(sandbox.path("out")).unwrap(), "104,1,99\n");
    assert_eq!(sandbox.names(""), before);
}

#[test]
fn a_field_may_be_added_but_not_removed_or_retyped() {
    let promised = json!({"list": [1], "text": ANY_TEXT, "none": null});
    assert!(keeps(&promised, &json!({"list": [1], "text": "a", "none": null, "new": 1})));
    assert!(!keeps(&promised, &json!({"list": [1], "text": "a"})));
    assert!(!keeps(&promised, &json!({"list": [1], "text": 1, "none": null})));
    assert!(!keeps(&promised, &json!({"list": [1, 2], "text": "a", "none": null})));
}

//! `day21 drive`. The manual's test runs its client.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Prints the running total of its inputs, which it keeps in cell 12.
const TOTALS: &str = "3,11,1,11,12,12,4,12,1105,1,0,0,0";

fn drive(program: &str, flags: &[&str], requests: impl Into<Vec<u8>>) -> Vec<Value> {
    let args = [&["drive", "p"], flags].concat();
    let ran = Sandbox::new().with("p", program).pipe(&args, requests).exits(0);
    assert_eq!(ran.stderr, "");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each(replies: &[Value], key: &str) -> Value {
    replies.iter().map(|reply| reply[key].clone()).collect()
}

#[test]
fn machines_keep_their_own_state_and_copies_part_ways() {
    let requests = r#"
        {"machine": "a", "input": [1, 2], "peek": [12]}
        {"machine": 7, "from": "a", "input": [10]}
        {"machine": "a", "text": "\r\n", "set": {"12": 100}}
        {"from": "7", "input": [1]}
        {"machine": "7", "input": [2], "drop": true}
        {"machine": "7", "input": [2], "from": null}
        {"input": [5]}"#;
    let replies = drive(TOTALS, &[], requests);
    let first = json!({"outputs": [1, 3], "steps": 8, "peek": {"12": 3}, "stop": "needs_input"});
    assert_eq!(replies[0], first);
    assert_eq!(each(&replies[1..], "outputs"), json!([[13], [110], [14], [15], [2], [5]]));
}

#[test]
fn limits_pause_a_machine_and_faults_are_reported() {
    let requests = r#"
        {"machine": "a", "input": [1, 2, 3], "max_steps": 5}
        {"machine": "a"}
        {"set": {"0": 99}}
        {"set": {"0": 98}}
        {"input": [9223372036854775807, 1]}"#;
    let replies = drive(TOTALS, &["--max-steps", "9"], requests);
    assert_eq!(each(&replies, "steps"), json!([5, 9, 1, 0, 5]));
    assert_eq!(
        each(&replies, "stop"),
        json!(["step_limit", "step_limit", "halted", "fault", "fault"])
    );
    assert_eq!(replies[3]["error"]["kind"], "invalid_opcode");
    assert_eq!(drive(TOTALS, &["--wrapping"], requests)[4]["outputs"][1], i64::MIN);
}

#[test]
fn a_flood_of_outputs_comes_in_parts_and_its_machine_can_be_dropped() {
    let requests = "{\"machine\": \"a\"}\n{\"machine\": \"a\", \"drop\": true}";
    let replies = drive("104,1,1105,1,0", &[], requests);
    assert_eq!(replies[0]["outputs"].as_array().unwrap().len(), 1_000_000);
    assert_eq!(each(&replies, "outputs_full"), json!([true, null]));
    assert_eq!(each(&replies, "steps"), json!([1_999_999, 1_999_999]));
}

#[test]
fn there_is_room_for_only_so_many_machines() {
    let names = (0..=100_000).map(|name| format!("{{\"machine\": {name}}}\n"));
    let more = ["{\"machine\": 0, \"drop\": true}\n".into(), "{\"machine\": \"new\"}".into()];
    let replies = drive("99", &[], names.chain(more).collect::<String>());
    assert_eq!(each(&replies[99_999..], "stop"), json!(["halted", null, "halted", "halted"]));
    assert_eq!(replies[100_000]["error"]["kind"], "too_large");
}

#[test]
fn memory_runs_out_at_the_same_step_as_in_run() {
    for stride in [1, 7, 1_000_000] {
        let filler = format!("109,11,21101,1,0,0,109,{stride},1105,1,2");
        let run = Sandbox::new().pipe(&["run", "-", "--max-memory", "500", "--json"], &*filler);
        let reply = &drive(&filler, &["--max-memory", "500"], "{}")[0];
        assert_eq!(reply["error"]["kind"], "memory_limit");
        assert_eq!(reply["steps"], run.json()["steps"]);
    }
}

#[test]
fn a_bad_request_is_explained_and_changes_nothing() {
    let long_name = format!(r#"{{"machine": "{}"}}"#, "n".repeat(257));
    let cases = [
        ("not JSON", "expected a JSON object"),
        ("[1]", "expected a JSON object"),
        (r#"{"machine": "a", "inputs": [1]}"#, "unknown field `inputs`"),
        (r#"{"machine": "a", "input": [1, 2.5]}"#, "`2.5`, expected a 64-bit integer at column 33"),
        (r#"{"machine": "a", "input": [1], "peek": [-1]}"#, "found -1"),
        (r#"{"machine": "a", "from": "nobody", "drop": true}"#, "no machine `nobody`"),
        (
            r#"{"machine": "a", "set": {"12": 9, "90": 1, "91": 1, "92": 1, "93": 1, "94": 1}}"#,
            "no room",
        ),
        (&long_name, "limit of 256"),
        (&" ".repeat((64 << 20) + 9), "limit of 64 MiB"),
    ];
    let (before, after) =
        (r#"{"machine": "a", "input": [5]}"#, r#"{"machine": "a", "input": [1]}"#);
    let requests = format!("{before}\n{}\n{after}", cases.map(|case| case.0).join("\n"));
    let replies = drive(TOTALS, &["--max-memory", "16"], requests);
    assert_eq!(replies.len(), cases.len() + 2);
    for (reply, (_, complaint)) in replies[1..].iter().zip(cases) {
        assert!(reply["error"]["message"].as_str().unwrap().contains(complaint), "{reply}");
    }
    assert_eq!(replies.last().unwrap()["outputs"], json!([6]));
}

/// For each input, fills that many more cells, and prints how many it has filled.
const HOARDER: &str =
    "109,100,3,30,21101,1,1,0,109,1,1001,31,1,31,1001,30,-1,30,1005,30,4,4,31,1105,1,2";

#[test]
fn all_machines_share_one_limit_and_one_that_meets_it_can_go_on() {
    let fill = |name| format!("{{\"machine\": {name}, \"input\": [100000]}}\n");
    let drop = |name| format!("{{\"machine\": {name}, \"drop\": true, \"max_steps\": 0}}\n");
    let flags = ["--max-total-memory", "4"];
    let replies = drive(HOARDER, &flags, (0..30).map(fill).collect::<String>());
    let stopped = replies.iter().position(|reply| reply["outputs"] != json!([100_000])).unwrap();
    // Whole, only four would fit.
    assert!((8..20).contains(&stopped), "{stopped}");
    assert_eq!(replies[stopped]["error"]["kind"], "memory_limit");
    assert!(replies[stopped]["error"]["help"].as_str().unwrap().contains("--max-total-memory"));

    let mut requests: String = (0..30).map(fill).collect();
    requests.extend((1..30).filter(|&name| name != stopped).map(drop));
    requests.extend([format!("{{\"machine\": {stopped}}}\n"), fill(0)]);
    let replies = drive(HOARDER, &flags, requests);
    assert!(replies[30..].iter().all(|reply| reply["error"].is_null()));
    assert_eq!(each(&replies[58..], "outputs"), json!([[100_000], [200_000]]));
}

#[test]
fn an_idle_machine_takes_only_what_it_has_changed() {
    let program = format!("{TOTALS}{}", ",7".repeat(5_000));
    let requests = (0..5_000).map(|n| format!("{{\"machine\": {n}, \"input\": [{n}]}}\n"));
    let last = r#"{"machine": 1234, "set": {"4611686018427387904": -3, "20": 0}}
        {"from": 1234, "input": [1], "peek": [20, 21, 4611686018427387904]}"#;
    let replies =
        drive(&program, &["--max-total-memory", "4"], requests.collect::<String>() + last);
    assert!(replies.iter().all(|reply| reply["stop"] == "needs_input"));
    assert_eq!(replies[5_001]["outputs"], json!([1_235]));
    assert_eq!(replies[5_001]["peek"], json!({"20": 0, "21": 7, "4611686018427387904": -3}));
}

#[test]
fn a_reply_stays_within_the_shared_limit() {
    let peeks = format!("{{\"peek\": [0{}]}}", ",0".repeat(20_000));
    let replies = drive("104,1,1105,1,0", &["--max-total-memory", "1"], format!("{{}}\n{peeks}"));
    assert!((1_000..131_072).contains(&replies[0]["outputs"].as_array().unwrap().len()));
    assert_eq!(
        (&replies[0]["outputs_full"], &replies[1]["error"]["kind"]),
        (&json!(true), &json!("too_large"))
    );
}

#[test]
fn a_machine_with_most_of_the_room_can_still_be_set_and_resumed() {
    let requests = r#"{"machine": "a", "input": [300000]}
        {"machine": "b", "drop": true}
        {"machine": "a", "set": {"31": 5}, "input": [1]}
        {"machine": "b", "from": "a"}
        {"machine": "a", "input": [1], "peek": [300099]}"#;
    let replies = drive(HOARDER, &["--max-total-memory", "4"], requests);
    assert_eq!(each(&replies[..3], "outputs"), json!([[300_000], [], [6]]));
    assert_eq!((&replies[4]["outputs"], &replies[4]["peek"]["300099"]), (&json!([7]), &json!(2)));
}

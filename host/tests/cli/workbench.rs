//! `day21 spring compile`, `check`, `trace` and `try`.

use day21_core::spring::{BUILT_IN_DROID, Hull};
use serde_json::{Value, json};

use crate::support::{Sandbox, real_inputs};

const EAGER: &str = "OR A J\nAND B J\nAND C J\nNOT J J\nAND D J\nRUN\n";
const UNTIDY: &str = "# mine\r\nor a j\r\nand b j\r\nand c j\r\nnot j j\r\n\r\nand d j # lands\r\n\
                      or e t\r\nor h t\r\nand t j";

fn sandbox() -> Sandbox {
    let droid = json!(BUILT_IN_DROID).to_string();
    Sandbox::new().with("eager", EAGER).with("droid", droid)
}

/// The puzzle's form of hull, for each of the 512 values that leaves it survivable.
fn survivable_hulls() -> Vec<String> {
    let cells = |value| format!("11111{value:09b}111").replace('1', "#").replace('0', ".");
    (0..512).map(cells).filter(|cells| Hull::new(cells).unwrap().is_survivable()).collect()
}

#[test]
fn the_known_formulas_have_their_known_lengths_and_falls() {
    let hulls = survivable_hulls();
    assert_eq!(hulls.len(), 344);
    let walk = [63, 95, 127, 159, 191, 223, 255].map(|value| format!("11111{value:09b}111"));
    let walk = walk.join("\n").replace('1', "#").replace('0', ".");
    let sandbox = Sandbox::new().with("walk", walk).with("all", hulls.join("\n"));
    for (formula, lines, crossed, shortest_fall) in [
        ("!(A & B & C) & D", 5, [7, 150, 322], 9),
        ("!(A & B & C) & C", 4, [3, 36, 96], 4),
        ("!(A & B & C) & D & (E | H)", 8, [7, 160, 344], 13),
    ] {
        let compiled = sandbox.run(&["spring", "compile", formula, "--mode", "run"]).exits(0);
        assert_eq!(compiled.stderr, format!("{lines} lines, proven shortest\n"));
        let results = [&["--hulls", "walk"][..], &[], &["--hulls", "all"]].map(|hulls| {
            let args = [&["spring", "check", "-", "--json"], hulls].concat();
            sandbox.pipe(&args, &*compiled.stdout).json()
        });
        let of_each = |key: &str| results.iter().map(|r| r[key].clone()).collect::<Value>();
        assert_eq!(of_each("total"), json!([7, 160, 344]));
        assert_eq!(of_each("crossed"), json!(crossed), "{formula}");
        assert_eq!(results[0]["shortest_fall"].as_str().unwrap().len(), shortest_fall);
    }
}

#[test]
fn hulls_that_look_alike_need_opposite_first_moves() {
    for (range, jump_first, step_first) in
        [(9, "###.#.#.#..##", "###.#.#.#.##."), (4, "###.#..##", "###.#.##.")]
    {
        assert_eq!(jump_first[..=range], step_first[..=range]);
        let survives_from = |hull: &str, cell| Hull::new(&hull[cell..]).unwrap().is_survivable();
        let moves = |hull| [1, Hull::JUMP].map(|cell| survives_from(hull, cell));
        assert_eq!([moves(jump_first), moves(step_first)], [[false, true], [true, false]]);
    }
}

#[test]
fn compile_prints_only_what_the_droid_reads() {
    let compile = |formula| sandbox().run(&["spring", "compile", formula]).exits(0).stdout;
    assert_eq!(compile("not a"), "NOT A J\nWALK\n");
    assert_eq!(compile("E"), "OR E J\nRUN\n");
    assert_eq!(compile("E & !E"), "WALK\n");
    assert_eq!(compile("true"), "NOT J J\nWALK\n");
    assert_eq!(
        sandbox().pipe(&["spring", "compile", "-", "--json"], "¬A ∧ D\r\n").exits(0).stdout,
        "{\"script\":[\"NOT A J\",\"AND D J\"],\"shortest\":true,\"lower_bound\":2,\"mode\":\"walk\"}\n"
    );
}

#[test]
fn compile_tells_a_proof_from_giving_up() {
    let error = |formula| {
        let error =
            &sandbox().run(&["spring", "compile", formula, "--json"]).exits(1).json()["error"];
        (error["kind"].clone(), error["lower_bound"].as_u64().unwrap())
    };
    assert_eq!(error("A&B | (A|B)&(C|D|E|F) | C&D | (C|D)&(E|F) | E&F").0, "search_limit");
    assert_eq!(
        error("D & (A xor B xor C) | !D & (C & (A xor B) | A & B & !C)"),
        ("too_long".into(), 16)
    );
}

#[test]
fn compile_marks_a_script_that_it_has_not_proven() {
    let formula = "(D | G) & C & (!H | !F) & I & G & !B & (D xor !A | E)";
    let result = sandbox().run(&["spring", "compile", formula, "--json"]).exits(0).json();
    assert_eq!(result["shortest"], false);
    assert!(
        result["lower_bound"].as_u64().unwrap() < result["script"].as_array().unwrap().len() as u64
    );
}

#[test]
fn compile_refuses_what_it_cannot_read() {
    let refusal = |args: &[&str]| sandbox().run(&[&["spring", "compile"], args].concat()).exits(2);
    refusal(&["A & (B | K)"]).complains(&["formula:1:10", "`K`"]);
    refusal(&["A ^ B"]).complains(&["ambiguous", "`&`", "`xor`"]);
    refusal(&["ABC"]).complains(&["A & B & C"]);
    refusal(&["A | H", "--mode", "walk"]).complains(&["sensor H needs RUN"]);
    refusal(&[&"(".repeat(5000)]).complains(&["limit of 500"]);
}

#[test]
fn check_has_a_fixed_json_shape() {
    let sandbox = Sandbox::new()
        .with("script", "not a t\nor t j\nor t j\n")
        .with("hulls", "#.\n##...#.\n#....");
    let ran = sandbox.run(&["spring", "check", "script", "--hulls", "hulls", "--json"]).exits(1);
    let expected = json!({
        "mode": "walk", "formula": "!A", "crossed": 2, "total": 3, "falls": ["#...."],
        "shortest_fall": "##.##.",
        "warnings": [{
            "line": 3, "message": "`OR T J` never changes J", "help": "delete this line",
            "place": {"file": "script", "line": 3, "column": 1},
        }],
    });
    assert_eq!(ran.json(), expected);
}

#[test]
fn check_warns_and_still_passes() {
    let script = EAGER.replace("RUN", "NOT A T");
    let ran = sandbox().pipe(&["spring", "check", "-"], script).exits(0);
    assert!(ran.complains(&["warning", "standard input:6:1"]).stdout.contains("Crosses 7 of 7"));
}

#[test]
fn check_keeps_the_mode_that_an_idle_line_implies() {
    let advice = |script| sandbox().pipe(&["spring", "check", "-"], script).stderr;
    assert!(advice("OR A J\nOR E J\nAND A J").contains("end the script with RUN"));
    assert!(!advice("OR A J\nOR E J\nAND A J\nRUN").contains("end the script"));
}

#[test]
fn a_file_with_no_script_in_it_is_noticed() {
    for command in [&["check"][..], &["try", "droid"], &["trace", "--hull", "##.#"]] {
        let run = |text| sandbox().pipe(&[&["spring"], command, &["-"]].concat(), text);
        run("#####.###\n##..#\n").exits(2).complains(&["a list of hulls"]);
        run("").exits(1).complains(&["no script here"]);
        assert_eq!(run("WALK").exits(1).stderr, "");
    }
}

#[test]
fn try_says_when_there_is_no_fall_to_draw() {
    let attempt = |flags: &[&str]| {
        sandbox().pipe(&[&["spring", "try", "droid", "-", "--svg", "-"], flags].concat(), UNTIDY)
    };
    assert_eq!(attempt(&[]).exits(0).complains(&["no picture is written"]).stdout, "");
    attempt(&["--json"]).exits(2).complains(&["not both"]);
}

#[test]
fn check_lists_ten_falls_unless_asked_for_all() {
    let falls = |args: &[&str]| {
        let ran = sandbox().pipe(&[&["spring", "check", "-"], args].concat(), "RUN").exits(1);
        ran.stdout.matches("falls at cell").count()
    };
    assert_eq!((falls(&[]), falls(&["--all"])), (10, 160));
}

#[test]
fn check_shows_each_error_with_its_fix() {
    let ran = sandbox().pipe(&["spring", "check", "-"], "NTO A J\nNOT E J\nWALK").exits(2);
    ran.complains(&[":1:1", "did you mean `NOT`?", ":2:5", "RUN in place of WALK"]);
    sandbox().run(&["spring", "check", "-", "--hulls", "-"]).exits(2).complains(&["not both"]);
}

#[test]
fn trace_draws_the_path_and_marks_the_last_chance() {
    let ran = sandbox().run(&["spring", "trace", "eager", "--hull", "###.#.##.", "--animate"]);
    let expected = "RUN on ###.#.##.

    o
  o   o
!       o
# # # . # @ # # .
0         5

cell  ABCDEFGHI  T J  move
   0  ##.#.##.#  0 1  jump to 4  ! last chance
   4  .##.#####  0 0  step to 5

The droid falls into the hole at cell 5.
Its last chance was on cell 0, where it had to step.

There it saw ##.#.##.# and the script ran so:
line  instruction  T J
   1  OR A J       0 1
   2  AND B J      0 1
   3  AND C J      0 0
   4  NOT J J      0 1
   5  AND D J      0 1
";
    assert_eq!(ran.exits(1).stdout, expected);
}

#[test]
fn trace_has_a_fixed_json_shape() {
    let trace = |hull| sandbox().run(&["spring", "trace", "eager", "--hull", hull, "--json"]);
    for (hull, exit, fell_at, jumps, last_chance) in [
        ("###.#.##.", 1, Some(5), &[0][..], Some(0)),
        ("#.", 0, None, &[0], None),
        ("#....", 1, Some(1), &[], None),
    ] {
        let expected = json!({
            "mode": "run", "hull": hull, "fell_at": fell_at, "jumps": jumps,
            "last_chance": last_chance, "last_chance_lines": null, "warnings": [],
        });
        let mut found = trace(hull).exits(exit).json();
        let lines = found["last_chance_lines"].take();
        assert_eq!(found, expected);
        let third = last_chance.map(|_| json!({"instruction": "AND C J", "t": false, "j": false}));
        assert_eq!(lines.get(2), third.as_ref());
    }
    assert_eq!(trace("##@#").json(), trace("##.#").json());
    trace("##.#\n#.").exits(2).complains(&["expected one hull"]);
    assert_eq!(trace("##x").exits(2).json()["error"]["place"]["column"], 3);
}

#[test]
fn trace_wraps_a_long_hull() {
    let ran =
        sandbox().run(&["spring", "trace", "eager", "--hull", &"#####.".repeat(200)]).exits(0);
    assert!(ran.stdout.lines().skip(1).all(|line| line.len() < 80));
}

#[test]
fn trace_writes_a_well_formed_picture() {
    let sandbox = sandbox();
    sandbox
        .run(&["spring", "trace", "eager", "--hull", "#####.#.##..#####", "--svg", "out.svg"])
        .exits(1);
    let svg = std::fs::read_to_string(sandbox.path("out.svg")).unwrap();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        picture
            .descendants()
            .any(|node| node.text().map(str::trim) == Some("jump to 6 (last chance)"))
    );
}

#[test]
fn a_picture_past_its_limit_is_not_written() {
    let sandbox = sandbox();
    let draw = |cells| {
        sandbox.run(&["spring", "trace", "eager", "--hull", &"#".repeat(cells), "--svg", "out.svg"])
    };
    draw(1001).exits(2).complains(&["limit of 1000"]);
    assert!(!sandbox.path("out.svg").exists());
    draw(1000).exits(0);
}

#[test]
fn try_tidies_a_script_and_gets_the_damage_that_solve_does() {
    let damage = &sandbox().run(&["solve", "droid", "--json"]).exits(0).json()["run"]["damage"];
    let ran = sandbox().pipe(&["spring", "try", "droid", "-", "--json"], UNTIDY).exits(0);
    assert_eq!(ran.json(), json!({"mode": "run", "damage": damage, "warnings": []}));
}

#[test]
fn try_explains_a_fall_as_trace_does() {
    let hull = "#####.#.##.######";
    let sandbox = sandbox();
    let droid = sandbox.pipe(&["spring", "droid", "--hulls", "-"], hull).exits(0).stdout;
    let traced = sandbox.run(&["spring", "trace", "eager", "--hull", hull]).exits(1);
    assert_eq!(
        sandbox.pipe(&["spring", "try", "-", "eager"], &*droid).exits(1).stdout,
        traced.stdout
    );
    assert_eq!(
        sandbox.pipe(&["spring", "try", "-", "eager", "--json"], droid).exits(1).json(),
        sandbox.run(&["spring", "trace", "eager", "--hull", hull, "--json"]).json()
    );
}

#[test]
fn try_gives_the_advice_that_check_does() {
    let sandbox = sandbox().with("mine", "AND A T\nAND B T\nAND C T\nNOT T J\nAND D J");
    let advice = sandbox.run(&["spring", "check", "mine"]).exits(1).complains(&["`OR A T`"]).stderr;
    assert_eq!(advice.matches("warning").count(), 1);
    assert_eq!(sandbox.run(&["spring", "try", "droid", "mine"]).exits(1).stderr, advice);
}

#[test]
fn mode_overrides_a_scripts_last_line() {
    let run = |args: &[&str]| sandbox().pipe(&[&["spring"], args, &["--json"]].concat(), UNTIDY);
    assert_eq!(run(&["check", "eager", "--mode", "walk"]).exits(0).json()["total"], 7);
    assert_eq!(run(&["trace", "eager", "--hull", "#", "--mode", "WALK"]).json()["mode"], "walk");
    run(&["check", "-", "--mode", "walk"])
        .exits(2)
        .complains(&["sensor E needs RUN", "--mode run"]);
}

#[test]
fn a_formula_serves_as_its_shortest_script_wherever_it_is_given() {
    let formula = "!(A & B & C) & D";
    let sandbox = sandbox().with("rule", format!("\u{FEFF}# mine\r\njump = {formula}\r\n"));
    for mode in ["walk", "run"] {
        let script = sandbox.run(&["spring", "compile", formula, "--mode", mode]).stdout;
        for command in [&["check"][..], &["try", "droid"], &["trace", "--hull", "###.#.##."]] {
            let run = |rule, stdin: &str| {
                let args = [&["spring"], command, &[rule, "--mode", mode, "--json"]].concat();
                sandbox.pipe(&args, stdin).json()
            };
            let expected = run("-", &script);
            assert_eq!(expected["mode"], mode);
            for found in [run(formula, ""), run("rule", ""), run("-", formula)] {
                assert_eq!(found, expected);
            }
        }
    }
}

#[test]
fn a_formula_that_does_not_fit_is_checked_and_traced_but_not_tried() {
    let formula = "D & (A xor B xor C) | !D & (C & (A xor B) | A & B & !C)";
    let run = |args: &[&str]| {
        sandbox().run(&[&["spring"], args, &[formula]].concat()).complains(&["does not fit"])
    };
    assert!(run(&["check"]).exits(1).stdout.contains("of 7 hulls"));
    let traced = run(&["trace", "--hull", "##..#"]).exits(0).stdout;
    assert!(traced.contains("   0  #..#  - 1  jump to 4"), "{traced}");
    assert_eq!(run(&["try", "droid", "--json"]).exits(1).json()["error"]["kind"], "too_long");
}

#[test]
fn what_is_neither_gets_the_one_error_of_what_it_resembles() {
    for (text, complaint) in [
        ("!(A ^ B) ^ D", "`^` is ambiguous"),
        ("not a or k", "`k` is not a sensor"),
        ("!A & J", "T and J are registers"),
        ("NOT A B", "expected T or J"),
        ("I tried this:\n```\nNOT A J\nAND D X\n```", "found `X`"),
        ("Parts one and two\nNOT A J\nWALK", "found `Parts`"),
        ("NOT A J AND D J", "the end of the line"),
        ("109,2050,21101,966,1,13", "this is Intcode"),
        ("Dear diary,\nit fell again", "found `Dear`"),
    ] {
        let ran = sandbox().pipe(&["spring", "check", "-", "--json"], text).exits(2);
        assert_eq!(ran.complains(&[complaint]).json()["error"]["others"], Value::Null, "{text}");
    }
    let refusal = |args: &[&str]| sandbox().run(&[&["spring", "check"], args].concat()).exits(2);
    for path in ["my script.txt", "my script", "day 21/mine", "c++.txt"] {
        assert_eq!(refusal(&[path, "--json"]).json()["error"]["kind"], "io", "{path}");
    }
    for formula in ["A+K", "~A*K", "¬K", "a or k"] {
        refusal(&[formula]).complains(&["is not a sensor"]);
    }
    refusal(&["E", "--mode", "walk"]).complains(&["sensor E needs RUN", "--mode run"]);
}

#[test]
fn a_script_without_its_registers_is_no_formula() {
    let check = |text| sandbox().pipe(&["spring", "check", "-", "--json"], text);
    for text in ["NOT A\nOR B\nAND D\n", "# mine\nnot a // a hole\n\nor c # soon\nand d"] {
        check(text).exits(2).complains(&["expected T or J, but the line ends"]);
    }
    for text in ["not a or b and d", "not a\nor (b and d)", "not a +\nb and d"] {
        assert_eq!(check(text).json()["formula"], "!A | (B & D)");
    }
}

#[test]
fn try_refuses_what_is_not_a_droid() {
    let attempt = |program| sandbox().pipe(&["spring", "try", "-", "eager", "--json"], program);
    assert_eq!(attempt("104,1,99").exits(2).json()["error"]["kind"], "not_a_droid");
    assert_eq!(attempt("42").exits(3).json()["error"]["kind"], "invalid_opcode");
    sandbox().run(&["spring", "try", "eager", "droid"]).exits(2).complains(&["try DROID SCRIPT"]);
    sandbox().run(&["spring", "try", "-", "-"]).exits(2).complains(&["not both"]);
}

#[test]
#[ignore = "needs DAY21_CORPUS"]
fn try_gets_the_damage_of_real_droids() {
    for droid in real_inputs("springdroid") {
        let scripts = [EAGER.replace("RUN", "WALK"), UNTIDY.into()];
        let damage = scripts.map(|script| {
            let ran = sandbox().pipe(&["spring", "try", &droid.path, "-", "--json"], script);
            ran.exits(0).json()["damage"].as_i64().unwrap()
        });
        assert_eq!(damage[..], droid.expected);
    }
}

#[test]
fn the_manuals_picture_is_up_to_date() {
    let args = ["spring", "trace", "eager", "--hull", "#####.#.##..#####", "--svg", "-"];
    let drawn = sandbox().run(&args).exits(1).stdout;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/trace.svg");
    assert!(drawn.lines().eq(std::fs::read_to_string(path).unwrap().lines()));
}

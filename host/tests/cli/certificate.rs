//! `day21 spring cnf` and `--certificate`.

use std::{fs, path::Path, process::Command};

use day21_core::spring::Hull;

use crate::support::Sandbox;

fn is_satisfiable(cnf: &Path) -> bool {
    let ended = Command::new("cadical").arg("-q").arg(cnf).output().expect("CaDiCaL");
    assert!(matches!(ended.status.code(), Some(10 | 20)), "{ended:?}");
    ended.status.code() == Some(10)
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
#[ignore = "needs CaDiCaL"]
fn cadical_agrees_on_both_sides_of_the_shortest() {
    let (mut random, mut lengths) = (fastrand::Rng::with_seed(21), Vec::new());
    for (count, mode) in (0..=12).flat_map(|count| [(count, "walk"), (count, "run")]) {
        let cells =
            || format!("11111{:09b}111", random.u16(..512)).replace('1', "#").replace('0', ".");
        let hulls =
            std::iter::repeat_with(cells).filter(|it| Hull::new(it).unwrap().is_survivable());
        let hulls: Vec<_> = hulls.take(count).chain(["#".into()]).collect();
        let sandbox = Sandbox::new().with("hulls", hulls.join("\n"));
        let found = sandbox.run(&["spring", "synth", "hulls", "--mode", mode, "--json"]).json();
        let fits = |lines: usize| {
            let args = ["spring", "cnf", "hulls", "--mode", mode, "--lines", &lines.to_string()];
            fs::write(sandbox.path("claim"), sandbox.run(&args).exits(0).stdout).unwrap();
            is_satisfiable(&sandbox.path("claim"))
        };
        let least = found["script"].as_array().map(Vec::len);
        match least {
            Some(least) => {
                assert!(fits(least) && fits(least + 1), "{hulls:?}");
                assert!(least == 0 || !fits(least - 1), "{hulls:?}");
            }
            None => assert!(!fits(6), "{hulls:?}"),
        }
        lengths.push(least);
    }
    lengths.sort_unstable();
    lengths.dedup();
    assert!(lengths.len() >= 6, "the sets are too much alike: {lengths:?}");
}

#[test]
#[ignore = "needs CaDiCaL"]
fn cadical_refutes_the_built_in_droids_certificates() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--certificate", "proof"]).exits(0);
    assert!(!is_satisfiable(&sandbox.path("proof/walk.cnf")));
    assert!(!is_satisfiable(&sandbox.path("proof/run.cnf")));
}

#[test]
fn a_certificate_is_the_claim_of_one_line_fewer_for_the_hulls_beside_it() {
    let sandbox = Sandbox::new().with("hulls", "#####.###\n#####..#.###\n#####...###\n");
    sandbox.run(&["solve", "--certificate", "new/proof"]).exits(0);
    sandbox.run(&["spring", "synth", "hulls", "--mode", "walk", "--certificate", "."]).exits(0);
    for (folder, mode, lines) in
        [("new/proof", "walk", "3"), ("new/proof", "run", "5"), (".", "walk", "3")]
    {
        let hulls = format!("{folder}/{mode}.hulls");
        let claim = sandbox.run(&["spring", "cnf", &hulls, "--mode", mode, "--lines", lines]);
        let cnf = read(&sandbox, &format!("{folder}/{mode}.cnf"));
        assert!(cnf.starts_with("c Satisfiable") && claim.exits(0).stdout.ends_with(&cnf));
    }
    assert_eq!(read(&sandbox, "walk.hulls"), read(&sandbox, "hulls"));
    assert!(!sandbox.path("run.cnf").exists());
}

#[test]
fn what_has_no_proof_gets_no_certificate() {
    let seven = include_str!("../../../docs/examples/seven-lines.hulls");
    for (hulls, why) in [(seven, "not proven shortest"), ("###", "no lines")] {
        let sandbox = Sandbox::new().with("hulls", hulls);
        sandbox.run(&["solve", "--certificate", "."]).exits(0);
        let args =
            ["spring", "synth", "hulls", "--mode", "run", "--effort", "1", "--certificate", "."];
        sandbox.run(&args).exits(0).complains(&["no certificate", why]);
        assert_eq!(sandbox.names(""), ["hulls", "walk.cnf", "walk.hulls"]);
    }
}

#[test]
fn only_our_own_unchanged_files_are_replaced() {
    let ours = Sandbox::new();
    ours.run(&["solve", "--certificate", "."]).exits(0);
    ours.run(&["solve", "--certificate", "."]).exits(0);
    let refuses = |sandbox: Sandbox, name: &str| {
        let files = || sandbox.names("").into_iter().map(|it| (read(&sandbox, &it), it));
        let before: Vec<_> = files().collect();
        sandbox.run(&["solve", "--certificate", "."]).exits(2).complains(&[name, "not replaced"]);
        assert!(files().eq(before), "{name}");
    };
    let copy = || ours.names("").iter().fold(Sandbox::new(), |to, it| to.with(it, read(&ours, it)));
    for name in ["walk.cnf", "walk.hulls", "run.cnf", "run.hulls"] {
        refuses(Sandbox::new().with(name, "#####.###\n"), name);
        refuses(copy().with(name, read(&ours, name) + "#####.###\n"), name);
    }
    let hulls = read(&ours, "run.hulls");
    for edited in [hulls.replacen('.', "#", 1), hulls.clone() + "\n", format!("// mine\n{hulls}")] {
        refuses(copy().with("run.hulls", edited), "run.hulls");
    }
    refuses(Sandbox::new().with("run.hulls", hulls), "run.hulls");
    let claim = ours.run(&["spring", "cnf", "run.hulls", "--mode", "run", "--lines", "5"]);
    refuses(copy().with("run.cnf", claim.exits(0).stdout), "run.cnf");
}

#[test]
fn a_part_that_fails_keeps_no_proof_of_an_earlier_droid() {
    let sandbox = Sandbox::new().with("easy", "#####.###\n").with("abyss", "#####....###\n");
    let args = ["spring", "droid", "--walk-hulls", "easy", "--run-hulls", "abyss", "-o", "droid"];
    sandbox.run(&args).exits(0);
    sandbox.run(&["solve", "--certificate", "proof"]).exits(0);
    sandbox.run(&["solve", "droid", "--certificate", "proof"]).exits(1);
    assert_eq!(sandbox.names("proof"), ["walk.cnf", "walk.hulls"]);
    assert_eq!(read(&sandbox, "proof/walk.hulls").lines().count(), 1);
}

#[test]
fn a_certificate_replaces_no_input_and_no_other_droids() {
    let sandbox = Sandbox::new().with("run.hulls", "##.# mine");
    let ran = sandbox.run(&["spring", "synth", "run.hulls", "--mode", "run", "--certificate", "."]);
    assert!(ran.exits(2).complains(&["replace the input"]).stdout.ends_with("RUN\n"));
    assert_eq!(read(&sandbox, "run.hulls"), "##.# mine");

    sandbox.run(&["spring", "droid", "-o", "droid"]).exits(0);
    sandbox
        .run(&["solve", "droid", "droid", "--certificate", "proof"])
        .exits(2)
        .complains(&["only one droid"]);
}

#[test]
fn limits_are_named() {
    let cnf = |hulls: String, lines| {
        Sandbox::new()
            .pipe(&["spring", "cnf", "-", "--mode", "run", "--lines", lines], hulls)
            .exits(2)
    };
    cnf("#.".into(), "16").complains(&["0..=15"]);
    cnf("#".repeat(1_000_001), "1").complains(&["limit of 1000000"]);
}

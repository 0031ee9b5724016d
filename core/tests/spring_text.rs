//! Text in and text out: `solve`, scripts as they are written, and what results display as.

use day21_core::{
    intcode::ParseErrorKind,
    spring::{
        self, BUILT_IN_DROID_TEXT, DroidError, Expected, Mode, NoScript, Script, SearchEvent,
        ShortHull, SolveError, SolverEvent, Unsolved, Verdict,
    },
};

#[test]
fn one_call_solves_both_parts() {
    let droid = spring::solve(BUILT_IN_DROID_TEXT).unwrap();
    let parts =
        [&droid.walk, &droid.run].map(|it| (it.damage, it.script.lines().len(), it.shortest));
    assert_eq!(parts, [(472_748_623, 4, true), (521_839_212, 6, true)]);
    let text = droid.to_string();
    assert!(text.starts_with("WALK: 472748623 hull damage, with "), "{text}");
    assert!(text.ends_with(&droid.run.script.on_one_line().to_string()), "{text}");
}

#[test]
fn what_is_no_droid_is_refused_by_its_cause() {
    let spoiled = BUILT_IN_DROID_TEXT.replace(']', ",x]");
    let Err(Unsolved::NotIntcode(error)) = spring::solve(&spoiled) else { panic!("accepted") };
    assert_eq!(error.kind(), ParseErrorKind::UnexpectedCharacter);
    assert!(spring::solve("1,2,x").unwrap_err().to_string().starts_with("at byte 4: expected"));
    let far_writes = "1101,1,1,5000,1101,1,1,6000,1101,1,1,7000,1101,1,1,8000";
    for too_large in [&"1,".repeat(3_000), far_writes] {
        assert_eq!(spring::solve(too_large), Err(Unsolved::TooLarge));
    }
    assert!(Unsolved::TooLarge.to_string().contains("`Solver`"));
    let error = SolveError::Droid(DroidError::NotADroid(Expected::Prompt));
    assert_eq!(spring::solve("99"), Err(Unsolved::Part { mode: Mode::Walk, error }));
}

#[test]
fn only_a_working_droid_goes_on_to_run() {
    for (error, is_open) in [
        (SolveError::NoScript(NoScript::Conflict), true),
        (SolveError::ScratchFull, true),
        (SolveError::Droid(DroidError::NotADroid(Expected::Prompt)), false),
    ] {
        assert_eq!([Mode::Walk, Mode::Run].map(|it| error.leaves_run_open(it)), [is_open, false]);
    }
}

#[test]
fn a_script_is_read_however_it_was_saved() {
    for text in [
        "NOT A T\nOR T J\nAND I J",
        "\u{FEFF}NOT A T\r\nOR T J\r\nAND I J\r\nRUN\r\n",
        "# née first\rnot a t # a hole\r\r\tOr  t\tJ\rand i j#\rrun\r# done",
    ] {
        assert_eq!(text.parse::<Script>().unwrap().to_string(), "NOT A T\nOR T J\nAND I J");
    }
    assert_eq!("".parse(), Ok(Script::new()));
    assert_eq!("NOT A J\n".repeat(15).parse::<Script>().unwrap().lines().len(), 15);
}

#[test]
fn a_wrong_script_is_refused_with_the_place() {
    for (text, line, column, cause) in [
        ("NTO A J", 1, 1, "expected AND"),
        ("\r\n\r\n  NOT K J", 3, 7, "expected a sensor"),
        ("NOT A", 1, 6, "expected T or J"),
        ("NOT A B", 1, 7, "expected T or J"),
        ("NOT A J J", 1, 9, "the end of the line"),
        ("WALK on", 1, 6, "the end of the line"),
        ("NOT A J\nOR  E J\nOR F J\nWALK", 2, 5, "needs RUN"),
        ("NOT A J\nWALK\nAND D J", 3, 1, "nothing after"),
        (&"NOT A J\n".repeat(16), 16, 1, "limit is 15"),
    ] {
        let error = text.parse::<Script>().unwrap_err();
        assert_eq!((error.line, error.column), (line, column), "{text}");
        assert!(error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_event_displays_as_one_line() {
    let script: Script = "NOT A J\nAND D J".parse().unwrap();
    let (hull, cell) = (ShortHull::new(0b1011, 4).unwrap(), 2);
    assert_eq!(Verdict::Fell { hull, cell }.to_string(), "fell on ##@#");
    let fell = SolverEvent::Fell { mode: Mode::Run, script: Script::new(), hull, cell };
    assert_eq!(fell.to_string(), "RUN: fell on ##@#, with (no lines)");
    let found = SearchEvent::Found { script, shortest: true };
    assert_eq!(found.to_string(), "proven shortest: NOT A J, AND D J");
}

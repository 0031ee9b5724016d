//! The dialogue with a droid, and the solver that learns from it.

use day21_core::{
    intcode::{CompactMemory, FaultKind, Machine},
    spring::{
        Attempt, BUILT_IN_DROID, DroidError, Expected, Hull, Mode, NoScript, Script, SearchOptions,
        ShortHull, SolveError, Solver, SolverEvent, Verdict,
    },
};

const PROMPT: &str = "Input instructions:\n";
const FALLING: &str = "\nWalking...\n\n\nDidn't make it across:\n\n";

fn built_in() -> Vec<i64> {
    BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect()
}

fn printing(text: &str) -> Vec<i64> {
    text.bytes().flat_map(|byte| [104, byte.into()]).collect()
}

/// A program that prompts, reads `WALK` alone, prints `text`, runs `ending` and halts.
fn actor(text: &str, ending: &[i64]) -> Vec<i64> {
    [&printing(PROMPT), &[3, 0].repeat(5), &printing(text), ending, &[99]].concat()
}

fn frame(hull: &str) -> String {
    format!("{}{hull}\n\n", format!("{}\n", ".".repeat(hull.len())).repeat(3))
}

fn attempt(program: &[i64], script: Script, mode: Mode) -> Result<Verdict, DroidError> {
    let (mut cells, mut side) = (vec![0; 4096], [0; 32]);
    let mut droid = Machine::new(CompactMemory::new(&mut cells, &mut side));
    droid.load(program.iter().copied()).unwrap();
    let mut attempt = Attempt::new(script, mode, 2_000_000);
    loop {
        if let Some(result) = attempt.advance(&mut droid, &mut 7).transpose() {
            assert_eq!(attempt.advance(&mut droid, &mut 7).transpose(), Some(result));
            return result;
        }
    }
}

fn walk(program: &[i64]) -> Result<Verdict, DroidError> {
    attempt(program, Script::new(), Mode::Walk)
}

/// Every event but pauses, and at an error the hulls to blame.
fn solve(
    program: &[i64],
    options: SearchOptions,
    scratch_words: usize,
    mut budget: impl FnMut() -> u64,
) -> Result<Vec<SolverEvent>, (SolveError, Vec<ShortHull>)> {
    let (mut cells, mut side, mut scratch) = (vec![0; 4096], [0; 32], vec![0; scratch_words]);
    let mut droid = Machine::new(CompactMemory::new(&mut cells, &mut side));
    let (mut solver, mut events) = (Solver::new(options, 2_000_000), Vec::new());
    loop {
        let (budget, steps) = (budget(), droid.registers().steps);
        let event = solver.advance(&mut droid, &mut scratch, &mut { budget });
        assert!(droid.registers().steps - steps <= budget);
        match event {
            Ok(SolverEvent::Paused) => {}
            Ok(SolverEvent::Reload) => droid.load(program.iter().copied()).unwrap(),
            Ok(SolverEvent::Done) => return Ok(events),
            Ok(event) => events.push(event),
            Err(error) => {
                assert_eq!(solver.advance(&mut droid, &mut scratch, &mut 1), Err(error));
                return Err((error, solver.blamed(&mut scratch).collect()));
            }
        }
    }
}

fn solve_at_once(program: &[i64]) -> Result<Vec<SolverEvent>, (SolveError, Vec<ShortHull>)> {
    solve(program, SearchOptions::new(), Solver::SCRATCH_WORDS, || u64::MAX)
}

#[test]
fn every_event_replays_on_the_droid() {
    for prove in [true, false] {
        let (mut options, mut parts) = (SearchOptions::new(), Vec::new());
        options.prove = prove;
        for event in solve(&built_in(), options, Solver::SCRATCH_WORDS, || u64::MAX).unwrap() {
            match event {
                SolverEvent::Fell { mode, script, hull, cell } => {
                    let text = hull.to_string();
                    assert_eq!(Hull::new(&text).unwrap().fall(&script), Some(cell.into()));
                    assert_eq!(
                        attempt(&built_in(), script, mode),
                        Ok(Verdict::Fell { hull, cell })
                    );
                }
                SolverEvent::Solved { mode, damage, script, shortest } => {
                    parts.push((mode, script.lines().len(), shortest));
                    assert_eq!(attempt(&built_in(), script, mode), Ok(Verdict::Crossed { damage }));
                }
                other => panic!("{other:?}"),
            }
        }
        assert_eq!(parts, [(Mode::Walk, 4, prove), (Mode::Run, 6, prove)]);
    }
}

#[test]
fn any_split_of_the_budget_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let split = solve(&built_in(), SearchOptions::new(), Solver::SCRATCH_WORDS, || rng.u64(..50));
    assert_eq!(split, solve_at_once(&built_in()));
}

#[test]
fn a_small_scratch_is_an_error() {
    let result = solve(&built_in(), SearchOptions::new(), 20, || u64::MAX);
    assert_eq!(result, Err((SolveError::ScratchFull, vec![])));
}

#[test]
fn the_solver_and_its_scratch_fit_a_small_chip() {
    assert!(size_of::<Solver>() + Solver::SCRATCH_WORDS * size_of::<u32>() <= 2_560);
}

#[test]
fn a_blamed_hull_is_the_one_that_was_drawn() {
    for text in ["##....#.#########", &format!("{}....", "#".repeat(60))] {
        let (error, blamed) =
            solve_at_once(&actor(&(FALLING.to_owned() + &frame(text)), &[])).unwrap_err();
        assert_eq!(error, SolveError::NoScript(NoScript::Unsurvivable));
        assert_eq!(blamed.iter().map(ShortHull::to_string).collect::<Vec<_>>(), [text]);
    }
}

#[test]
fn any_damage_is_read_even_if_it_looks_like_text() {
    for damage in [0, 10, 65, -1, i64::MAX] {
        assert_eq!(
            walk(&actor("\nWalking...\n\n", &[104, damage])),
            Ok(Verdict::Crossed { damage })
        );
    }
}

#[test]
fn pictures_are_read_up_to_64_columns() {
    let falling_at = |cell| {
        let ground = "#".repeat(cell);
        walk(&actor(
            &[FALLING, &frame(&format!("{ground}.")), &frame(&format!("{ground}@"))].concat(),
            &[],
        ))
    };
    let hull = ShortHull::new(u64::MAX >> 1, 64).unwrap();
    assert_eq!((hull.ground(), hull.width()), (u64::MAX >> 1, 64));
    assert_eq!(falling_at(63), Ok(Verdict::Fell { hull, cell: 63 }));
    assert_eq!(falling_at(64), Err(DroidError::NotADroid(Expected::Picture)));
}

#[test]
fn each_departure_from_the_dialogue_is_named() {
    let drawing = |picture: &str| actor(&(FALLING.to_owned() + picture), &[]);
    for (program, expected) in [
        (vec![104, 7, 99], Expected::Prompt),
        (vec![3, 0, 99], Expected::Prompt),
        ([printing(PROMPT), vec![3, 0, 99]].concat(), Expected::Listening),
        (actor("\nInvalid operation\n", &[]), Expected::Departure),
        (actor("\nRunning...\n\n", &[104, 999]), Expected::Departure),
        (actor("\nWalking...\n\n", &[]), Expected::Report),
        (actor("\nWalking...\n\n", &[104, 999, 104, 999]), Expected::Report),
        (actor("\nWalking...\n\n", &[3, 0]), Expected::Report),
        (actor(&FALLING.replace("\nDidn", "-Didn"), &[]), Expected::Report),
        (actor(&FALLING.replace("Didn", "didn"), &[]), Expected::Report),
        (drawing(&frame("##.#")), Expected::Picture),
        (drawing(&frame("##?#")), Expected::Picture),
        (drawing(&frame(".#@#")), Expected::Picture),
        (drawing(&frame("#.@#")), Expected::PossibleFall),
    ] {
        assert_eq!(walk(&program), Err(DroidError::NotADroid(expected)));
    }
}

#[test]
fn a_droid_that_falls_against_the_rules_does_not_keep_the_solver_guessing() {
    let (error, _) =
        solve_at_once(&actor(&(FALLING.to_owned() + &frame("####")), &[])).unwrap_err();
    assert_eq!(error, SolveError::Droid(DroidError::NotADroid(Expected::PossibleFall)));
}

#[test]
fn faults_and_endless_programs_are_reported() {
    assert_eq!(walk(&[1105, 1, 0]), Err(DroidError::StepLimit { limit: 2_000_000, address: 0 }));
    let Err(DroidError::Fault(fault)) = walk(&[42]) else { panic!("no fault") };
    assert_eq!(fault.kind(), FaultKind::InvalidOpcode);
}

#[test]
fn part_2_can_be_solved_without_part_1() {
    let (mut cells, mut side, mut scratch) = ([0; 4096], [0; 32], [0; Solver::SCRATCH_WORDS]);
    let mut droid = Machine::new(CompactMemory::new(&mut cells, &mut side));
    let mut solver = Solver::new(SearchOptions::new(), 2_000_000);
    // An empty machine faults at once.
    while solver.advance(&mut droid, &mut scratch, &mut 100).is_ok() {}
    let mut parts = Vec::new();
    loop {
        solver.skip_walk();
        match solver.advance(&mut droid, &mut scratch, &mut 10_000).unwrap() {
            SolverEvent::Reload => droid.load(built_in()).unwrap(),
            SolverEvent::Solved { mode, script, .. } => parts.push((mode, script.lines().len())),
            SolverEvent::Done => break,
            _ => {}
        }
    }
    assert_eq!(parts, [(Mode::Run, 6)]);
}

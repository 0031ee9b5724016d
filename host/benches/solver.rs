//! The springdroid solver, whole and with its search alone.

use day21_core::spring::{
    Attempt, BUILT_IN_DROID, Hull, Mode, Search, SearchEvent, SearchOptions, Solver, SolverEvent,
};
use day21_vm::Vm;
use divan::Bencher;

fn main() {
    divan::main();
}

/// Both parts of the built-in droid, with setting up the memory and every run of the program.
#[divan::bench(args = ["with proof", "without proof"], sample_count = 20)]
fn solve(proof: &str) {
    let mut options = SearchOptions::new();
    options.prove = proof == "with proof";
    let program: Vec<_> = BUILT_IN_DROID.iter().map(|&cell| cell.into()).collect();
    let mut scratch = [0; Solver::SCRATCH_WORDS];
    let mut droid = Vm::new();
    let mut solver = Solver::new(options, Attempt::DEFAULT_STEP_LIMIT);
    loop {
        match solver.advance(droid.machine_mut(), &mut scratch, &mut { u64::MAX }).unwrap() {
            SolverEvent::Reload => droid.load(program.iter().copied()).unwrap(),
            SolverEvent::Done => return,
            _ => {}
        }
    }
}

/// Finding and proving a shortest RUN script of this many lines, for random hulls.
#[divan::bench(args = [5, 6, 7, 8], sample_count = 5)]
fn prove(bencher: Bencher, lines: usize) {
    let hulls = hulls_that_need(lines);
    bencher.bench_local(|| shortest(&hulls, u64::MAX));
}

/// The first random set whose shortest script is that long.
fn hulls_that_need(lines: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(21);
    loop {
        let cell = |at| if at < 3 || rng.u8(..5) < 3 { '#' } else { '.' };
        let cells: Vec<char> = (0..23).cycle().take(23 * 2_000).map(cell).collect();
        let texts = cells.chunks(23).map(String::from_iter);
        let survivable = texts.filter(|text| Hull::new(text).unwrap().is_survivable());
        let hulls: Vec<_> = survivable.take(lines * lines).collect();
        if shortest(&hulls, 100_000_000) == Some(lines) {
            return hulls;
        }
    }
}

/// The length of the shortest script, if that is proven within the effort limit.
fn shortest(hulls: &[String], effort_limit: u64) -> Option<usize> {
    let mut options = SearchOptions::new();
    options.effort_limit = effort_limit;
    let mut search = Search::new(Mode::Run, options);
    let mut scratch =
        vec![0; Search::scratch_for(hulls.len(), hulls.iter().map(String::len).sum())];
    for text in hulls {
        search.add(&mut scratch, Hull::new(text).unwrap()).unwrap();
    }
    loop {
        if let SearchEvent::Found { script, shortest } =
            search.advance(&mut scratch, &mut { u64::MAX }).ok()?
        {
            return shortest.then_some(script.lines().len());
        }
    }
}

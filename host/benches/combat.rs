//! The loadout optimiser, from the puzzle's shop to shops of 100,000 items.

use day21_core::combat::{Boss, Goal, Item, Optimiser, Problem, Shop, Slot, puzzle};
use divan::Bencher;

const SLOTS: usize = 10;
const SIZES: [usize; 3] = [1_000, 10_000, 100_000];
const BOTH_PARTS: [Goal; 2] = [Goal::CheapestWins(1), Goal::CostliestLoss];

fn main() {
    divan::main();
}

/// The cost of the last goal's best loadout.
fn solve(problem: Problem, goals: &[Goal], scratch: &mut [u32]) -> u64 {
    let mut optimiser = Optimiser::new(problem, scratch);
    for &goal in goals {
        optimiser.seek(goal).unwrap();
        assert!(optimiser.run(&mut { u64::MAX }).is_ready());
    }
    optimiser.loadouts().next().unwrap().total().cost
}

/// Ten slots of up to two items each. Prices rise faster than stats, so few items outdo others.
/// Each run gets fresh scratch, of the size that `day21 combat` uses.
fn large(bencher: Bencher, size: usize, budget: u64, goals: &[Goal]) {
    let mut rng = fastrand::Rng::with_seed(21);
    let item = || {
        let (damage, armor) = (rng.u32(..=20), rng.u32(..=8));
        let worth = damage * (damage + 14) / 2 + armor * (2 * armor + 15);
        Item { cost: worth + rng.u32(1..=60), damage, armor }
    };
    let items: Vec<_> = std::iter::repeat_with(item).take(size).collect();
    let slots = [Slot::new(size / SLOTS, 0..=2); SLOTS];
    let boss = Boss { hit_points: 5000, damage: 150, armor: 60 };
    let problem = Problem::new(Shop::new(&items, &slots).unwrap(), 3000, boss).with_budget(budget);
    bencher.bench(|| solve(problem, goals, &mut vec![0; 48 << 20]));
}

#[divan::bench]
fn puzzle_on_a_boards_scratch() -> u64 {
    let problem = Problem::puzzle(divan::black_box(puzzle::BUILT_IN_BOSS));
    solve(problem, &BOTH_PARTS, &mut [0; puzzle::SCRATCH_WORDS])
}

#[divan::bench(args = SIZES, sample_count = 10)]
fn both_parts(bencher: Bencher, size: usize) {
    large(bencher, size, u64::MAX, &BOTH_PARTS);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn both_parts_on_a_budget(bencher: Bencher, size: usize) {
    large(bencher, size, 5001, &BOTH_PARTS);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn hundred_cheapest_wins(bencher: Bencher, size: usize) {
    large(bencher, size, u64::MAX, &[Goal::CheapestWins(100)]);
}

//! The loadout optimiser, from the puzzle's shop to shops of 100,000 items, and hard ones.

use day21_core::combat::{self, Boss, Goal, Item, Optimiser, Problem, Shop, Slot, puzzle};
use divan::Bencher;

const SLOTS: usize = 10;
const SCRATCH_WORDS: usize = 24 << 20;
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
    bencher.bench(|| solve(problem, goals, &mut vec![0; SCRATCH_WORDS]));
}

/// How a hard shop sets its prices.
#[derive(Clone, Copy, Debug)]
enum Pricing {
    /// With no regard to the stats.
    Random,
    /// By a formula, so that no item is a better buy than another.
    Linear,
    /// Within a fifth of that formula.
    Noisy,
    /// In multiples of 50, but for a few that are 1 less.
    Round,
}

/// Stats in the thousands, too many to tabulate, and a budget that only an exact sum can meet. One
/// weapon, up to two rings, and up to one item of each other slot.
fn hard(pricing: Pricing, seed: u64, scratch: &mut [u32]) -> u64 {
    let (slots, per_slot, top, budget) = match pricing {
        Pricing::Round => (6, 20, 1000, 27_515),
        _ => (10, 50, 5000, 400_003),
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let item = || {
        let (damage, armor) = (rng.u32(..=top), rng.u32(..=top / 2));
        let worth = 10 * damage + 15 * armor;
        let cost = match pricing {
            Pricing::Random => rng.u32(1..=20 * top),
            Pricing::Linear => worth,
            Pricing::Noisy => rng.u32(worth * 4 / 5..=worth * 6 / 5),
            Pricing::Round => 50 * rng.u32(1..=200) - u32::from(rng.u8(..100) < 3),
        };
        Item { cost, damage, armor }
    };
    let items: Vec<_> = std::iter::repeat_with(item).take(slots as usize * per_slot).collect();
    let rules = (0..slots)
        .map(|slot| Slot::new(per_slot, (slot == 0).into()..=if slot == 6 { 2 } else { 1 }));
    let rules: Vec<_> = rules.collect();
    let boss = Boss { hit_points: 100 * top, damage: slots * top * 9 / 20, armor: slots * top / 4 };
    let problem = Problem::new(Shop::new(&items, &rules).unwrap(), 80 * top, boss);
    solve(problem.with_budget(budget), &BOTH_PARTS, scratch)
}

#[divan::bench]
fn the_puzzle() -> combat::Answers {
    combat::solve(divan::black_box(puzzle::BUILT_IN_BOSS))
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

/// Each sample is a shop of its own, since the time depends much on the seed.
#[divan::bench(args = [Pricing::Random, Pricing::Linear, Pricing::Noisy, Pricing::Round], sample_count = 20, sample_size = 1)]
fn both_parts_of_a_hard_shop(bencher: Bencher, pricing: Pricing) {
    let mut seed = 0;
    bencher.bench_local(|| {
        seed += 1;
        hard(pricing, seed, &mut vec![0; SCRATCH_WORDS])
    });
}

/// Sixty items whose prices are off a formula by up to `noise`. Each sample is a shop of its own.
#[divan::bench(args = [0, 10], sample_count = 20, sample_size = 1)]
fn both_parts_of_a_small_formula_shop(bencher: Bencher, noise: u32) {
    let slots = [1..=1, 0..=1, 0..=3, 0..=3, 1..=1].map(|picks| Slot::new(12, picks));
    let mut rng = fastrand::Rng::with_seed(21);
    bencher.bench_local(|| {
        let items = [(); 60].map(|()| {
            let (damage, armor) = (rng.u32(..=200), rng.u32(..=200));
            Item { cost: 3 * damage + 5 * armor + rng.u32(..=noise), damage, armor }
        });
        let boss = Boss { hit_points: 1300, damage: 1250, armor: 400 };
        let problem = Problem::new(Shop::new(&items, &slots).unwrap(), 100, boss);
        let problem = problem.with_budget(rng.u64(4000..9000));
        solve(problem, &BOTH_PARTS, &mut vec![0; SCRATCH_WORDS])
    });
}

//! Seeded scenarios, with proof that they reach compiled code and every kind of fault.

use std::{collections::BTreeMap, env};

use day21_testing::scenario::{self, Summary};
use fastrand::Rng;

#[test]
fn families_of_clones_match_plain_steps() {
    let seeds = env::var("DAY21_SEEDS").map_or(1_500, |seeds| seeds.parse().unwrap());
    let (mut all, mut faults) = (Summary::default(), BTreeMap::new());
    for seed in 0..seeds {
        let mut bytes = [0; 3_000];
        Rng::with_seed(seed).fill(&mut bytes);
        let summary = scenario::compare(&bytes);
        all.steps += summary.steps;
        all.native_steps += summary.native_steps;
        all.far_native_steps += summary.far_native_steps;
        all.shared_steps += summary.shared_steps;
        for fault in summary.faults {
            *faults.entry(fault).or_insert(0) += 1;
        }
    }
    let Summary { steps, native_steps, far_native_steps, shared_steps, .. } = all;
    let figures = format!(
        "{steps} steps: {native_steps} native, {far_native_steps} far, {shared_steps} shared; {faults:?}"
    );
    println!("{figures}");
    assert!(steps > 1_000 * seeds && native_steps > steps / 3, "{figures}");
    assert!(far_native_steps.min(shared_steps) > steps / 20, "{figures}");
    assert!(faults.len() == 6 && faults.values().all(|&count| count > seeds / 30), "{figures}");
}

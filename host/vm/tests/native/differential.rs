//! Seeded scenarios, with proof that they reach compiled code and every kind of fault.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::scenario;

#[test]
fn compiled_code_matches_plain_steps() {
    let (mut steps, mut native_steps, mut faults) = (0, 0, BTreeMap::new());
    for seed in 0..2_000 {
        let mut bytes = [0; 1_500];
        Rng::with_seed(seed).fill(&mut bytes);
        let summary = scenario::compare(&bytes);
        steps += summary.steps;
        native_steps += summary.statistics.native_steps;
        for fault in summary.faults {
            *faults.entry(fault).or_insert(0) += 1;
        }
    }
    assert!(steps > 5_000_000 && native_steps > steps / 2, "{native_steps} of {steps} steps");
    assert!(faults.len() == 6 && faults.values().all(|&count| count > 100), "{faults:?}");
}

//! Every engine and memory against the textbook interpreter.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [flags, fuel, cells @ ..] = bytes else { return };
    let program: Vec<i64> = cells.as_chunks().0.iter().copied().map(cell).collect();
    let job = day21_testing::harness::Job {
        inputs: program.iter().rev().copied().collect(),
        program,
        max_steps: 600,
        wrapping: flags & 1 == 1,
        fuel: vec![u64::from(*fuel) + 1, u64::from(flags >> 1) + 1],
    };
    job.agreed_outcome();
});

/// Two bytes for a cell, so that most mutations give instruction words and near addresses.
fn cell([kind, n]: [u8; 2]) -> i64 {
    let (kind, n) = (i64::from(kind), i64::from(n));
    match kind % 8 {
        0..=2 => n % 9 + 1 + n / 9 % 3 * 100 + n / 27 % 3 * 1_000 + n / 81 % 2 * 20_000,
        3 | 4 => n % 64,
        5 => n % 8 - 4,
        6 => n * 3,
        _ => (1_i64 << (n % 64)).wrapping_mul(1 - (n >> 7) * 2).wrapping_add(kind / 8 - 16),
    }
}

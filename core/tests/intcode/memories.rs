//! Both memories against a map.

use std::collections::HashMap;

use day21_core::intcode::{CompactMemory, Memory, MemoryFull, WideMemory};
use fastrand::Rng;

const NEAR: u64 = 8;

/// `takes_a_slot` says which cells count against the table's `capacity`.
fn behaves_like_a_map(
    mut memory: impl Memory,
    capacity: usize,
    takes_a_slot: fn(u64, i64) -> bool,
) {
    let addresses: Vec<u64> = (0..NEAR + 4).chain((32..63).step_by(3).map(|n| 1 << n)).collect();
    let (mut rng, mut model) = (Rng::with_seed(21), HashMap::new());
    for round in 0..5_000 {
        let address = *rng.choice(&addresses).unwrap();
        let value = rng.choice([0, 0, 1, -1, i32::MAX.into(), i32::MIN.into(), i64::MIN]).unwrap();
        let mut changed = model.clone();
        changed.insert(address, value);
        if changed.iter().filter(|&(&at, &value)| takes_a_slot(at, value)).count() <= capacity {
            assert_eq!(memory.write(address, value), Ok(()));
            model = changed;
        } else {
            assert_eq!(memory.write(address, value), Err(MemoryFull));
        }
        if round % 500 == 499 {
            memory.clear();
            model.clear();
        }
        for address in &addresses {
            assert_eq!(memory.read(*address), model.get(address).copied().unwrap_or(0));
        }
    }
}

#[test]
fn wide_memory_holds_exactly_what_it_promises() {
    for capacity in 0..12 {
        let mut dirty = vec![5; WideMemory::far_storage_for(capacity)];
        let far = |address, value| address >= NEAR && value != 0;
        behaves_like_a_map(WideMemory::new(&mut [5; 8], &mut dirty), capacity, far);
    }
}

#[test]
fn compact_memory_holds_exactly_what_it_promises() {
    for capacity in 0..12 {
        let mut dirty = vec![5; CompactMemory::side_storage_for(capacity)];
        let aside = |address, value: i64| {
            value.unsigned_abs() >= 1 << 31 || (address >= NEAR && value != 0)
        };
        behaves_like_a_map(CompactMemory::new(&mut [5; 8], &mut dirty), capacity, aside);
    }
}

//! Finds the lines that a script can do without, by deleting them and testing all 512 readings.

use day21_core::spring::{Line, Reading};

/// The lines that can be deleted together without changing any decision, each with its reason.
pub fn spare_lines(lines: &[Line]) -> Vec<(usize, String)> {
    let (mut kept, mut found) = ((0..lines.len()).collect::<Vec<_>>(), Vec::new());
    // A little at a time: each of two equal lines may be spare, but not both.
    while let Some(spare) = next_spare(lines, &kept) {
        kept.retain(|index| !spare.contains(index));
        found.extend([spare, [spare[1], spare[0]]]);
    }
    found.sort_unstable();
    found.dedup();
    let explain = |[index, partner]: [usize; 2]| {
        let after = |count, reading| registers(&lines[..count], reading);
        let line = lines[index];
        let reason = if partner != index {
            let side = if partner < index { "an earlier" } else { "a later" };
            format!("`{line}` and {side} `{}` together make no difference", lines[partner])
        } else if Reading::all().all(|reading| after(index, reading) == after(index + 1, reading)) {
            format!("`{line}` never changes {}", line.target)
        } else {
            format!("`{line}` makes no difference to when the droid jumps")
        };
        (index, reason)
    };
    found.into_iter().map(explain).collect()
}

/// One of the kept lines, given twice, that can go; or else two that can only go together.
fn next_spare(lines: &[Line], kept: &[usize]) -> Option<[usize; 2]> {
    let latest_first = || kept.iter().copied().rev();
    let pairs =
        latest_first().flat_map(|b| latest_first().filter(move |&a| a < b).map(move |a| [a, b]));
    latest_first().map(|index| [index; 2]).chain(pairs).find(|spare| {
        let others = kept.iter().filter(|index| !spare.contains(index));
        let fewer: Vec<_> = others.map(|&index| lines[index]).collect();
        Reading::all().all(|reading| registers(&fewer, reading).1 == registers(lines, reading).1)
    })
}

/// T and J after these lines.
pub fn registers(lines: &[Line], reading: Reading) -> (bool, bool) {
    lines.iter().fold((false, false), |registers, line| line.apply(reading, registers))
}

//! Lagrange multipliers, by the simplex method with column generation.
//!
//! Suppose that loadouts could be mixed: half of one with 4 damage for 8 gold, and half of one with
//! 8 for 20, make 6 damage for 14. The best mix that meets a target is a linear program with three
//! rows (the shares, damage and armor) and a column for each loadout. Its dual says what a point of
//! each stat is worth: here 3 gold for one of damage.
//!
//! The columns are never listed: the next to enter is the best buy at the present multipliers. Any
//! multipliers give a true bound, so rounding here can cost time but never an answer.

use core::{array::from_fn, mem};

use super::window::{COST, Totals, dot};

const MAX_PIVOTS: usize = 48;
/// Entries are rounded to this many bits, so that determinants fit in 64.
const ENTRY_BITS: u32 = 29;
/// No weight times a total has more bits than this, which leaves room to scale and add them.
const PRODUCT_BITS: u32 = 52;

/// Weights for the least excess of cost that needs no excess of either stat.
///
/// An *excess* is a loadout's totals less the target's, negated for a total that is wanted high, so
/// that 0 or less meets the target. None is beyond `reach`. `best_buy` gives that of the loadout that weighs least, or `None` to stop.
pub(super) fn multipliers(
    reach: &Totals,
    mut best_buy: impl FnMut(&Totals) -> Option<Totals>,
) -> Option<Totals> {
    let shifts = reach.map(|reach| bits(reach).saturating_sub(ENTRY_BITS));
    // A column is a share and an excess, in which a slack has no share. This gives its cost and entries.
    let unpack = |(share, excess): (i64, Totals)| {
        let mut entries = if share == 0 { excess } else { from_fn(|n| excess[n] >> shifts[n]) };
        (mem::replace(&mut entries[COST], share), entries)
    };
    let slacks = [(0, [0, 1, 0]), (0, [0, 0, 1])];
    // It starts from a made-up loadout, which meets the target and is worse than any real one.
    let mut basis = [(1, [2 * reach[COST] + 1, 0, 0]), slacks[0], slacks[1]];
    let mut weights = [1, 0, 0];
    for _ in 0..MAX_PIVOTS {
        let [(cost_a, a), (cost_b, b), (cost_c, c)] = basis.map(unpack);
        // Cramer's rule: these are the rows of the basis's inverse, times its determinant.
        let inverse = [cross(&b, &c), cross(&c, &a), cross(&a, &b)];
        let dual = |n: usize| -dot(&[cost_a, cost_b, cost_c], &inverse.map(|row| row[n]));
        let duals = [dot(&inverse[0], &a), dual(1), dual(2)];
        let mut entering = if duals[1] < 0 { slacks[0] } else { slacks[1] };
        if duals[1] >= 0 && duals[2] >= 0 {
            let size = |n: usize| bits(duals[n]) + bits(reach[n]) - shifts[n];
            let size = size(0).max(size(1)).max(size(2));
            let scaled = |n: usize| i128::from(duals[n]) << PRODUCT_BITS >> (size + shifts[n]);
            weights = from_fn(|n| i64::try_from(scaled(n)).unwrap_or(0));
            entering = (1, best_buy(&weights)?);
            let best = dot(&weights, &entering.1);
            if basis.iter().any(|(share, excess)| *share == 1 && dot(&weights, excess) <= best) {
                break;
            }
        }
        // The column that leaves is the first whose share the entering one would bring to zero.
        let entries = unpack(entering).1;
        let ratios = inverse.map(|row| [row[0], dot(&row, &entries)].map(i128::from));
        let falling = ratios.iter().zip(&mut basis).filter(|([_, rate], _)| *rate > 0);
        let first = falling.min_by(|(a, _), (b, _)| (a[0] * b[1]).cmp(&(b[0] * a[1])));
        let Some((_, leaving)) = first else { break };
        *leaving = entering;
    }
    Some(weights)
}

fn cross(a: &Totals, b: &Totals) -> Totals {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// How many binary digits a number has.
pub(super) fn bits(value: i64) -> u32 {
    u64::BITS - value.unsigned_abs().leading_zeros()
}

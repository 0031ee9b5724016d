//! The puzzle in one call.

use core::fmt;

use super::{Boss, Goal, Loadout, Optimiser, Problem, Total, puzzle};

/// What [`Optimiser::without_bounds`] needs to find one loadout in the puzzle's shop.
const UNBOUNDED_SCRATCH_WORDS: usize = 130;

/// Answers both parts of the puzzle, with its shop and its player.
///
/// It needs under 4 KiB of stack on a Cortex-M0, and no other memory. For a shop of your own, or to
/// work in slices, use the [`Optimiser`].
pub fn solve(boss: Boss) -> Answers {
    let mut scratch = [0; UNBOUNDED_SCRATCH_WORDS];
    let mut optimiser = Optimiser::without_bounds(Problem::puzzle(boss), &mut scratch);
    let [cheapest_win, costliest_loss] = [Goal::CheapestWins(1), Goal::CostliestLoss].map(|goal| {
        optimiser.seek(goal).ok()?;
        while optimiser.run(&mut { u64::MAX }).is_pending() {}
        optimiser.loadouts().next().map(Answer::new)
    });
    Answers { cheapest_win, costliest_loss }
}

/// The puzzle's two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Answers {
    /// Part 1, or `None` if every loadout loses.
    pub cheapest_win: Option<Answer>,
    /// Part 2, or `None` if every loadout wins.
    pub costliest_loss: Option<Answer>,
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut part = |title, answer: &Option<Answer>| {
            f.write_str(title)?;
            if let Some(answer) = answer { answer.fmt(f) } else { f.write_str("none") }
        };
        part("cheapest win: ", &self.cheapest_win)?;
        part("\ncostliest loss: ", &self.costliest_loss)
    }
}

/// A loadout from the puzzle's shop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The gold spent, which is the number that the puzzle asks for.
    pub cost: u64,
    /// The player's damage.
    pub damage: u64,
    /// The player's armor.
    pub armor: u64,
    /// A bit for each of the shop's items.
    bought: u16,
}

impl Answer {
    fn new(loadout: Loadout) -> Self {
        let Total { cost, damage, armor } = loadout.total();
        let bought = loadout.items().fold(0, |bits, item| bits | 1 << (item % 16));
        Self { cost, damage, armor, bought }
    }

    /// The names of its items, in the shop's order.
    pub fn items(&self) -> impl Iterator<Item = &'static str> + use<> {
        let (bought, names) = (self.bought, puzzle::ITEM_NAMES.iter().enumerate());
        names.filter(move |(item, _)| bought >> (item % 16) & 1 == 1).map(|(_, name)| *name)
    }
}

/// Such as `111 gold for Longsword, Chainmail, Defense +2`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} gold for", self.cost)?;
        self.items().enumerate().try_for_each(|(place, name)| {
            f.write_str(if place == 0 { " " } else { ", " })?;
            f.write_str(name)
        })
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Answer {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=u64} gold for", self.cost);
        for (place, name) in self.items().enumerate() {
            defmt::write!(f, "{=str}{=str}", if place == 0 { " " } else { ", " }, name);
        }
    }
}

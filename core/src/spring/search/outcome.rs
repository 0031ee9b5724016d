//! What a search is asked for, and what it can come to.

use core::fmt;

use crate::spring::Script;

/// How hard to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SearchOptions {
    /// The effort after which the search settles for the best script that it has.
    pub effort_limit: u64,
    /// Whether to go on after a script works, to rule out or find shorter ones.
    pub prove: bool,
}

impl SearchOptions {
    /// Proves, with an effort limit that is some seconds of a desktop's time.
    pub const fn new() -> Self {
        Self { effort_limit: 2_000_000_000, prove: true }
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a [`Search`](super::Search) paused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum SearchEvent {
    /// The budget is used up.
    Paused,
    /// This script crosses every hull so far, and is the shortest yet. To refuse it,
    /// [`add`](super::Search::add) a hull on which it falls before going on.
    Proposed(Script),
    /// The search is over.
    Found {
        /// The last script proposed and not refused.
        script: Script,
        /// Whether every shorter script was ruled out.
        shortest: bool,
    },
}

impl fmt::Display for SearchEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (news, script) = match self {
            Self::Paused => return f.write_str("paused"),
            Self::Proposed(script) => ("proposed", script),
            Self::Found { script, shortest: false } => ("found", script),
            Self::Found { script, shortest: true } => ("proven shortest", script),
        };
        write!(f, "{news}: {}", script.on_one_line())
    }
}

/// Why a search ended without a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NoScript {
    /// No sequence of steps and jumps crosses the blamed hull.
    Unsurvivable,
    /// No function of the sensors crosses all the blamed hulls. Without any one of them some
    /// function does, unless the effort limit cut their narrowing short.
    Conflict,
    /// The search reached its limit. A script may still exist.
    GaveUp {
        /// Every script with fewer lines than this was ruled out.
        lower_bound: usize,
    },
}

impl fmt::Display for NoScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unsurvivable => "no script exists: no steps and jumps get across one hull",
            Self::Conflict => "no script exists: the same sensor readings need different moves",
            Self::GaveUp { .. } => "the search reached its effort limit without a script",
        })
    }
}

impl core::error::Error for NoScript {}

/// A search had no room for another hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ScratchFull;

impl fmt::Display for ScratchFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search has no room for another hull")
    }
}

impl core::error::Error for ScratchFull {}

//! Breakpoints and watchpoints.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{journal::Write, timeline::Effect};
use crate::text::Failure;

/// Where a move stops.
#[derive(Default, Serialize)]
pub struct Points {
    /// The addresses to stop before.
    pub breakpoints: BTreeSet<u64>,
    /// Each by its first cell.
    #[serde(serialize_with = "as_list")]
    pub watchpoints: BTreeMap<u64, Watch>,
}

/// The writes that a watchpoint waits for.
#[derive(Clone, Copy)]
pub enum Watch {
    /// Any, to this many cells.
    Cells(u64),
    /// One of this value, to one cell.
    Value(i64),
}

/// What a command did to the [`Points`].
#[derive(Clone, Copy)]
pub enum Change {
    /// Nothing to single out.
    None,
    /// It set a breakpoint here, perhaps on a line of source.
    Breakpoint(u64, Option<usize>),
    /// It set a watchpoint here.
    Watchpoint(u64, Watch),
    /// It removed those here.
    Deleted(u64),
}

impl Points {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.breakpoints.is_empty() && self.watchpoints.is_empty()
    }

    /// Removes those at an address, or all.
    pub(super) fn delete(&mut self, address: Option<u64>) -> Result<(), Failure> {
        match address {
            None => *self = Self::default(),
            Some(at) if self.breakpoints.remove(&at) | self.watchpoints.remove(&at).is_some() => {}
            Some(at) => return Err(Failure::usage(format!("no breakpoint or watchpoint at {at}"))),
        }
        Ok(())
    }

    /// Whether a move stops after this step.
    pub(super) fn is_hit(&self, effect: &Effect) -> bool {
        self.watched(effect).is_some()
            || !effect.after.halted && self.breakpoints.contains(&effect.after.pc)
    }

    /// The step's write, if a watchpoint waits for it.
    pub(super) fn watched(&self, effect: &Effect) -> Option<Write> {
        effect.write.filter(|write| {
            self.watchpoints.range(..=write.address).any(|(&first, &watch)| match watch {
                Watch::Cells(count) => write.address - first < count,
                Watch::Value(value) => (write.address, write.new) == (first, value),
            })
        })
    }
}

fn as_list<S: Serializer>(watches: &BTreeMap<u64, Watch>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(watches.iter().map(|(at, watch)| match watch {
        Watch::Cells(cells) => json!({"address": at, "value": null, "cells": cells}),
        Watch::Value(value) => json!({"address": at, "value": value, "cells": 1}),
    }))
}

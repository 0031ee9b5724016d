//! The columns that a table has and a fight does not use.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::text::{Warning, printable};

/// The heading of each column that was not read, once. One with no heading is `column 3`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct UnreadColumns(Arc<[String]>);

impl UnreadColumns {
    pub(in crate::combat) fn new(headings: &[String]) -> Self {
        let mut seen = FxHashSet::default();
        Self(headings.iter().filter(|&heading| seen.insert(heading)).cloned().collect())
    }

    /// Whether every column was read.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The line of a result that names them, if there are any.
    pub fn sentence(&self) -> Option<String> {
        self.list().map(|list| format!("Columns not read: {list}."))
    }

    /// The same, for beside a result that has no room for it, such as a chart.
    pub fn warning(&self) -> Option<Warning> {
        self.list().map(|list| Warning::new(format!("columns not read: {list}")))
    }

    fn list(&self) -> Option<String> {
        (!self.is_empty()).then(|| format!("`{}`", printable(&self.0.join("`, `"))))
    }
}

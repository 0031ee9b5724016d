//! The shortest script for a file of hulls.

use day21_core::spring::{Hull, Mode, Search, SearchEvent, SearchOptions};

use super::{
    hulls::HullFile,
    search::{EFFORT_BETWEEN_REPORTS, MILLION, ScriptReport, SearchProgress, no_script},
};
use crate::text::{Cure, Failure, Warning};

/// The most cells in all the different hulls together.
const MAX_TOTAL_CELLS: usize = 4_000_000;

/// Searches until the proof is whole or the effort is spent. An error from `on_progress` stops it.
pub fn synth(
    file: &HullFile,
    mode: Mode,
    effort_limit: u64,
    mut on_progress: impl FnMut(SearchProgress) -> Result<(), Failure>,
) -> Result<ScriptReport, Failure> {
    let mut hulls = file.list()?;
    // The search takes the first hull that serves, and short ones are cheaper and easier to read.
    hulls.sort_unstable_by_key(|hull| (hull.as_str().len(), hull.as_str(), hull.as_str().as_ptr()));
    hulls.dedup();

    let mut options = SearchOptions::new();
    options.effort_limit = effort_limit;
    let mut search = Search::new(mode, options);
    let mut scratch = add_all(&mut search, &hulls, file)?;
    let script = loop {
        match search.advance(&mut scratch, &mut { EFFORT_BETWEEN_REPORTS }) {
            Ok(SearchEvent::Found { script, .. }) => break script,
            Ok(_) => on_progress(SearchProgress::of(&search, mode, effort_limit))?,
            Err(why) => {
                let blamed =
                    file.with_lines(search.blamed(&mut scratch).map(|n| hulls[n]).collect());
                let failure = no_script(mode, why, &blamed, effort_limit).in_file(file.name());
                return Err(failure.with_cure(blamed.is_empty().then_some(Cure::RaiseEffort)));
            }
        }
    };
    let mut report = ScriptReport::new(script, mode, search.lower_bound());
    if !report.shortest {
        let message =
            format!("the proof stopped at the effort limit of {} million", effort_limit / MILLION);
        report.warnings.push(Warning::new(message).with_cure(Cure::RaiseEffort));
    }
    Ok(report)
}

/// Returns the scratch that holds the hulls.
fn add_all(search: &mut Search, hulls: &[Hull], file: &HullFile) -> Result<Vec<u32>, Failure> {
    let cells = hulls.iter().map(|hull| hull.as_str().len()).sum();
    if cells > MAX_TOTAL_CELLS {
        let message = format!("{cells} cells of hull exceed the limit of {MAX_TOTAL_CELLS} in all");
        return Err(Failure::too_large(message).in_file(file.name()));
    }
    let mut scratch = vec![0; Search::scratch_for(hulls.len(), cells)];
    for &hull in hulls {
        search.add(&mut scratch, hull).map_err(|_| {
            let (cells, limit) = (hull.as_str().len(), Search::MAX_CELLS);
            Failure::too_large(format!("{cells} cells exceed the limit of {limit} for one hull"))
                .at(file.place(&hull.as_str()[limit.min(cells)..]))
        })?;
    }
    Ok(scratch)
}

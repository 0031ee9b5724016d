//! Questions about the past. Each is answered by replay, so that moves pay nothing for it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    listing::{SourceLine, instruction},
    record::Edit,
    reply::{ProfileRow, Writer},
    timeline::{Effect, Timeline},
};
use crate::{intcode::run::Console, text::Failure};

/// What last changed a cell.
pub fn last_writer(
    timeline: &mut Timeline,
    cell: u64,
    console: &mut impl Console,
) -> Result<Writer, Failure> {
    let now = timeline.now();
    let is_edit = |edit: &&(u64, Edit)| matches!(edit.1, Edit::Cell(at, _) if at == cell);
    let edited = timeline.record.past_edits().iter().rfind(is_edit).map(|&(step, _)| step);
    let changes_cell = |effect: &Effect| effect.write.is_some_and(|it| it.address == cell);
    let found = timeline.find_last(now, console, changes_cell)?;
    let writer = match found.and_then(|it| Some((it.after.steps, it.write?))) {
        Some((step, write)) if Some(step) > edited => {
            // The instruction may have been rewritten since.
            timeline.seek(step - 1, console)?;
            let instruction = instruction(timeline.machine().memory(), write.by);
            let source = SourceLine::at(&timeline.program, write.by);
            Writer::Instruction { step, write, instruction, source }
        }
        _ => edited.map_or(Writer::Nothing { writer: () }, |step| Writer::Set { step }),
    };
    timeline.seek(now, console)?;
    Ok(writer)
}

/// The `top` addresses by how often they have run.
pub fn profile(
    timeline: &mut Timeline,
    top: usize,
    console: &mut impl Console,
) -> Result<Vec<ProfileRow>, Failure> {
    let (now, mut counts) = (timeline.now(), FxHashMap::<u64, u64>::default());
    timeline.seek(0, console)?;
    timeline.replay(now, console, |it| *counts.entry(it.address).or_default() += 1)?;
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(address, count)| (Reverse(count), address));
    let row = |(address, count)| ProfileRow {
        address,
        count,
        instruction: instruction(timeline.machine().memory(), address),
        source: SourceLine::at(&timeline.program, address),
    };
    Ok(counts.into_iter().take(top).map(row).collect())
}

//! A droid's path as text for a terminal.

use std::{fmt::Write, ops::Range};

use anstyle::Style;
use day21_core::spring::Sensor;
use day21_tools::spring::script::{DroidPath, LineResult, view};

use crate::output::style::{BAD, FAINT, GOOD, HEADING};

/// Each cell takes two columns, so a strip fits in 80.
const CELLS_PER_STRIP: usize = 35;
const CELLS_PER_LABEL: usize = 5;
/// The droid's height on the cell where it jumps, and on those that it flies over.
const JUMP_HEIGHTS: [usize; 4] = [1, 2, 3, 2];
/// The lines of a strip: three of air, the hull, and the cell numbers.
pub const STRIP_LINES: usize = 5;

/// The droid's path, the table of its decisions, the verdict, and the script at its last chance.
pub fn text(path: &DroidPath) -> String {
    let scene = Scene::new(path);
    let starts = (0..scene.cells).step_by(CELLS_PER_STRIP);
    let strips: String = starts.map(|start| scene.strip(start, path.end())).collect();
    let style = if path.fell_at.is_some() { BAD } else { GOOD };
    let verdict = path.verdict().join("\n");
    let (mode, hull, table) = (path.mode.name(), &path.hull, table(path));
    let strips = strips.trim_start_matches('\n');
    let text = format!(
        "{HEADING}{mode} on{HEADING:#} {hull}\n\n{strips}\n{table}\n{style}{verdict}{style:#}\n"
    );
    match path.last_chance_decision().filter(|_| !path.last_chance_lines.is_empty()) {
        Some(decision) => {
            let (seen, lines) =
                (view(decision.reading, path.mode), line_table(&path.last_chance_lines));
            format!("{text}\nThere it saw {seen} and the script ran so:\n{lines}")
        }
        None => text,
    }
}

/// Each line with the registers after it, or nothing for no lines.
pub fn line_table(lines: &[LineResult]) -> String {
    let heading = lines.first().map(|_| format!("{HEADING}line  instruction  T J{HEADING:#}\n"));
    let rows = (1..).zip(lines).map(|(number, LineResult { instruction, t, j })| {
        format!("{number:>4}  {instruction:<11}  {} {}\n", u8::from(*t), u8::from(*j))
    });
    heading.into_iter().chain(rows).collect()
}

/// One strip for each cell that the droid passes, scrolling to keep it in view.
pub fn frames(path: &DroidPath) -> impl Iterator<Item = String> {
    let scene = Scene::new(path);
    (0..=path.end()).map(move |droid| {
        let last_start = scene.cells.saturating_sub(CELLS_PER_STRIP);
        scene.strip(droid.saturating_sub(CELLS_PER_STRIP / 2).min(last_start), droid)
    })
}

struct Scene<'a> {
    path: &'a DroidPath,
    /// The droid's height on each cell of its path: 1 on the hull, and 0 in it.
    heights: Vec<usize>,
    cells: usize,
}

impl<'a> Scene<'a> {
    fn new(path: &'a DroidPath) -> Self {
        let moves = path.decisions.iter().flat_map(|d| &JUMP_HEIGHTS[..d.destination() - d.cell]);
        let heights: Vec<_> = moves.copied().chain([usize::from(path.fell_at.is_none())]).collect();
        Self { path, cells: heights.len().max(path.hull.len()), heights }
    }

    /// The cells from `start`, with the path drawn as far as the cell `droid`.
    fn strip(&self, start: usize, droid: usize) -> String {
        let cells = start..self.cells.min(start + CELLS_PER_STRIP);
        let row = |height| {
            let glyphs = cells.clone().map(|cell| match self.glyph(cell, height, droid) {
                Some((glyph, style)) => format!("{style}{glyph}{style:#} "),
                None => "  ".into(),
            });
            format!("{}\n", glyphs.collect::<String>().trim_end())
        };
        let rows = [3, 2, 1, 0].map(row).concat();
        format!("{rows}{FAINT}{}{FAINT:#}\n", ruler(cells))
    }

    fn glyph(&self, cell: usize, height: usize, droid: usize) -> Option<(char, Style)> {
        if cell > droid || self.heights[cell] != height {
            let surface = if self.path.is_ground(cell) { '#' } else { '.' };
            (height == 0).then_some((surface, Style::new()))
        } else if cell == droid {
            Some(('@', if height == 0 { BAD } else { GOOD }))
        } else if self.path.last_chance == Some(cell) {
            Some(('!', BAD))
        } else {
            Some(('o', Style::new()))
        }
    }
}

fn ruler(cells: Range<usize>) -> String {
    let labelled = cells.clone().filter(|cell| cell.is_multiple_of(CELLS_PER_LABEL));
    labelled.fold(String::new(), |ruler, cell| {
        format!("{ruler:column$}{cell}", column = 2 * (cell - cells.start))
    })
}

fn table(path: &DroidPath) -> String {
    let letters: String = path.mode.sensors().map(Sensor::letter).collect();
    let width = path.end().to_string().len().max("cell".len());
    let mut table = format!("{HEADING}{:>width$}  {letters}  T J  move{HEADING:#}\n", "cell");
    for decision in &path.decisions {
        let view = view(decision.reading, path.mode);
        let (cell, [t, j]) = (decision.cell, decision.registers());
        let (action, destination) = (decision.action(), decision.destination());
        let _ = write!(table, "{cell:>width$}  {view}  {t} {j}  {action} to {destination}");
        if path.last_chance == Some(cell) {
            let _ = write!(table, "  {BAD}! last chance{BAD:#}");
        }
        table.push('\n');
    }
    table
}

//! The text of the springdroid reports.

mod comparison;
pub mod path;
pub mod solution;

use std::io::{self, Write};

use day21_tools::{
    spring::{
        cnf::Cnf,
        script::{Check, Trial},
        search::ScriptReport,
    },
    text::{Warning, printable},
};
use serde::Serialize;

use crate::output::{
    Output, Render,
    style::{BAD, FAINT, GOOD, HEADING},
};

impl Render for ScriptReport {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        write!(out, "{self}")?;
        out.flush()?;
        // The droid refuses comments, so the remark stays out of what is pasted or piped. With
        // standard error closed the script still stands.
        let _ = writeln!(anstream::stderr(), "{FAINT}{}{FAINT:#}", self.standing());
        Ok(())
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Render for Cnf {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        out.raw(self.dimacs.as_bytes())
    }
}

/// A check, of whose falls the text lists only the first `shown`.
#[derive(Serialize)]
pub struct ListedCheck<'a> {
    #[serde(flatten)]
    pub check: &'a Check,
    #[serde(skip)]
    pub shown: usize,
}

impl Render for ListedCheck<'_> {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        let Check { formula, crossed, total, falls, shortest_fall, .. } = self.check;
        let (fallen, origin) = (total - crossed, printable(falls.file.name()));
        let style = if fallen == 0 { GOOD } else { BAD };
        writeln!(out, "Jumps when {HEADING}{formula}{HEADING:#}")?;
        writeln!(out, "{style}Crosses {crossed} of {total}{style:#} hulls in {origin}")?;
        for (hull, cell) in falls.each().take(self.shown) {
            let excuse = if hull.is_survivable() { "" } else { " (no script could cross it)" };
            writeln!(out, "  {hull}  falls at cell {cell}{excuse}")?;
        }
        if fallen > self.shown {
            writeln!(out, "  and {} more, which --all lists", fallen - self.shown)?;
        }
        let Some(hull) = shortest_fall else { return Ok(()) };
        writeln!(out, "Shortest survivable hull of any kind that it falls on: {hull}")
    }

    fn warnings(&self) -> &[Warning] {
        &self.check.warnings
    }
}

impl Render for Trial {
    fn render(&self, out: &mut Output) -> io::Result<()> {
        if let Some(damage) = self.damage {
            let mode = self.mode.name();
            writeln!(
                out,
                "The droid crosses every {mode} hull. Hull damage: {GOOD}{damage}{GOOD:#}"
            )?;
        }
        self.path.iter().try_for_each(|droid| write!(out, "{}", path::text(droid)))
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

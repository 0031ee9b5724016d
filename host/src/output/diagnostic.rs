//! Errors and warnings on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::style::printable;
use crate::{failure::Failure, input::Place};

pub fn print_error(failure: &Failure) {
    print(Level::ERROR, &failure.message, failure.place.as_ref(), failure.help.as_deref());
    failure.others.iter().for_each(print_error);
}

pub fn print_warning(message: &str, place: Option<&Place>, help: Option<&str>) {
    print(Level::WARNING, message, place, help);
}

fn print(level: Level, message: &str, place: Option<&Place>, help: Option<&str>) {
    // An excerpt may be the middle of a long line, so the renderer cannot work out the column.
    let title = place.map_or_else(|| message.into(), |place| format!("{place}: {message}"));
    let mut group = Group::with_title(level.primary_title(printable(&title)));
    if let Some(Place { line, excerpt, span, .. }) = place {
        let underline = AnnotationKind::Primary.span(span.clone());
        group = group.element(Snippet::source(excerpt).line_start(*line).annotation(underline));
    }
    if let Some(help) = help {
        let lines: Vec<_> = help.lines().map(printable).collect();
        group = group.element(Level::HELP.message(lines.join("\n")));
    }
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

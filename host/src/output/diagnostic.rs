//! Errors and warnings on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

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
    let mut group = Group::with_title(level.primary_title(printable(message)));
    if let Some(Place { file, line, column, excerpt, span }) = place {
        // The excerpt may be the middle of a long line, so it cannot supply the column.
        let origin = Origin::path(printable(file)).line(*line).char_column(*column);
        let underline = AnnotationKind::Primary.span(span.clone());
        let snippet = Snippet::source(excerpt).line_start(*line).annotation(underline);
        group = group.element(origin).element(snippet);
    }
    if let Some(help) = help {
        let lines: Vec<_> = help.lines().map(printable).collect();
        group = group.element(Level::HELP.message(lines.join("\n")));
    }
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

//! Errors and warnings on standard error.

use std::{io::Write, sync::Once};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use day21_tools::text::{Failure, Place, Warning, printable};

use super::cure::advice;

pub fn print_error(failure: &Failure) {
    // Once the output has failed, so does each later attempt to end or flush it.
    static OUTPUT_ERROR: Once = Once::new();
    if failure.is_output_error() {
        OUTPUT_ERROR.call_once(|| print(&render_error(failure)));
    } else {
        print(&render_error(failure));
    }
}

pub fn print_warning(Warning { message, place, help, cure }: &Warning) {
    print(&render(Level::WARNING, message, place.as_ref(), advice(help.as_deref(), cure.as_ref())));
}

fn render_error(failure: &Failure) -> String {
    let help = advice(failure.help.as_deref(), failure.cure.as_ref());
    let others: String = failure.others.iter().map(render_error).collect();
    render(Level::ERROR, &failure.message, failure.place.as_ref(), help) + &others
}

fn print(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

fn render(level: Level, message: &str, place: Option<&Place>, help: Option<String>) -> String {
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
    Renderer::styled().render(&[group]) + "\n"
}

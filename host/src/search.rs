//! The wording of a script search's progress and results, for `solve` and `spring synth`.

use day21_core::spring::{Mode, NoScript, Script, Search, SearchOptions};

use crate::failure::{Exit, Failure};

/// Some hundredths of a second.
pub const EFFORT_BETWEEN_REPORTS: u64 = 1 << 23;
/// The unit in which users see effort.
pub const MILLION: u64 = 1_000_000;

pub fn lines(script: &Script) -> Vec<String> {
    script.lines().iter().map(ToString::to_string).collect()
}

/// A script's length, and what is known of shorter ones.
pub fn standing(script: &Script, shortest: bool) -> String {
    let length = script.lines().len();
    let plural = if length == 1 { "" } else { "s" };
    format!("{length} line{plural}, {}proven shortest", if shortest { "" } else { "not " })
}

pub fn progress(search: &Search, options: SearchOptions) -> String {
    let best = search.best().map_or("none".into(), |best| best.lines().len().to_string());
    let (length, percent) = (search.lower_bound(), search.effort() / (options.effort_limit / 100));
    format!("trying {length} lines; best so far: {best}; {percent}% of the effort limit")
}

/// The failure for a search that ended so. A blamed hull may come with its line in a file.
pub fn no_script(
    mode: Mode,
    why: NoScript,
    blamed: &[(String, Option<usize>)],
    effort_limit: u64,
) -> Failure {
    let name = mode.name();
    let (message, reason) = match why {
        NoScript::GaveUp { lower_bound } => {
            let message = format!(
                "no {name} script found within the effort limit of {} million; \
                 one may exist, with {lower_bound} lines or more",
                effort_limit / MILLION
            );
            return Failure::new(Exit::No, "search_limit", message)
                .with_detail("lower_bound", lower_bound);
        }
        NoScript::Unsurvivable => ("no steps and jumps get across one hull", "unsurvivable"),
        _ if blamed.len() == 1 => {
            ("one hull needs different moves where the sensors read the same", "conflict")
        }
        _ => ("some hulls need different moves where the sensors read the same", "conflict"),
    };
    let shown = blamed.iter().map(|(hull, line)| match line {
        Some(line) => format!("\n{hull}  (line {line})"),
        None => format!("\n{hull}"),
    });
    Failure::new(Exit::No, "no_script", format!("no {name} script exists: {message}"))
        .with_help(format!("to blame:{}", shown.collect::<String>()))
        .with_detail("reason", reason)
        .with_detail("hulls", blamed.iter().map(|(hull, _)| hull.as_str()).collect::<Vec<_>>())
}

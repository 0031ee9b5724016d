//! A script's likely mistakes.
//!
//! A line that does nothing is usually the symptom of a slip in it or near it, and deleting it
//! would only hide the slip. So slips come first, each named once and with its repair, by constant
//! propagation and by following each value to its next use. Only a script that has none is told
//! which lines it can do without.
//!
//! In `AND A T, AND B T, NOT T J`, T is known to be false on line 1, which is the slip. From there
//! T counts as unknown, as it will be after the repair, so line 2 is not blamed.

use day21_core::spring::{Gate, Line, Reading, Register, Source};

use super::{
    file::ScriptFile,
    spare::{registers, spare_lines},
};
use crate::text::Warning;

/// The file's own notes, and then what is wrong with its lines, first to last.
pub fn warnings(file: &ScriptFile) -> Vec<Warning> {
    let lines = file.script.lines();
    let mut known = [Some(false); 2];
    let mut found = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        let (earlier, later) = (&lines[..index], &lines[index + 1..]);
        let constant_slip = propagate(line, earlier, &mut known);
        let uses_a_constant = constant_slip.is_some();
        let slip = with_itself(line).or_else(|| unused(line, earlier, later)).or(constant_slip);
        let slip = slip.or_else(|| overwrites(line, earlier, later));
        if slip.is_some() && !uses_a_constant {
            // The repair may write the other register.
            known = [None; 2];
        }
        found.extend(slip.map(|slip| (index, slip)));
    }
    if found.is_empty() {
        let spare = spare_lines(lines);
        let stale_value = spare
            .iter()
            .find_map(|&(index, _)| Some((index, stale(&lines[..=index])?)))
            .or_else(|| spare.first().and_then(|_| stale_elsewhere(lines)));
        let deletions = spare.into_iter().map(|(index, reason)| {
            let proviso =
                if file.mode_rests_on(index) { ", and end the script with RUN" } else { "" };
            (index, Warning::new(reason).with_help(format!("delete this line{proviso}")))
        });
        found = stale_value.map_or_else(|| deletions.collect(), |slip| vec![slip]);
    }
    let placed = found.into_iter().map(|(index, warning)| warning.at(file.places[index].clone()));
    file.warnings.iter().cloned().chain(placed).collect()
}

/// Carries the registers' known values past a line, and warns if it combines one that is known.
fn propagate(line: Line, earlier: &[Line], known: &mut [Option<bool>; 2]) -> Option<Warning> {
    let Line { gate, source, target } = line;
    if is_no_op(line) {
        return None;
    }
    let read = match source {
        Source::Register(register) => known[register as usize].map(|value| (register, value)),
        Source::Sensor(_) => None,
    };
    let old = known[target as usize].take();
    let state = |register, value| {
        let is_written = earlier.iter().any(|line| line.target == register);
        if is_written {
            format!("{register} is always {value} here")
        } else {
            format!("{register} starts false")
        }
    };
    let (message, help) = match (gate, read, old) {
        (Gate::Not, ..) => {
            known[target as usize] = read.map(|(_, value)| !value);
            return None;
        }
        (_, Some((register, value)), _) => {
            known[register as usize] = None;
            let effect = if value == (gate == Gate::Or) {
                format!("makes {target} {value}")
            } else {
                "does nothing".into()
            };
            let help = format!(
                "put a sensor in {register} first, as `NOT A {register}` does, or read the sensor here"
            );
            (format!("{}, so `{line}` {effect}", state(register, value)), help)
        }
        (_, None, Some(value)) if value == (gate == Gate::Or) => {
            let repaired = Line { gate: if value { Gate::And } else { Gate::Or }, ..line };
            let help = format!("to copy {source} into {target}, write `{repaired}`");
            (format!("{}, and `{line}` leaves it {value}", state(target, value)), help)
        }
        _ => return None,
    };
    Some(Warning::new(message).with_help(help))
}

fn with_itself(line: Line) -> Option<Warning> {
    let meant = Line { source: Source::Register(Register::T), target: Register::J, ..line };
    is_no_op(line).then(|| {
        Warning::new(format!(
            "`{line}` combines {} with itself, which changes nothing",
            line.target
        ))
        .with_help(format!("did you mean `{meant}`? If not, the line can go"))
    })
}

/// The last line to write T, if nothing reads it.
fn unused(line: Line, earlier: &[Line], later: &[Line]) -> Option<Warning> {
    let may_use_t = |&it: &Line| it.target == Register::T || reads(it, Register::T);
    if line.target == Register::J || later.iter().any(may_use_t) {
        return None;
    }
    // Each repair must suit J as it stands, or it would be another of these slips.
    let j_is_set =
        earlier.iter().chain(later).any(|it| it.target == Register::J && it.gate != Gate::And);
    let ways = if j_is_set { "`AND T J` or `OR T J`" } else { "`OR T J` or `NOT T J`" };
    let meant = match (line.gate, line.source) {
        (Gate::And | Gate::Or, Source::Register(Register::J)) => {
            Some(Source::Register(Register::T))
        }
        (Gate::And | Gate::Or, source) if earlier.iter().any(|it| it.target == Register::J) => {
            Some(source)
        }
        _ => None,
    };
    let meant = meant
        .map(|source| format!(", or write `{}`", Line { source, target: Register::J, ..line }));
    let message = format!("nothing reads T after `{line}`, and only J decides the jump");
    Some(
        Warning::new(message)
            .with_help(format!("bring T into J with {ways}{}", meant.unwrap_or_default())),
    )
}

/// A `NOT` that replaces a value which nothing has read.
fn overwrites(line: Line, earlier: &[Line], later: &[Line]) -> Option<Warning> {
    let Line { source, target, .. } = line;
    let lost = earlier.iter().rfind(|&&it| touches(it, target))?;
    if reads(line, target) || lost.target != target {
        return None;
    }
    let reads_nothing =
        matches!(source, Source::Register(it) if !earlier.iter().any(|line| line.target == it));
    let next_use_of_t = later.iter().find(|&&it| touches(it, Register::T));
    let t_is_read = next_use_of_t.is_some_and(|&it| reads(it, Register::T));
    let t_is_fresh = last_touch_of_t(earlier).is_some_and(|it| it.target == Register::T);
    let help = match target {
        _ if reads_nothing => {
            format!("no line has set {source}: did you mean `NOT {target} {target}`?")
        }
        Register::T => "use T first, as `OR T J` or `AND T J` does".into(),
        Register::J if t_is_read && t_is_fresh => {
            "`NOT` replaces its target, where `AND` and `OR` add to it".into()
        }
        Register::J if t_is_read => format!("did you mean `NOT {source} T`?"),
        Register::J => {
            format!("to keep both, write `NOT {source} T` and then `OR T J` or `AND T J`")
        }
    };
    let message = format!("`{line}` overwrites {target}, and the result of `{lost}` is lost");
    Some(Warning::new(message).with_help(help))
}

/// Why the last of these lines is spare, if an old value in its target is to blame.
fn stale(lines: &[Line]) -> Option<Warning> {
    let (&line, earlier) = lines.split_last().filter(|(line, _)| line.gate != Gate::Not)?;
    let target = line.target;
    let constant = |lines: &[Line]| {
        let mut values = Reading::all().map(|reading| {
            let (t, j) = registers(lines, reading);
            if target == Register::T { t } else { j }
        });
        values.next().filter(|&first| values.all(|value| value == first))
    };
    let was_used =
        earlier.iter().rfind(|&&it| touches(it, target)).is_some_and(|it| it.target == Register::J);
    let effect = match constant(lines) {
        Some(value) if constant(earlier).is_none() => format!("makes it always {value}"),
        _ if target == Register::T && was_used => "makes no difference".into(),
        _ => return None,
    };
    Some(start_afresh(line, &effect))
}

/// A line that adds to a T which J has used already, if starting afresh there leaves no line spare.
fn stale_elsewhere(lines: &[Line]) -> Option<(usize, Warning)> {
    let is_to_blame = |&(index, line): &(usize, &Line)| {
        let (earlier, later) = (&lines[..index], &lines[index + 1..]);
        let afresh = [line.source, Source::Register(Register::T)].map(|source| Line {
            gate: Gate::Not,
            source,
            ..*line
        });
        let is_original = |&(at, _): &(usize, String)| !(index..index + 2).contains(&at);
        line.gate != Gate::Not
            && line.target == Register::T
            && last_touch_of_t(earlier).is_some_and(|it| it.target == Register::J)
            && !spare_lines(&[earlier, &afresh, later].concat()).iter().any(is_original)
    };
    let (index, &line) = lines.iter().enumerate().find(is_to_blame)?;
    Some((index, start_afresh(line, "undoes the work of other lines")))
}

fn start_afresh(line: Line, effect: &str) -> Warning {
    let Line { source, target, .. } = line;
    let help = format!(
        "to start {target} afresh, write `NOT {source} {target}` and then `NOT {target} {target}`"
    );
    Warning::new(format!("with what {target} holds already, `{line}` {effect}")).with_help(help)
}

fn last_touch_of_t(lines: &[Line]) -> Option<&Line> {
    lines.iter().rfind(|&&it| touches(it, Register::T))
}

fn is_no_op(line: Line) -> bool {
    line.gate != Gate::Not && line.source == Source::Register(line.target)
}

fn reads(line: Line, register: Register) -> bool {
    line.source == Source::Register(register) || line.target == register && line.gate != Gate::Not
}

fn touches(line: Line, register: Register) -> bool {
    !is_no_op(line) && (line.target == register || reads(line, register))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{spring::formula, text};

    fn advice(script: &str) -> Vec<String> {
        let source = text::Source::new("script", script.replace(", ", "\n"));
        let found = warnings(&ScriptFile::read(&source, None).unwrap()).into_iter();
        found
            .map(|it| format!("{}: {}; {}", it.place.unwrap().line, it.message, it.help.unwrap()))
            .collect()
    }

    #[test]
    fn each_slip_is_named_once_with_its_repair() {
        for (script, cause, repair) in [
            ("AND A T, AND B T, AND C T, NOT T J, AND D J", "1: T starts false", "`OR A T`"),
            ("AND A J, AND B J, NOT J J", "1: J starts false", "`OR A J`"),
            ("NOT A T, AND T J, AND D J", "2: J starts false", "`OR T J`"),
            ("NOT T T, OR A T, OR B T, NOT T J", "2: T is always true here", "`AND A T`"),
            (
                "NOT A J, OR B J, AND T J, AND D J",
                "3: T starts false, so `AND T J` makes J false",
                "in T first",
            ),
            ("NOT A J, OR T J", "2: T starts false, so `OR T J` does nothing", "in T first"),
            (
                "NOT A J, AND B J, NOT C J, AND D J",
                "3: `NOT C J` overwrites J",
                "`NOT C T` and then `OR T J`",
            ),
            ("NOT A T, NOT B T, OR T J", "2: `NOT B T` overwrites T", "`OR T J`"),
            (
                "OR D T, NOT A J, NOT B J, AND T J",
                "3: `NOT B J` overwrites J",
                "replaces its target",
            ),
            ("NOT A J, AND D T", "2: nothing reads T", "`AND D J`"),
            ("NOT A T, OR B T, AND D T", "3: nothing reads T", "`OR T J`"),
            ("NOT A J, OR J T", "2: nothing reads T", "or write `OR T J`"),
            ("OR A T, AND B T", "2: nothing reads T", "`NOT T J`"),
            ("OR A J, AND B J, NOT T J", "3: `NOT T J` overwrites J", "`NOT J J`"),
            ("NOT A T, OR T J, OR B T, AND T J", "3: with what T holds already", "`NOT B T`"),
            ("NOT A J, OR J J", "2: `OR J J` combines J with itself", "`OR T J`"),
            ("NOT A T, OR T J, OR A T, AND T J", "3: with what T holds already", "`NOT T T`"),
            (
                "NOT A J, NOT B T, OR T J, NOT C T, OR T J, AND D T, AND T J",
                "6: with what T",
                "`NOT D T`",
            ),
            ("NOT A J, NOT B T, OR T J, OR C T, OR T J, AND D J", "4: with what T", "`NOT C T`"),
            ("NOT A J, NOT C T, OR T T, AND D J", "3: `OR T T` combines", "`OR T J`"),
            ("OR A T, AND B T, AND C T, AND D J", "3: nothing reads T", "`NOT T J`"),
            ("NOT A J, NOT B J, OR T J, NOT C T, OR T J", "2: `NOT B J` overwrites", "`NOT B T`"),
        ] {
            let advice = advice(script);
            assert!(advice.len() == 1 && advice[0].starts_with(cause), "{script}: {advice:?}");
            assert!(
                advice[0].contains(repair) && !advice[0].contains("delete"),
                "{script}: {advice:?}"
            );
        }
    }

    #[test]
    fn lines_that_are_only_spare_may_be_deleted() {
        assert_eq!(advice("OR A J, OR A J"), ["2: `OR A J` never changes J; delete this line"]);
        let pair = |line, side| {
            format!(
                "{line}: `NOT J J` and {side} `NOT J J` together make no difference; delete this line"
            )
        };
        assert_eq!(
            advice("NOT A J, NOT J J, NOT J J"),
            [pair(2, "a later"), pair(3, "an earlier")]
        );
    }

    #[test]
    fn a_shortest_script_gets_no_advice() {
        let mut random = fastrand::Rng::with_seed(21);
        for _ in 0..100 {
            let terms = (0..4).map(|_| {
                let (sign, not) =
                    (["&", "|", "xor"][random.usize(..3)], ["", "!"][random.usize(..2)]);
                format!("{sign} {not}{}", random.char('A'..='D'))
            });
            let text = format!("A {}", terms.collect::<Vec<_>>().join(" "));
            let best = formula::compile(&text::Source::new("formula", &text), None).unwrap();
            assert_eq!(advice(&best.to_string()), [""; 0], "{text}");
        }
    }
}

//! A boss's stats, and perhaps the player's, among other lines.
//!
//! Core's [`Parser`] has the grammar of the stats. This decides whose each line is, by a label
//! above it (`[Player]`) or before it (`Boss: HP 87`). Stats with no label are the boss's.

use day21_core::combat::{Boss, ParseError, ParseErrorKind, Parser, Stat, puzzle};

use super::{column::Field, line};
use crate::{
    combat::Side,
    text::{Failure, Source},
};

const HELP: &str = "a boss has three stats, such as\nHit Points: 109\nDamage: 8\nArmor: 2";

/// What some lines of prose say of the two sides. A fault matters only where that side is needed.
pub struct Fighters {
    pub boss: Option<Result<Boss, Failure>>,
    pub hit_points: Option<Result<u32, Failure>>,
}

/// Reads a text that is a boss and nothing else.
pub fn parse(source: &Source) -> Result<Boss, Failure> {
    finish(source, feed(source, &[&source.text])?)
}

/// Whether a line is one or more stats, and nothing else.
pub fn is_stats(line: &str) -> bool {
    let (side, stats) = split_side(line);
    // With no label, `12/21/2015` is a date.
    let is_named = side.is_some() || names_a_stat(stats);
    line::has_digit(stats)
        && is_named
        && matches!(fault(stats), None | Some(ParseErrorKind::Missing(_)))
}

/// Whether any word of a line is the name of a stat.
pub fn names_a_stat(line: &str) -> bool {
    line::fields_named(line).any(|field| matches!(field, Field::Stat(_)))
}

/// Finds the stats in the prose of a text. With no shop in it, any number must be a stat.
pub fn find(source: &Source, prose: &[&str], has_shop: bool) -> Fighters {
    let (mut section, mut boss, mut player) = (None, Vec::new(), Vec::new());
    for &line in prose {
        let (side, stats) = split_side(line);
        let is_comment = line::comment(line).is_some();
        let starts_as_stats = match fault(stats) {
            None => true,
            Some(ParseErrorKind::UnknownName | ParseErrorKind::NoSlash) => false,
            Some(_) => names_a_stat(stats),
        };
        let is_meant = match (line::has_digit(stats), has_shop) {
            (true, true) => is_stats(line) || starts_as_stats && side.or(section).is_some(),
            (false, true) => false,
            (has_digit, false) => has_digit || starts_as_stats && side.is_none(),
        };
        if is_meant && !is_comment {
            if side.or(section) == Some(Side::Player) { &mut player } else { &mut boss }
                .push(stats);
        } else if let Some(label) = line::label(line).filter(|_| side.is_some() || !is_comment) {
            // The last word decides, as in `My input`.
            section = label.split_whitespace().rev().find_map(|word| split_side(word).0);
        }
    }
    Fighters {
        boss: match boss[..] {
            [] => unread_boss(source, prose).map(Err),
            _ => Some(feed(source, &boss).and_then(|parser| finish(source, parser))),
        },
        hit_points: (!player.is_empty()).then(|| hit_points(source, &player)),
    }
}

/// Refuses prose that gives all three stats in some other way, lest another boss be fought.
fn unread_boss(source: &Source, prose: &[&str]) -> Option<Failure> {
    let is_live = |line: &&&str| {
        line::has_digit(line) && !is_stats(line) && split_side(line).0 != Some(Side::Player)
    };
    let naming = |field| {
        prose.iter().filter(is_live).find(|line| line::fields_named(line).any(|it| it == field))
    };
    let [first, damage, armor] =
        [Stat::HitPoints, Stat::Damage, Stat::Armor].map(Field::Stat).map(naming);
    let bare = prose.iter().find(|line| {
        let (side, stats) = split_side(line);
        side == Some(Side::Boss) && line::has_numbers(&stats.replace('/', " "), 3)
    });
    let unread = damage.and(armor).and(first).or(bare);
    let span = source.span_of(unread.filter(|it| line::comment(it).is_none())?);
    let message = "this looks like a boss, but its stats cannot be read";
    Some(source.error_at(span, message).with_help(HELP))
}

fn hit_points(source: &Source, lines: &[&str]) -> Result<u32, Failure> {
    let mut parser = feed(source, lines)?;
    for default in [&format!("hp {}", puzzle::HIT_POINTS), "damage 0", "armor 0"] {
        let mut completed = parser.clone();
        if push_line(&mut completed, default).is_ok() {
            parser = completed;
        }
    }
    match finish(source, parser)? {
        Boss { hit_points, damage: 0, armor: 0 } => Ok(hit_points),
        _ => Err(source.error_at(
            source.span_of(lines[0]),
            "the player has damage or armor here; expected those to come from items alone",
        )),
    }
}

/// The side that a line starts by naming, and the stats that follow.
fn split_side(line: &str) -> (Option<Side>, &str) {
    let words = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (word, rest) =
        words.split_at(words.find(|c: char| !c.is_alphabetic()).unwrap_or(words.len()));
    let is_any = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let side = if is_any(&["boss", "enemy", "monster", "input"]) {
        Some(Side::Boss)
    } else {
        is_any(&["player", "hero", "you", "me", "my"]).then_some(Side::Player)
    };
    let stats = side.map_or(line, |_| rest.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let stats = line::before_comment(stats).split('#').next().unwrap_or(stats);
    (side, stats.trim_end().trim_end_matches('.'))
}

fn push_line(parser: &mut Parser, line: &str) -> Result<(), ParseError> {
    line.bytes().chain([b'\n']).try_for_each(|byte| parser.push(byte))
}

fn fault(line: &str) -> Option<ParseErrorKind> {
    let mut parser = Parser::new();
    push_line(&mut parser, line).and_then(|()| parser.finish()).err().map(|error| error.kind())
}

/// A parser that has taken these slices of the source's text.
fn feed(source: &Source, parts: &[&str]) -> Result<Parser, Failure> {
    let (mut parser, mut fed) = (Parser::new(), 0);
    for part in parts {
        push_line(&mut parser, part).map_err(|error| {
            let ends: &[char] = match error.kind() {
                ParseErrorKind::UnknownName | ParseErrorKind::Doubled(_) => &['\n', ':', '='],
                _ => &['\n', '#'],
            };
            let rest = part.get(error.offset().saturating_sub(fed)..).unwrap_or(part);
            let culprit = rest.split(ends).next().unwrap_or(rest).trim_end();
            source.error_at(source.span_of(culprit), error.to_string())
        })?;
        fed += part.len() + 1;
    }
    Ok(parser)
}

fn finish(source: &Source, parser: Parser) -> Result<Boss, Failure> {
    parser.finish().map_err(|error| source.error(error.to_string()).with_help(HELP))
}

//! A droid's path as an SVG picture: the path over the hull, and under it one row for each decision,
//! with each sensor below the cell that it sees.

use svg::{
    Document, Node,
    node::element::{Circle, Group, Path, Rectangle, Text, Title},
};

use super::path::{Decision, DroidPath};
use crate::text::Failure;

/// The picture is about as tall as it is wide, and viewers give up at 32,768 pixels.
const MAX_CELLS: usize = 1000;

const CELL: usize = 30;
const MARGIN: usize = 20;
const HULL_TOP: usize = 130;
const ROWS_TOP: usize = HULL_TOP + 56;
const ROW: usize = 28;
const NOTE_WIDTH: usize = 270;
const MIN_WIDTH: usize = 520;
const DROID_RADIUS: usize = 7;

// The picture brings its own background, so that it reads the same on light and dark pages.
const PAPER: &str = "#fbfaf7";
const INK: &str = "#24292f";
const FAINT: &str = "#667080";
const GROUND: &str = "#566273";
const PATH: &str = "#0b62c4";
const CHANCE: &str = "#a85d00";
const FALL: &str = "#c62828";
const SAFE: &str = "#1a7f37";

/// The whole SVG file.
pub fn svg(path: &DroidPath) -> Result<String, Failure> {
    let length = path.hull.len();
    if length > MAX_CELLS {
        let message = format!("a hull of {length} cells is past the limit of {MAX_CELLS} for SVG");
        return Err(Failure::too_large(message));
    }
    let last_seen = path.decisions.last().map_or(0, |d| d.cell + usize::from(path.mode.range()));
    let cells = length.max(last_seen + 1);
    let width = (left(cells) + NOTE_WIDTH).max(MIN_WIDTH);
    let height = ROWS_TOP + path.decisions.len() * ROW + MARGIN;
    let verdict = path.verdict();

    let mut picture = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "sans-serif")
        .set("font-size", 14)
        .add(Title::new(verdict.join(" ")))
        .add(block(0, 0, width, height).set("rx", 8).set("fill", PAPER));
    for (line, sentence) in verdict.iter().enumerate() {
        let weight = if line == 0 { "bold" } else { "normal" };
        picture.append(text(sentence, MARGIN, 30 + 20 * line, INK).set("font-weight", weight));
    }
    picture.append(hull(path, cells));
    picture.append(course(path));
    for (row, &decision) in path.decisions.iter().enumerate() {
        picture.append(decision_row(path, decision, ROWS_TOP + row * ROW, left(cells)));
    }
    Ok(format!("{picture}\n"))
}

/// The ground beyond the hull's last cell is paler.
fn hull(path: &DroidPath, cells: usize) -> Group {
    let mut group = Group::new().set("font-size", 11).set("text-anchor", "middle");
    for cell in 0..cells {
        if path.is_ground(cell) {
            let ground = block(left(cell) + 1, HULL_TOP, CELL - 2, 24).set("fill", GROUND);
            let is_beyond = cell >= path.hull.len();
            group.append(if is_beyond { ground.set("opacity", "0.35") } else { ground });
        }
        group.append(text(&cell.to_string(), middle(cell), HULL_TOP + 40, FAINT));
    }
    group
}

fn course(path: &DroidPath) -> Group {
    let level = HULL_TOP - DROID_RADIUS - 1;
    let moves = path.decisions.iter().map(|decision| {
        let across = (decision.destination() - decision.cell) * CELL;
        if decision.j { format!("q{} -100 {across} 0", across / 2) } else { format!("h{across}") }
    });
    let (drop, colour) = if path.fell_at.is_some() { (22, FALL) } else { (0, SAFE) };
    let course = format!("M{} {level}{}v{drop}", middle(0), moves.collect::<String>());
    let line = Path::new().set("d", course).set("fill", "none").set("stroke", PATH);
    let mut group = Group::new().add(line.set("stroke-width", 2));
    for decision in &path.decisions {
        group.append(droid(decision.cell, level, colour_of(path, *decision)));
    }
    group.add(droid(path.end(), level + drop, colour))
}

fn decision_row(path: &DroidPath, decision: Decision, top: usize, notes_left: usize) -> Group {
    let (colour, baseline) = (colour_of(path, decision), top + 16);
    let mut group = Group::new().add(droid(decision.cell, top + 11, colour));
    for (cell, sensor) in (decision.cell + 1..).zip(path.mode.sensors()) {
        let sees_ground = decision.reading.sees_ground(sensor);
        let (fill, letter) = if sees_ground { (GROUND, PAPER) } else { (PAPER, INK) };
        let tile = block(left(cell) + 2, top, CELL - 4, 22).set("rx", 3);
        group.append(tile.set("fill", fill).set("stroke", GROUND));
        let letter = text(&sensor.letter().to_string(), middle(cell), baseline, letter);
        group.append(letter.set("text-anchor", "middle"));
    }
    let [t, j] = decision.registers();
    let remark = if path.last_chance == Some(decision.cell) { " (last chance)" } else { "" };
    let action = format!("{} to {}{remark}", decision.action(), decision.destination());
    group.append(text(&format!("T={t} J={j}"), notes_left + 10, baseline, INK));
    group.add(text(&action, notes_left + 82, baseline, colour))
}

fn colour_of(path: &DroidPath, decision: Decision) -> &'static str {
    if path.last_chance == Some(decision.cell) { CHANCE } else { PATH }
}

fn left(cell: usize) -> usize {
    MARGIN + cell * CELL
}

fn middle(cell: usize) -> usize {
    left(cell) + CELL / 2
}

fn droid(cell: usize, y: usize, colour: &str) -> Circle {
    Circle::new().set("cx", middle(cell)).set("cy", y).set("r", DROID_RADIUS).set("fill", colour)
}

fn block(x: usize, y: usize, width: usize, height: usize) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}

fn text(content: &str, x: usize, y: usize, colour: &str) -> Text {
    Text::new(content).set("x", x).set("y", y).set("fill", colour)
}

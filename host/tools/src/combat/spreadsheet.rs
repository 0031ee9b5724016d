//! Advice as CSV, with a row for each boss or for each item.

use super::{advice::Advice, loadout::NamedLoadout};
use crate::text::printable;

/// What makes a spreadsheet take a cell for a formula, in ASCII and at full width.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A row for each boss. An answer that does not exist is an empty cell, so advice that is past a
/// limit has no row.
pub fn bosses(advice: &[Advice]) -> String {
    let rows = advice.iter().filter_map(|advice| {
        let answers = [advice.cheapest_win.as_ref(), advice.costliest_loss.as_ref()?.as_ref()];
        let boss = advice.matchup.boss;
        let mut row = vec![text(advice.name.as_deref().unwrap_or("boss"))];
        row.extend([boss.hit_points, boss.damage, boss.armor].map(|stat| stat.to_string()));
        row.extend(answers.map(|answer| number(answer.map(|it| it.total.cost))));
        row.extend(
            answers.map(|answer| text(&answer.map(NamedLoadout::names).unwrap_or_default())),
        );
        Some(row)
    });
    write("name,hit_points,damage,armor,cheapest_win,costliest_loss,win_items,loss_items", rows)
}

/// A row for each item, against each boss. Bosses with names get a column for them.
pub fn items(advice: &[Advice]) -> String {
    let rows = advice.iter().flat_map(|advice| {
        advice.items.iter().flatten().map(|item| {
            let names = advice.name.as_deref().into_iter().chain([&*item.slot, &item.name]);
            let mut row: Vec<_> = names.map(text).collect();
            row.extend([item.cost, item.damage, item.armor].map(|stat| stat.to_string()));
            row.push(number(item.cheapest_win));
            row.extend([item.needed, item.redundant].map(|flag| flag.to_string()));
            row.push(text(&item.betters(usize::MAX)));
            row
        })
    });
    let boss = if advice.iter().any(|advice| advice.name.is_some()) { "boss," } else { "" };
    write(
        &format!("{boss}slot,name,cost,damage,armor,cheapest_win,needed,redundant,outdone_by"),
        rows,
    )
}

fn number(value: Option<u64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A leading apostrophe keeps a cell text. Some spreadsheets split at semicolons, and others trim.
fn text(name: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_MARKS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(name).split_inclusive(';').map(guarded).collect()
}

fn write(header: &str, mut rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut bytes = format!("{header}\n").into_bytes();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    rows.try_for_each(|row| writer.write_record(row)).expect("rows of one width go into memory");
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}

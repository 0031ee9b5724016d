//! The text of what each item is worth.

use day21_tools::{combat::ItemWorth, text::printable};

use super::table::{
    Align::{Left, Right},
    table,
};

const MAX_BETTERS_NAMED: usize = 3;

/// A row for each item, and then the items that stand out.
pub fn items(items: &[ItemWorth]) -> String {
    let row = |item: &ItemWorth| {
        let [cost, damage, armor] = [item.cost, item.damage, item.armor].map(|it| it.to_string());
        let (slot, name) = (printable(&item.slot), printable(&item.name));
        [
            slot,
            name,
            cost,
            damage,
            armor,
            gold(item.cheapest_win),
            printable(&item.betters(MAX_BETTERS_NAMED)),
        ]
    };
    let [cost, damage, armor, win] =
        ["cost", "damage", "armor", "cheapest win"].map(|it| (it, Right));
    let columns = [("slot", Left), ("item", Left), cost, damage, armor, win, ("outdone by", Left)];
    let mut text = table(columns, &items.iter().map(row).collect::<Vec<_>>());
    text += &remark("Every cheapest win needs", items.iter().filter(|item| item.needed));
    if items.iter().any(|item| item.cheapest_win.is_some()) {
        text += &remark("No win includes", items.iter().filter(|item| item.cheapest_win.is_none()));
    }
    text + &redundant(items)
}

pub fn redundant(items: &[ItemWorth]) -> String {
    remark(
        "Nobody should buy, as better items fill the slot:",
        items.iter().filter(|it| it.redundant),
    )
}

/// A line that names these items, if there are any.
pub fn remark<'a>(opening: &str, items: impl Iterator<Item = &'a ItemWorth>) -> String {
    let names = names(items);
    if names.is_empty() { names } else { format!("  {opening} {names}.\n") }
}

pub fn names<'a>(items: impl Iterator<Item = &'a ItemWorth>) -> String {
    items.map(|item| printable(&item.name)).collect::<Vec<_>>().join(", ")
}

pub fn gold(cost: Option<u64>) -> String {
    cost.map_or("none".into(), |cost| cost.to_string())
}

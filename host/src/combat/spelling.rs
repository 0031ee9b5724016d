//! When two spellings are one name.

use unicode_normalization::UnicodeNormalization;

/// A name as it is compared: case, spacing and the way that Unicode composes it do not count.
pub fn key(name: &str) -> String {
    let name: String = name.nfkc().collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A slot's name as it is compared: nor do a plural, the "u" of "armour", or how words are joined.
pub fn stem(name: &str) -> String {
    let stem = singular(&key(name)).replace("armour", "armor");
    // `Gem 1-1` is not `Gem 11`.
    if stem.contains(char::is_numeric) { stem } else { stem.replace([' ', '-', '_'], "") }
}

/// One form for a noun and its regular plural, though not always a word: "axe" becomes "ax".
fn singular(name: &str) -> String {
    let has_noun = |name: &&str| name.chars().rev().take_while(|c| c.is_alphabetic()).count() >= 3;
    let name =
        name.strip_suffix('s').filter(|it| has_noun(it) && !it.ends_with('s')).unwrap_or(name);
    let hisses = |name: &&str| ["x", "ch", "sh", "ss"].iter().any(|end| name.ends_with(end));
    match name.strip_suffix("ie") {
        Some(root) => format!("{root}y"),
        None => name.strip_suffix('e').filter(hisses).unwrap_or(name).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slot_has_one_stem() {
        for names in [
            &["Hat", "HATS", "Ｈａｔ"][..],
            &["Armor", "armours"],
            &["Accessory", "accessories"],
            &["Axe", "axes"],
            &["Torch", "torches"],
            &["Cuirass", "cuirasses"],
            &["Off hand", "off-hand", "Offhands"],
            &["Épée", "E\u{301}pe\u{301}es"],
        ] {
            assert!(names.iter().all(|name| stem(name) == stem(names[0])), "{names:?}");
        }
    }

    #[test]
    fn different_slots_have_different_stems() {
        for (a, b) in [("Cap", "Capes"), ("Ring S", "Rings"), ("A", "As"), ("Gem 1-1", "Gem 11")] {
            assert_ne!(stem(a), stem(b));
        }
    }
}

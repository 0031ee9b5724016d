//! When two spellings are one name.

use unicode_normalization::UnicodeNormalization;

/// Looking for look-alikes takes every pair, so more names than this are not checked.
const MAX_COMPARED: usize = 200;

/// A name as it is compared: case, spacing and the way that Unicode composes it do not count.
pub fn key(name: &str) -> String {
    let name: String = name.nfkc().collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// A slot's name as it is compared: nor do a plural, the "u" of "armour", how words are joined, or
/// a stop at the end.
pub fn stem(name: &str) -> String {
    let stem =
        singular(key(name).trim_end_matches(['.', ',', ';', ':'])).replace("armour", "armor");
    // `Gem 1-1` is not `Gem 11`.
    if stem.contains(char::is_numeric) { stem } else { stem.replace([' ', '-', '_'], "") }
}

/// One form for a noun and its regular plural, though not always a word: "axe" becomes "ax".
fn singular(name: &str) -> String {
    let has_noun = |name: &&str| name.chars().rev().take_while(|c| c.is_alphabetic()).count() >= 3;
    let name =
        name.strip_suffix('s').filter(|it| has_noun(it) && !it.ends_with('s')).unwrap_or(name);
    let takes_es_plural =
        |name: &&str| ["x", "ch", "sh", "ss"].iter().any(|end| name.ends_with(end));
    match name.strip_suffix("ie") {
        Some(root) => format!("{root}y"),
        None => name.strip_suffix('e').filter(takes_es_plural).unwrap_or(name).into(),
    }
}

/// The indexes of slot names that are one edit apart, and so probably one name spelt two ways.
pub fn look_alikes(names: &[&str]) -> Vec<[usize; 2]> {
    let names = if names.len() > MAX_COMPARED { &[] } else { names };
    let words: Vec<_> =
        names.iter().zip(0..).filter_map(|(name, at)| Some((at, comparable_word(name)?))).collect();
    let pair = |(count, (at, word)): (usize, &(usize, String))| {
        let mut earlier = words[..count].iter();
        Some([earlier.find(|(_, other)| strsim::osa_distance(other, word) <= 1)?.0, *at])
    };
    words.iter().enumerate().filter_map(pair).collect()
}

/// Whether a name is one edit from this stem.
pub fn is_slip_for(name: &str, stem: &str) -> bool {
    comparable_word(name).is_some_and(|word| strsim::osa_distance(&word, stem) == 1)
}

/// The stem of a name that is one word, and of a length at which one changed letter means a slip.
/// Names such as `Gem 1` and `Gem 2`, or `Ring L` and `Ring R`, are meant to be alike.
fn comparable_word(name: &str) -> Option<String> {
    // A stray mark would hide a plural's ending.
    let word = stem(name.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_one_word = !name.contains(|c: char| c.is_numeric() || " _-".contains(c));
    (is_one_word && (4..40).contains(&word.len())).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slot_has_one_stem() {
        for names in [
            &["Hat", "HATS", "Hats.", "Ｈａｔ"][..],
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

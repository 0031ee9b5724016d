//! Wording that many messages share.

/// Edit distance takes quadratic time, so longer text gets no suggestion.
const LONGEST_SUGGESTED: usize = 64;

/// "1 step", "2 steps".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The known word that `typed` is most likely a typo for, in any letter case. Of two as likely, it
/// is the first in the alphabet.
pub fn nearest<T: AsRef<str> + Ord>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    if typed.len() > LONGEST_SUGGESTED {
        return None;
    }
    let typed = typed.to_lowercase();
    let max_typos = typed.len().div_ceil(3).min(4);
    let similar =
        known.into_iter().filter(|it| it.as_ref().len().abs_diff(typed.len()) <= max_typos);
    let scored = similar.map(|it| (strsim::osa_distance(&typed, &it.as_ref().to_lowercase()), it));
    scored.filter(|&(distance, _)| distance <= max_typos).min().map(|(_, word)| word)
}

/// The advice that offers a word.
pub fn did_you_mean(word: impl AsRef<str>) -> String {
    format!("did you mean `{}`?", word.as_ref())
}

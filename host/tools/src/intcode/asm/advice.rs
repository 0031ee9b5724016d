//! Advice on a word that is no instruction.
//!
//! Mnemonics are so short that near spellings mean other things: `gt` is one letter from `lt`, and
//! `and` from `add`. So a word is looked up by its meaning, or must have the very same letters.

use std::collections::BTreeSet;

use super::syntax::{DIRECTIVES, instructions};
use crate::text::words::{did_you_mean, nearest};

/// What other assemblers call our instructions.
const SYNONYMS: [(&str, &str); 11] = [
    ("jnz", "jt jit jmpt jtrue jnez bnz bnez"),
    ("jz", "jf jif jmpf jfalse jez jeqz bz beqz"),
    ("mul", "mult imul multiply"),
    ("lt", "slt lth less"),
    ("eq", "seq eql equal equals"),
    ("in", "inp input read"),
    ("out", "outp output write print"),
    ("arb", "rbo srb rel adj"),
    ("jmp", "jump goto j br bra"),
    ("mov", "move cp cpy copy set"),
    ("hlt", "halt stop end exit hcf"),
];

/// Instructions that Intcode lacks, and how it does without them.
const IDIOMS: [(&str, &str); 6] = [
    ("sub neg", "to negate a number, multiply it by -1; to subtract it, add that"),
    ("inc dec", "to count, write `add [a], 1, [a]`, or -1"),
    ("gt sgt", "for a > b, write `lt b, a, c`"),
    ("ne neq sne", "for a != b, write `eq a, b, c`, and test `c` for 0"),
    ("ge geq gte", "for a >= b, write `lt a, b, c`, and test `c` for 0"),
    ("le leq lte", "for a <= b, write `lt b, a, c`, and test `c` for 0"),
];

/// What the writer of this word most likely wants.
pub fn guess(word: &str) -> Option<String> {
    if word.starts_with('.') {
        return nearest(word, DIRECTIVES).map(did_you_mean);
    }
    let word = word.to_lowercase();
    let has_word = |words: &str| words.split(' ').any(|it| it == word);
    if let Some((_, idiom)) = IDIOMS.into_iter().find(|it| has_word(it.0)) {
        return Some(idiom.into());
    }
    let synonym = SYNONYMS.into_iter().find(|it| has_word(it.1)).map(|it| it.0);
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    let slip =
        || instructions().find(|it| word.len() <= it.len() + 1 && letters(it) == letters(&word));
    let undotted = || DIRECTIVES.into_iter().find(|it| it[1..].eq_ignore_ascii_case(&word));
    synonym.or_else(slip).or_else(undotted).map(did_you_mean)
}

/// A [`guess`], or else what there is to choose from.
pub fn advice(word: &str) -> String {
    guess(word).unwrap_or_else(|| {
        format!("the instructions are {}", instructions().collect::<Vec<_>>().join(", "))
    })
}

//! Intcode files.

use std::path::Path;

use day21_core::intcode;

use super::Source;
use crate::failure::Failure;

/// The cells of the program in a file.
pub fn read(path: &Path) -> Result<Vec<i64>, Failure> {
    parse(&Source::read(path)?)
}

pub fn parse(source: &Source) -> Result<Vec<i64>, Failure> {
    source.expect_content()?;
    intcode::parse(&source.text).collect::<Result<_, _>>().map_err(|error| {
        let rest = source.text.get(error.offset()..).unwrap_or_default();
        let length = rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len());
        source.error_at(error.offset()..error.offset() + length.max(1), error.to_string())
    })
}

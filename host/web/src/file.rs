//! What a dropped file holds, so that the page can give it to the tab that has a use for it.

use day21_tools::{
    combat::{Inputs, Scenario},
    intcode::{Program, program},
    spring::{hulls::HullFile, script::Rule},
    text::{Failure, Source},
};
use serde_json::{Value, json};

/// The text in a file's bytes, and which reader accepts it.
pub fn read(name: &str, bytes: &[u8]) -> Result<Value, Failure> {
    let source = Source::decode(name, bytes)?;
    source.expect_content()?;
    Ok(json!({"name": name, "text": source.verbatim().text, "kind": kind(&source)}))
}

fn kind(source: &Source) -> &'static str {
    let has_boss = || Scenario::from_file(source.clone()).is_ok();
    let as_shop = || Inputs { shop: Some(source.clone()), ..Inputs::default() };
    if program::parse(source).is_ok() {
        "intcode"
    } else if Scenario::read(as_shop()).is_ok() {
        if has_boss() { "boss_and_shop" } else { "shop" }
    } else if has_boss() {
        "boss"
    } else if Program::read(source).is_ok() {
        "assembly"
    } else if Rule::read(source, None).is_ok_and(|rule| !rule.is_empty()) {
        "script"
    } else if HullFile::read(source).is_ok() {
        "hull"
    } else if source.text.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        // Damaged Intcode gets its own reader's error, and replaces nobody's script.
        "intcode"
    } else {
        "unknown"
    }
}

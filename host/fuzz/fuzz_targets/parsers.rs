//! Every text format. The first byte picks the parser, and the rest is the file. Each file must be
//! read, or refused with a diagnostic that renders.

#![no_main]
#![allow(
    dead_code,
    unused_imports,
    reason = "the binary has no library, so its modules are built in"
)]

#[path = "../../src/asm/mod.rs"]
mod asm;
#[path = "../../src/combat"]
mod combat {
    pub mod boss;
    pub mod names;
    pub mod shop;
    pub mod spelling;
}
#[path = "../../src/disasm/mod.rs"]
mod disasm;
#[path = "../../src/failure.rs"]
mod failure;
#[path = "../../src/formula/mod.rs"]
mod formula;
#[path = "../../src/input/mod.rs"]
mod input;
#[path = "../../src/output/mod.rs"]
mod output;
#[path = "../../src/workbench/script_file.rs"]
mod script_file;

use self::{failure::Failure, input::Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [format, file @ ..] = bytes else { return };
    let outcome =
        Source::decode("file".into(), file.to_vec()).and_then(|source| read(*format, &source));
    if let Err(failure) = outcome {
        assert!(output::diagnostic::render_error(&failure).contains("file"));
    }
});

fn read(format: u8, source: &Source) -> Result<(), Failure> {
    match format {
        b'a' => asm::assemble(source).map(drop),
        b'b' => combat::boss::parse(source).map(drop),
        b'f' => formula::parse(source).map(drop),
        b'h' => input::hulls::parse(source).map(drop),
        b'i' => input::intcode::parse(source).map(|cells| {
            let listing = Source::new("listing", disasm::disassemble(&cells));
            assert_eq!(asm::assemble(&listing).unwrap(), cells);
        }),
        b'j' => script_file::parse(source).map(drop),
        b's' => combat::shop::parse(source).map(drop),
        _ => Ok(()),
    }
}

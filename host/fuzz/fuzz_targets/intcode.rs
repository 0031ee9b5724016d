//! The Intcode tools' grammars. The first byte picks one, and the rest is the file. Each file must
//! be read or refused, and whatever is read must run without a panic.

#![no_main]

use day21_tools::{
    intcode::{
        Console, Input, NumberReader, Options, Program, asm,
        debug::{Command, Session},
        disasm,
        drive::Driver,
    },
    text::{Failure, Source},
};
use day21_vm::Vm;

const HANOI: &str = include_str!("../../../docs/examples/hanoi.s");
const CELLS: usize = 512;
/// A short line can ask for 33 million cells, or a million lines.
const MOST_SHOWN: usize = 1_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [grammar, file @ ..] = bytes else { return };
    let _refusal = Source::decode("file", file).and_then(|source| match grammar {
        b'p' => program(&source),
        b'n' => numbers(&source),
        b'c' => debug(Program::read(&Source::new("hanoi.s", HANOI))?, &source.text),
        b'r' => drive(&source),
        _ => Ok(()),
    });
});

struct Silent;

impl Console for Silent {
    fn output(&mut self, _: i64) -> Result<(), Failure> {
        Ok(())
    }

    fn input(&mut self) -> Result<Option<Input>, Failure> {
        Ok(None)
    }

    fn progress(&mut self, _: u64) -> Result<(), Failure> {
        Ok(())
    }
}

fn options() -> Options {
    Options { max_steps: Some(2_000), ..Options::default() }
}

fn program(source: &Source) -> Result<(), Failure> {
    let program = Program::read(source)?;
    if program.cells.len() > CELLS {
        return Ok(());
    }
    let listing = Source::new("listing", disasm::disassemble(&program.cells).source);
    assert_eq!(asm::assemble(&listing).unwrap().cells, program.cells);
    debug(program, "input 1,2\nnext\nlist 0 99\ncontinue\nlist\nbt\nprofile\nundo\nfinish")
}

/// Lines give the same numbers one at a time as all at once.
fn numbers(source: &Source) -> Result<(), Failure> {
    let (whole, mut reader) =
        (Input::numbers(source, "")?.into_values().unwrap(), NumberReader::default());
    let mut read =
        |line| reader.read(&Source::new("line", line), "").unwrap().into_values().unwrap();
    assert_eq!(source.text.split_inclusive('\n').flat_map(&mut read).collect::<Vec<_>>(), whole);
    Ok(())
}

fn debug(program: Program, script: &str) -> Result<(), Failure> {
    let mut session =
        Session::new(Vm::new(), program, Options { max_memory: Some(CELLS), ..options() })?;
    for command in script.lines().flat_map(Command::parse) {
        if !matches!(command, Command::Print(_, MOST_SHOWN..) | Command::List(_, MOST_SHOWN..))
            && let Ok(reply) = session.execute(&command, &mut Silent)
        {
            assert!(serde_json::to_value(reply).unwrap().is_object());
        }
    }
    Ok(())
}

fn drive(requests: &Source) -> Result<(), Failure> {
    let program = Program::read(&Source::new("hanoi.s", HANOI))?;
    let mut driver =
        Driver::new(program, Options { max_memory: Some(CELLS), ..options() }, 1 << 20)?;
    for reply in requests.text.lines().flat_map(|request| driver.serve(request.as_bytes())) {
        assert!(reply.report.steps <= 2_000);
    }
    Ok(())
}

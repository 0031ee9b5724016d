//! What a line of assembly can say. Every `&str` is a slice of the source, and so its own place.

use std::collections::TryReserveError;

use day21_core::intcode::{Mode, Opcode};

use crate::text::{
    Failure, Source,
    words::{did_you_mean, nearest},
};

pub const OPCODES: [Opcode; 10] = [
    Opcode::Add,
    Opcode::Multiply,
    Opcode::Input,
    Opcode::Output,
    Opcode::JumpIfTrue,
    Opcode::JumpIfFalse,
    Opcode::LessThan,
    Opcode::Equals,
    Opcode::AdjustBase,
    Opcode::Halt,
];

pub const DIRECTIVES: [&str; 7] =
    [".SYMBOL", ".FRAME", ".ENDFRAME", ".EOF", ".EOI", ".IMPORT", ".EXPORT"];
const PSEUDO_INSTRUCTIONS: [&str; 4] = ["db", "ds", "call", "ret"];
/// These are no keywords, as xzintbit's language lets a label have their names.
const SHORTHANDS: [&str; 2] = ["mov", "jmp"];

/// Every word that starts a statement, but for the directives.
pub fn instructions() -> impl Iterator<Item = &'static str> {
    OPCODES.into_iter().map(mnemonic).chain(PSEUDO_INSTRUCTIONS).chain(SHORTHANDS)
}

pub fn is_keyword(word: &str) -> bool {
    OPCODES.map(mnemonic).contains(&word)
        || PSEUDO_INSTRUCTIONS.contains(&word)
        || DIRECTIVES.contains(&word)
        || matches!(word, "rb" | "ip")
}

/// A name's parts on each side of its dot. `split_once` is slow to start on so short a text.
pub fn split_child(name: &str) -> Option<(&str, &str)> {
    name.bytes().position(|byte| byte == b'.').map(|dot| (&name[..dot], &name[dot + 1..]))
}

pub const fn mnemonic(opcode: Opcode) -> &'static str {
    match opcode {
        Opcode::Add => "add",
        Opcode::Multiply => "mul",
        Opcode::Input => "in",
        Opcode::Output => "out",
        Opcode::JumpIfTrue => "jnz",
        Opcode::JumpIfFalse => "jz",
        Opcode::LessThan => "lt",
        Opcode::Equals => "eq",
        Opcode::AdjustBase => "arb",
        Opcode::Halt => "hlt",
    }
}

/// A number as written. It is wider than a cell so that `-9223372036854775808` is a sign and a
/// magnitude like any other; only a cell's final value has to fit.
pub type Number = i128;

pub type Parsed<'a, T> = Result<T, AsmError<'a>>;

pub enum Statement<'a> {
    /// `name:`, or `+2 = name:` for a cell further on.
    Label {
        name: &'a str,
        offset: Number,
    },
    /// `.SYMBOL name value`
    Constant {
        name: &'a str,
        value: Value<'a>,
    },
    /// `.FRAME parameters; locals; temporaries`
    Frame {
        text: &'a str,
        lists: [Vec<&'a str>; 3],
    },
    EndFrame {
        text: &'a str,
    },
    EndOfFile,
    Instruction {
        text: &'a str,
        opcode: Opcode,
        operands: Vec<Operand<'a>>,
    },
    Call {
        target: Operand<'a>,
    },
    Return {
        parameters: Value<'a>,
    },
    /// One string of a `db`.
    Text {
        text: &'a str,
        bytes: Vec<u8>,
    },
    /// `ds count, value`, or one value of a `db`.
    Fill {
        count: Value<'a>,
        value: Value<'a>,
    },
}

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub mode: Mode,
    pub value: Value<'a>,
}

impl<'a> Operand<'a> {
    /// An operand that the source only implies. An error in it is shown at `text`.
    pub fn literal(text: &'a str, mode: Mode, number: Number) -> Self {
        Self { mode, value: Value::new(text, Some(number)) }
    }
}

/// A constant expression.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub text: &'a str,
    /// What it comes to, if it has no name in it.
    pub number: Option<Number>,
    /// From that to the cell, which differs only within a `call` or a `ret`.
    pub adjust: fn(Number) -> Number,
}

impl<'a> Value<'a> {
    pub fn new(text: &'a str, number: Option<Number>) -> Self {
        Self { text, number, adjust: std::convert::identity }
    }
}

/// Something wrong with a part of the source.
pub struct AsmError<'a> {
    pub text: &'a str,
    failure: Failure,
}

impl<'a> AsmError<'a> {
    pub fn new(text: &'a str, message: impl Into<String>) -> Self {
        Self { text, failure: Failure::bad_input(message) }
    }

    pub fn too_large(text: &'a str, message: String) -> Self {
        Self { text, failure: Failure::too_large(message) }
    }

    /// For `map_err`, where the system refuses the memory for this part of the source.
    pub fn no_memory(text: &'a str) -> impl FnOnce(TryReserveError) -> Self {
        move |refusal| Self { text, failure: refusal.into() }
    }

    /// Whether the program has outgrown a limit, so that going on is pointless.
    pub fn is_past_limit(&self) -> bool {
        self.failure.kind == "too_large"
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { failure: self.failure.with_help(help), ..self }
    }

    /// Suggests the candidate that is closest to the error's text, if any is close.
    pub fn suggesting(self, candidates: impl Iterator<Item = impl AsRef<str> + Ord>) -> Self {
        match nearest(self.text, candidates) {
            Some(word) => self.with_help(did_you_mean(word)),
            None => self,
        }
    }

    pub fn locate(self, source: &Source) -> Failure {
        self.failure.at(source.place(source.span_of(self.text)))
    }
}

/// A frame's names, numbered downward so that the last local is at `rb`. The return address lies
/// between the parameters and the locals.
pub fn frame_offsets<'a>(lists: &[Vec<&'a str>; 3]) -> impl Iterator<Item = (&'a str, Number)> {
    let [parameters, locals, temporaries] = lists;
    let top = (parameters.len() + locals.len()) as Number;
    let below_return = locals.iter().chain(temporaries).map(Some);
    let slots = parameters.iter().map(Some).chain([None]).chain(below_return);
    slots.zip(0..).filter_map(move |(name, depth)| Some((*name?, top - depth)))
}

/// A piece of the source for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(60)];
    format!("`{shown}{}`", if shown.len() < text.len() { "..." } else { "" })
}

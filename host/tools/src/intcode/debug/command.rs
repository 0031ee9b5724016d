//! What can be typed at the debugger.

use std::{fmt::Write, str::FromStr};

use super::{address::Address, points::Watch};
use crate::{
    intcode::{asm::syntax::quoted, inputs::Input},
    text::{Failure, Source},
};

/// How many lines or cells one command may ask for.
pub const MAX_COUNT: usize = 1_000_000;
const STEPS: &str = "a number of steps";
const VALUE: &str = "a 64-bit whole number";

/// Each command's usage, short form and purpose.
const COMMANDS: [(&str, &str, &str); 25] = [
    ("step [N]", "s", "run one instruction, or exactly N"),
    ("back [N]", "rs", "undo one instruction, or exactly N"),
    ("next", "n", "run one statement, and all of any call that it makes"),
    ("finish", "f", "run until this call has returned"),
    ("continue", "c", "run to the next breakpoint or watched write"),
    ("reverse", "rc", "run backward to the previous one"),
    ("goto STEP", "g", "go to that step of the run; 0 is the start"),
    ("break ADDRESS", "b", "stop before the instruction there"),
    ("watch ADDRESS [VALUE]", "w", "stop after a write to the cell, or a write of VALUE"),
    ("watch ADDRESS N cells", "w", "stop after a write to any of N cells"),
    ("delete [ADDRESS]", "d", "remove the breakpoint and watchpoint there, or all"),
    ("info", "i", "show the breakpoints and watchpoints"),
    ("print ADDRESS [N]", "p", "show a cell, or N cells"),
    ("registers", "r", "show pc, rb, the step and the waiting inputs"),
    ("list [ADDRESS [N]]", "l", "show the code around pc, or N lines from ADDRESS"),
    ("backtrace [N]", "bt", "show the calls in progress, or the N innermost"),
    ("who ADDRESS", "", "show which instruction last wrote the cell"),
    ("profile [N]", "", "show the N addresses run most often so far"),
    ("set ADDRESS|pc|rb VALUE", "", "change a cell or a register"),
    ("input VALUES", "", "add inputs, such as 1,-2,3"),
    ("text [LINE]", "t", "add a line of text, and its line end, to the inputs"),
    ("discard", "", "remove the waiting inputs, to give others"),
    ("undo", "u", "go back to before the last line of input, and discard it"),
    ("help", "h", "show this"),
    ("quit", "q", "leave"),
];

/// A command with its arguments.
#[allow(missing_docs, reason = "`help` describes each")]
#[derive(Clone)]
pub enum Command {
    Step(u64),
    Back(u64),
    Next,
    Finish,
    Continue,
    Reverse,
    Goto(u64),
    Break(Address),
    Watch(Address, Watch),
    Delete(Option<Address>),
    Info,
    Print(Address, usize),
    Registers,
    List(Option<Address>, usize),
    Backtrace(usize),
    Who(Address),
    Profile(usize),
    SetCell(Address, i64),
    SetPc(Address),
    SetBase(i64),
    Input(Input),
    Discard,
    Undo,
    Help,
    Quit,
}

impl Command {
    /// Whether a line is more than blank or a comment.
    pub fn is_in(line: &str) -> bool {
        !without_comment(line).trim().is_empty()
    }

    /// Reads one command. A comment may follow any but `text`, whose line stays whole.
    pub fn parse(line: &str) -> Result<Self, Failure> {
        let line = line.trim_start();
        let code = without_comment(line).replace('\u{A0}', " ");
        let (word, rest) = code.split_once(char::is_whitespace).unwrap_or((&code, ""));
        let name = find_name(word)?;
        let mut words = Words(rest);
        let command = match name {
            "text" => {
                let text = &line[word.len()..];
                let text = text.strip_prefix(char::is_whitespace).unwrap_or(text);
                return Ok(Self::Input(Input::Text(format!("{text}\n").into())));
            }
            "input" if !rest.trim().is_empty() => {
                let for_text = "`text` gives the program a line of text";
                return Input::numbers(&Source::new("input", rest), for_text).map(Self::Input);
            }
            _ => Self::with_arguments(name, &mut words),
        };
        let whole = command.and_then(|command| match words.next() {
            Some(extra) => Err(format!("unexpected {}", quoted(extra))),
            None => Ok(command),
        });
        whole.map_err(|message| {
            let usages = COMMANDS.iter().map(|it| it.0).filter(|usage| name_in(usage) == name);
            let usages = usages.collect::<Vec<_>>().join(", or ");
            Failure::usage(message).with_help(format!("usage: {usages}"))
        })
    }

    /// Whether an empty line after it means the same again.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Step(_)
                | Self::Back(_)
                | Self::Next
                | Self::Finish
                | Self::Continue
                | Self::Reverse
        )
    }

    pub(super) fn address(&self) -> Option<&Address> {
        match self {
            Self::Break(address)
            | Self::Watch(address, _)
            | Self::Print(address, _)
            | Self::Who(address)
            | Self::SetCell(address, _)
            | Self::SetPc(address) => Some(address),
            Self::Delete(address) | Self::List(address, _) => address.as_ref(),
            _ => None,
        }
    }

    fn with_arguments(name: &str, words: &mut Words) -> Result<Self, String> {
        Ok(match name {
            "step" => Self::Step(words.optional(STEPS)?.unwrap_or(1)),
            "back" => Self::Back(words.optional(STEPS)?.unwrap_or(1)),
            "next" => Self::Next,
            "finish" => Self::Finish,
            "continue" => Self::Continue,
            "reverse" => Self::Reverse,
            "goto" => Self::Goto(words.required(STEPS)?),
            "break" => Self::Break(words.required(Address::FORMS)?),
            "watch" => Self::Watch(words.required(Address::FORMS)?, words.watch()?),
            "delete" => Self::Delete(words.optional(Address::FORMS)?),
            "info" => Self::Info,
            "print" => Self::Print(words.required(Address::FORMS)?, words.count(1)?),
            "registers" => Self::Registers,
            "list" => Self::List(words.optional(Address::FORMS)?, words.count(10)?),
            "backtrace" => Self::Backtrace(words.count(MAX_COUNT)?),
            "who" => Self::Who(words.required(Address::FORMS)?),
            "profile" => Self::Profile(words.count(10)?),
            "set" if words.take("pc") => Self::SetPc(words.required(Address::FORMS)?),
            "set" if words.take("rb") => Self::SetBase(words.required(VALUE)?),
            "set" => Self::SetCell(words.required(Address::FORMS)?, words.required(VALUE)?),
            "input" => Self::Input(Input::Numbers(vec![words.required(VALUE)?])),
            "discard" => Self::Discard,
            "undo" => Self::Undo,
            "quit" => Self::Quit,
            _ => {
                // There is one page of help, whatever topic is asked for.
                words.next();
                Self::Help
            }
        })
    }
}

pub fn help() -> String {
    let mut text = String::new();
    for (usage, short, purpose) in COMMANDS {
        let _ = writeln!(text, "{usage:<24} {short:<3} {purpose}");
    }
    text + "\nAn ADDRESS is a number, pc+2, rb-1, [rb - 1], or a label from the disassembly.\n\
            From source it may be a label, table+2, a frame's name, FILE:LINE or :LINE.\n\
            An empty line repeats a move. Ctrl-C interrupts one.\n"
}

/// A comment starts at `#`, or at a word that starts with `//`.
fn without_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| !line[..at].ends_with(|c: char| !c.is_whitespace());
    let slashes = line.match_indices("//").map(|(at, _)| at).find(starts_word);
    line[..slashes.unwrap_or(line.len())].split('#').next().unwrap_or_default()
}

fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

/// The command with this name or short form, or the only one whose name starts so.
fn find_name(typed: &str) -> Result<&'static str, Failure> {
    let word = typed.to_lowercase();
    let names = COMMANDS.iter().map(|&(usage, short, _)| (name_in(usage), short));
    let exact = names.clone().find(|&(name, short)| word == name || word == short);
    let mut matches: Vec<_> = names.map(|it| it.0).filter(|name| name.starts_with(&word)).collect();
    matches.dedup();
    let message = match (exact, matches.as_slice()) {
        _ if word.is_empty() => "expected a command".into(),
        (Some((name, _)), _) | (_, &[name]) => return Ok(name),
        (_, []) => format!("unknown command {}", quoted(typed)),
        (_, several) => {
            let names: Vec<_> = several.iter().map(|name| quoted(name)).collect();
            format!("ambiguous command {}: it could be {}", quoted(typed), names.join(" or "))
        }
    };
    Err(Failure::usage(message).with_help("`help` lists the commands"))
}

/// A command's arguments. One in brackets may hold spaces.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let end = if text.starts_with('[') {
            text.find(']').map(|bracket| bracket + 1)
        } else {
            text.find(char::is_whitespace)
        };
        let word;
        (word, self.0) = text.split_at(end.unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    }

    fn take(&mut self, word: &str) -> bool {
        Words(self.0).next() == Some(word) && self.next().is_some()
    }

    fn optional<T: FromStr>(&mut self, what: &str) -> Result<Option<T>, String> {
        let wrong = |word| format!("expected {what}, found {}", quoted(word));
        self.next().map(|word| word.parse().map_err(|_| wrong(word))).transpose()
    }

    fn required<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        self.optional(what)?.ok_or_else(|| format!("expected {what}"))
    }

    fn watch(&mut self) -> Result<Watch, String> {
        if !matches!(self.0.split_whitespace().nth(1), Some("cells" | "cell")) {
            return Ok(self.optional(VALUE)?.map_or(Watch::Cells(1), Watch::Value));
        }
        let count = self.count(1)?;
        self.next();
        Ok(Watch::Cells(count as u64))
    }

    fn count(&mut self, default: usize) -> Result<usize, String> {
        match self.optional("a count")?.unwrap_or(default) {
            count @ 1..=MAX_COUNT => Ok(count),
            _ => Err(format!("expected a count from 1 to the limit of {MAX_COUNT}")),
        }
    }
}

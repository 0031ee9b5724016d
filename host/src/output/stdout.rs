//! Standard output, whose reader may go away, and whose writer may be interrupted.

use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    sync::MutexGuard,
};

use encoding_rs::{Decoder, UTF_8};

use crate::interrupt;

#[derive(Default)]
pub struct Stdout {
    /// Whether a closed pipe takes all that it is given, in place of failing.
    pub outlasts_reader: bool,
    /// Whether writing may leave a line of JSON open.
    pub is_mid_line: bool,
    /// Whether it ever has.
    pub has_left_a_line_open: bool,
    /// Held from such a write until the line's ending is known, which keeps Ctrl-C waiting.
    pub pending_json_end: Option<MutexGuard<'static, String>>,
    /// A Windows console refuses bytes that are not UTF-8, so this turns them into U+FFFD.
    console_decoder: Option<Decoder>,
}

impl Stdout {
    pub fn new() -> Self {
        let is_console = cfg!(windows) && io::stdout().is_terminal();
        let console_decoder = is_console.then(|| UTF_8.new_decoder_without_bom_handling());
        Self { console_decoder, ..Self::default() }
    }

    fn unless_closed<T>(&self, result: io::Result<T>, taken: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlasts_reader && error.kind() == ErrorKind::BrokenPipe => {
                Ok(taken)
            }
            other => other,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_mid_line {
            self.has_left_a_line_open = true;
            self.pending_json_end.get_or_insert_with(interrupt::pending_json_end);
        }
        if let Some(decoder) = &mut self.console_decoder {
            let mut text = String::with_capacity(4096);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, false);
            return io::stdout().write_all(text.as_bytes()).map(|()| read);
        }
        self.unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(io::stdout().flush(), ())
    }
}

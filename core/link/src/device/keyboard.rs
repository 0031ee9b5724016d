//! Tells typing from frames, on a port that carries both.
//!
//! A frame may hold any bytes, `\rload\r` among them, and a bad cable may take its opening zero.
//! So bytes go through a delay line: each is held until the port pauses, or until a frame's
//! length has followed it. Every frame has three markers, bytes that are not text: a zero at each
//! end, and the version. Any one of them drops all that is held, and all that follows until the
//! next pause. A frame would have to lose all three to pass for typing.

use crate::wire::{MAX_FRAME, PROTOCOL_VERSION};

/// Longer than the gaps that a USB adapter leaves in a frame, and too short for a typist to feel.
const PAUSE_MS: u32 = 30;
/// How long after a marker the rest of its frame may still arrive.
const DROP_MS: u32 = 100;
/// The same while a host has the board. It spans the wait before a host repeats a request.
const DROP_WITH_HOST_MS: u32 = 500;
/// How long a full queue holds the port up. After that, Ctrl-C and hosts matter more than the keys.
const STALL_MS: u32 = 2000;

/// A frame's length of held bytes, and some that have been released.
const CAPACITY: usize = 192;
const _: () = assert!(CAPACITY > MAX_FRAME);
/// Stands in the queue for missing bytes. A real zero is never queued.
const LOST: u8 = 0;
const CTRL_C: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1B;
const DELETE: u8 = 0x7F;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Byte(u8),
    /// CR, LF or CRLF.
    Enter,
    Backspace,
    /// Some keys are missing here.
    Lost,
}

#[derive(Default)]
pub(super) struct Keyboard {
    queue: heapless::Deque<u8, CAPACITY>,
    /// How many at the back of the queue have come since the last pause.
    held: usize,
    any_byte: Stopwatch,
    frame_marker: Stopwatch,
    /// Runs while the queue is full and no key is taken.
    stall: Stopwatch,
    /// Whether what comes is taken for the rest of a frame.
    is_dropping_input: bool,
    is_pasting: bool,
    /// Spares a search of the queue while there has been none.
    may_hold_ctrl_c: bool,
    sequence: Sequence,
}

/// The part read so far of a key that takes several bytes.
#[derive(Clone, Copy, Default)]
enum Sequence {
    #[default]
    None,
    Return,
    Escape,
    /// After `ESC [` or `ESC O`, as an arrow key sends.
    Control,
}

impl Keyboard {
    /// Takes a byte from the port. While a host has the board, any noise counts as a frame's.
    pub fn push(&mut self, byte: u8, has_host: bool) {
        let is_text = matches!(byte, CTRL_C | BACKSPACE..=b'\n' | b'\r' | ESCAPE | b' '..=DELETE);
        if byte == 0 || byte == PROTOCOL_VERSION || has_host && !is_text {
            self.drop_held();
            self.lose();
            self.held = 0;
            self.any_byte.restart();
            self.frame_marker.restart();
            self.is_dropping_input = true;
        } else {
            self.may_hold_ctrl_c |= byte == CTRL_C;
            self.enqueue(byte);
        }
    }

    /// Notes that bytes are missing after those pushed so far.
    pub fn lose(&mut self) {
        if self.queue.back() != Some(&LOST) {
            self.enqueue(LOST);
        }
    }

    /// How many more bytes it should be given for now.
    pub fn room(&self) -> usize {
        if self.stall.elapsed_ms < STALL_MS { CAPACITY - self.queue.len() } else { CAPACITY }
    }

    /// Must come between pushing bytes and taking keys.
    pub fn tick(&mut self, now_ms: u32, has_host: bool) {
        if self.room() == 0 {
            self.any_byte.restart();
        } else if self.stall.elapsed_ms < STALL_MS {
            self.stall.restart();
        }
        self.stall.tick(now_ms);
        let paused = self.any_byte.tick(now_ms) >= PAUSE_MS;
        self.frame_marker.tick(now_ms);
        let drop_ms = if has_host { DROP_WITH_HOST_MS } else { DROP_MS };
        self.is_dropping_input &= !paused || self.frame_marker.elapsed_ms < drop_ms;
        self.is_pasting = self.held > MAX_FRAME || self.is_pasting && !self.queue.is_empty();
        if self.is_dropping_input {
            self.drop_held();
        } else if self.any_byte.elapsed_ms >= PAUSE_MS {
            self.held = 0;
        }
    }

    /// Says whether Ctrl-C was pressed, and if so drops the keys before it.
    pub fn take_interrupt(&mut self) -> bool {
        self.may_hold_ctrl_c &= self.has_more();
        if !self.may_hold_ctrl_c {
            return false;
        }
        let at = self.queue.iter().take(self.released()).position(|&byte| byte == CTRL_C);
        let Some(at) = at else { return false };
        (0..=at).for_each(|_| _ = self.pop());
        self.sequence = Sequence::None;
        true
    }

    pub fn next_key(&mut self) -> Option<Key> {
        loop {
            let byte = self.pop()?;
            let (key, sequence) = match (byte, self.sequence) {
                (b'\n', Sequence::Return) => (None, Sequence::None),
                (b'\n', _) => (Some(Key::Enter), Sequence::None),
                (b'\r', _) => (Some(Key::Enter), Sequence::Return),
                (LOST, _) => (Some(Key::Lost), Sequence::None),
                (ESCAPE, _) => (None, Sequence::Escape),
                // The Linux console's F1 is `ESC [ [ A`.
                (b'[' | b'O', Sequence::Escape) | (b' '..=b'?' | b'[', Sequence::Control) => {
                    (None, Sequence::Control)
                }
                (_, Sequence::Control) => (None, Sequence::None),
                (BACKSPACE | DELETE, _) => (Some(Key::Backspace), Sequence::None),
                _ => (Some(Key::Byte(byte)), Sequence::None),
            };
            self.sequence = sequence;
            if key.is_some() {
                return key;
            }
        }
    }

    /// Whether any bytes are waiting, held or not.
    pub fn has_more(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether any of them are printable.
    pub fn has_text(&self) -> bool {
        self.queue.iter().any(|&byte| byte >= b' ')
    }

    /// The first of them that is not white space.
    pub fn next_visible(&self) -> Option<u8> {
        self.queue.iter().copied().find(|byte| !byte.is_ascii_whitespace())
    }

    /// Whether the keys come in a burst too long to be anything but a paste.
    pub const fn is_pasting(&self) -> bool {
        self.is_pasting
    }

    /// How long the port has been silent.
    pub const fn silence_ms(&self) -> u32 {
        self.any_byte.elapsed_ms
    }

    fn released(&self) -> usize {
        self.queue.len().saturating_sub(self.held.min(MAX_FRAME))
    }

    fn enqueue(&mut self, byte: u8) {
        if self.queue.is_full() {
            self.queue.clear();
            self.held = 0;
            self.queue.push_back(LOST).ok();
        }
        self.queue.push_back(byte).ok();
        self.held += 1;
        self.any_byte.restart();
    }

    fn pop(&mut self) -> Option<u8> {
        let left =
            self.queue.len().checked_sub(1).filter(|&left| left >= self.held.min(MAX_FRAME))?;
        self.held = self.held.min(left);
        self.stall.restart();
        self.queue.pop_front()
    }

    fn drop_held(&mut self) {
        (0..self.held).for_each(|_| _ = self.queue.pop_back());
        self.held = 0;
    }
}

/// The time since an event. Bytes come without a clock, so it starts at the next tick.
#[derive(Default)]
struct Stopwatch {
    started_ms: u32,
    elapsed_ms: u32,
    is_restarted: bool,
}

impl Stopwatch {
    fn restart(&mut self) {
        (self.elapsed_ms, self.is_restarted) = (0, true);
    }

    /// Returns the time that it showed before any restart.
    fn tick(&mut self, now_ms: u32) -> u32 {
        let lap_ms = now_ms.wrapping_sub(self.started_ms);
        if core::mem::take(&mut self.is_restarted) {
            self.started_ms = now_ms;
        } else {
            self.elapsed_ms = lap_ms;
        }
        lap_ms
    }
}

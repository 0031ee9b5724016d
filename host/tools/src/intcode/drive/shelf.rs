//! The machines that are not running, within one limit on memory.
//!
//! A machine of a puzzle has thousands of cells, and has changed a few dozen. So it is *packed* to
//! its differences from the fresh program, a few bytes each. Packing reads every cell, so the
//! machines that ran last stay whole until room runs short.

use std::collections::{BTreeMap, HashMap};

use day21_core::intcode::{MemoryFull, Registers};
use day21_vm::Vm;

/// No more machines than this wait to be packed.
const MOST_RECENT: usize = 1_024;
/// What a machine costs apart from its cells and inputs: its name, and its place in the map.
const ENTRY_BYTES: usize = 512 + size_of::<Entry>();

pub struct Shelf {
    fresh: Vm,
    entries: HashMap<String, Entry>,
    /// Those that wait to be packed, by their turns.
    recent: BTreeMap<u64, String>,
    turns: u64,
    free_bytes: usize,
}

struct Entry {
    form: Form,
    bytes: usize,
    /// What it took when it last ran, and which run that was.
    whole_bytes: usize,
    turn: u64,
    /// Its last request ended with more to do.
    is_busy: bool,
}

enum Form {
    Whole(Vm),
    Packed {
        registers: Registers,
        inputs: Box<[i64]>,
        /// For each changed cell, its distance from the one before and its value, as varints.
        changes: Box<[u8]>,
    },
}

/// The memory that a running machine takes.
pub fn bytes_of(vm: &Vm) -> usize {
    ENTRY_BYTES + vm.machine().memory().bytes() + 8 * vm.waiting_inputs().size_hint().0
}

impl Shelf {
    pub fn new(fresh: Vm, limit_bytes: usize) -> Self {
        Self {
            fresh,
            entries: HashMap::new(),
            recent: BTreeMap::new(),
            turns: 0,
            free_bytes: limit_bytes,
        }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn free_bytes(&self) -> usize {
        self.free_bytes
    }

    /// Whether the machine's last request ended with more to do, if there is such a machine.
    pub fn is_busy(&self, name: &str) -> Option<bool> {
        self.entries.get(name).map(|entry| entry.is_busy)
    }

    /// Takes a machine out. If there is no room to unpack it, it stays.
    pub fn take(&mut self, name: &str, may_pass_limit: bool) -> Result<Vm, MemoryFull> {
        let unpacked = match self.entries.get(name) {
            Some(&Entry { form: Form::Packed { .. }, bytes, whole_bytes, .. }) => {
                while self.free_bytes + bytes < whole_bytes && self.pack_oldest() {}
                let room = if may_pass_limit { usize::MAX } else { self.free_bytes + bytes };
                Some(self.copy_within(Some(name), room)?)
            }
            _ => None,
        };
        self.remove(name).or(unpacked).ok_or(MemoryFull)
    }

    /// A copy of a machine, or else of the fresh program.
    pub fn copy(&mut self, name: Option<&str>) -> Result<Vm, MemoryFull> {
        let bytes = name.and_then(|name| self.entries.get(name)).map_or(0, |it| it.whole_bytes);
        while self.free_bytes < bytes && self.pack_oldest() {}
        self.copy_within(name, self.free_bytes)
    }

    fn copy_within(&self, name: Option<&str>, bytes: usize) -> Result<Vm, MemoryFull> {
        match name.and_then(|name| self.entries.get(name)).map(|entry| &entry.form) {
            None => self.fresh.try_clone(),
            Some(Form::Whole(vm)) if bytes_of(vm) > bytes => Err(MemoryFull),
            Some(Form::Whole(vm)) => vm.try_clone(),
            Some(Form::Packed { registers, inputs, changes }) => {
                let (mut vm, mut address, mut rest) =
                    (self.fresh.try_clone()?, 0_u64, &changes[..]);
                vm.machine_mut().memory_mut().set_byte_limit(bytes);
                while let Ok(((distance, value), after)) = postcard::take_from_bytes(rest) {
                    (address, rest) = (address.wrapping_add(distance), after);
                    vm.write(address, value)?;
                }
                vm.extend(inputs.iter().copied());
                *vm.machine_mut().registers_mut() = *registers;
                Ok(vm)
            }
        }
    }

    /// Forgets a machine, and gives it if it was whole.
    pub fn remove(&mut self, name: &str) -> Option<Vm> {
        let entry = self.entries.remove(name)?;
        self.free_bytes += entry.bytes;
        self.recent.remove(&entry.turn);
        if let Form::Whole(vm) = entry.form { Some(vm) } else { None }
    }

    pub fn insert(&mut self, name: String, mut vm: Vm, is_busy: bool) {
        vm.machine_mut().memory_mut().shrink_to_fit();
        let (whole_bytes, turn) = (bytes_of(&vm), self.turns);
        let bytes = whole_bytes.min(self.free_bytes);
        (self.free_bytes, self.turns) = (self.free_bytes - bytes, turn + 1);
        self.recent.insert(turn, name.clone());
        self.entries
            .insert(name, Entry { form: Form::Whole(vm), bytes, whole_bytes, turn, is_busy });
        if self.recent.len() > MOST_RECENT {
            self.pack_oldest();
        }
    }

    /// Tries to pack the machine that has waited longest, and says whether there was one.
    pub fn pack_oldest(&mut self) -> bool {
        let Some((_, name)) = self.recent.pop_first() else { return false };
        if let Some(entry) = self.entries.get_mut(&name)
            && let Form::Whole(vm) = &entry.form
            && let Some((form, bytes)) = pack(vm, &self.fresh).filter(|it| it.1 < entry.bytes)
        {
            self.free_bytes += entry.bytes - bytes;
            (entry.form, entry.bytes) = (form, bytes);
        }
        true
    }
}

/// The packed form and its size, unless that is no smaller or the system has no room for it.
fn pack(vm: &Vm, fresh: &Vm) -> Option<(Form, usize)> {
    let (memory, mut changes, mut last) = (vm.machine().memory(), Vec::new(), 0);
    // Cleared cells come first, so that unpacking never needs more far cells than the limit.
    let differences = || memory.differences(fresh.machine().memory());
    let cleared = differences().filter(|&(_, value)| value == 0);
    for (address, value) in cleared.chain(differences().filter(|&(_, value)| value != 0)) {
        let mut buffer = [0; 20];
        let change = postcard::to_slice(&(address.wrapping_sub(last), value), &mut buffer).ok()?;
        changes.try_reserve(change.len()).ok().filter(|()| changes.len() < memory.bytes())?;
        changes.extend_from_slice(change);
        last = address;
    }
    let bytes = bytes_of(vm) - memory.bytes() + changes.len();
    let mut registers = *vm.machine().registers();
    registers.input = None;
    let inputs = vm.waiting_inputs().collect();
    Some((Form::Packed { registers, inputs, changes: changes.into() }, bytes))
}

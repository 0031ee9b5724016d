//! The machines that are not running, within one limit on memory.
//!
//! A machine of a puzzle has thousands of cells, and has changed a few dozen. So it is *packed* to
//! its differences from the fresh program, a few bytes each. Packing reads every cell, so a large
//! machine stays whole until room runs short.

use std::collections::HashMap;

use day21_core::intcode::{MemoryFull, Registers};
use day21_vm::Vm;

/// Up to this size, a machine is packed after each request.
const SMALL_BYTES: usize = 256 << 10;
/// What a machine costs apart from its cells and inputs: its name, and its place in the map.
const ENTRY_BYTES: usize = 512 + size_of::<Entry>();

pub struct Shelf {
    fresh: Vm,
    entries: HashMap<String, Entry>,
    /// Machines that are whole, and might be smaller packed.
    large: Vec<String>,
    free_bytes: usize,
}

struct Entry {
    form: Form,
    bytes: usize,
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
        Self { fresh, entries: HashMap::new(), large: Vec::new(), free_bytes: limit_bytes }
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

    /// A copy of a machine, or of the fresh program if there is no such machine, within `bytes`.
    pub fn copy(&self, name: Option<&str>, bytes: usize) -> Result<Vm, MemoryFull> {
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

    /// The machine itself, if it is whole.
    pub fn whole(&self, name: &str) -> Option<&Vm> {
        match &self.entries.get(name)?.form {
            Form::Whole(vm) => Some(vm),
            Form::Packed { .. } => None,
        }
    }

    /// Forgets a machine, and gives it if it was whole.
    pub fn remove(&mut self, name: &str) -> Option<Vm> {
        let entry = self.entries.remove(name)?;
        self.free_bytes += entry.bytes;
        let Form::Whole(vm) = entry.form else { return None };
        self.large.retain(|large| large != name);
        Some(vm)
    }

    pub fn insert(&mut self, name: String, vm: Vm, is_busy: bool) {
        let is_small = bytes_of(&vm) <= SMALL_BYTES;
        if !is_small {
            self.large.push(name.clone());
        }
        self.put(name, vm, is_busy, is_small);
    }

    /// Packs the large machine that has been idle for longest, and says whether there was one.
    pub fn pack_oldest(&mut self, sparing: Option<&str>) -> bool {
        let Some(name) = self.large.iter().find(|name| Some(name.as_str()) != sparing).cloned()
        else {
            return false;
        };
        if let (Some(is_busy), Some(vm)) = (self.is_busy(&name), self.remove(&name)) {
            self.put(name, vm, is_busy, true);
        }
        true
    }

    fn put(&mut self, name: String, mut vm: Vm, is_busy: bool, packs: bool) {
        let (form, bytes) = packs.then(|| self.pack(&vm)).flatten().unwrap_or_else(|| {
            vm.machine_mut().memory_mut().shrink_to_fit();
            let bytes = bytes_of(&vm);
            (Form::Whole(vm), bytes)
        });
        let bytes = bytes.min(self.free_bytes);
        self.free_bytes -= bytes;
        self.entries.insert(name, Entry { form, bytes, is_busy });
    }

    /// The packed form and its size, unless that is no smaller or the system has no room for it.
    fn pack(&self, vm: &Vm) -> Option<(Form, usize)> {
        let (memory, mut changes, mut last) = (vm.machine().memory(), Vec::new(), 0);
        // Cleared cells come first, so that unpacking never needs more far cells than the limit.
        let differences = || memory.differences(self.fresh.machine().memory());
        let cleared = differences().filter(|&(_, value)| value == 0);
        for (address, value) in cleared.chain(differences().filter(|&(_, value)| value != 0)) {
            let mut buffer = [0; 20];
            let change =
                postcard::to_slice(&(address.wrapping_sub(last), value), &mut buffer).ok()?;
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
}

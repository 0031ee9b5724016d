//! A proof that `day21-core` and `day21-link` cannot panic: this program's panic handler calls a
//! function that exists nowhere, so it links only if the optimiser has removed every path to it.
//!
//! It never runs. It leaks the address of each function under proof, so the compiler must keep the
//! whole function and can assume nothing of its arguments, not even that they were built properly.
//! `fw prove` links it.

#![no_std]
#![no_main]

use core::{hint::black_box, marker::PhantomData, str::FromStr};

use day21_core::combat::{self, Answer, Boss, Duel, Optimiser, Problem, Shop, Slot, Stat};
use day21_core::intcode::engine::{Cell, Cells, Run, run_direct};
use day21_core::intcode::{
    self, CompactMemory, HybridMemory, Instruction, Machine, Memory, PagedMemory, WideMemory,
};
use day21_core::spring::{
    self, Attempt, Hull, Line, Mode, Script, ScriptParser, Search, Sensor, ShortHull, SolveError,
    Solver,
};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn day21_has_a_panic_path() -> !;
    }
    day21_has_a_panic_path()
}

macro_rules! prove {
    ($($function:expr),* $(,)?) => {
        $(black_box($function as *const ());)*
    };
}

mod link;

type Vm = intcode::Vm<16>;
type Hybrid = HybridMemory<'static, &'static [i64]>;
type Paged = PagedMemory<'static, &'static [i64]>;

#[unsafe(no_mangle)]
extern "C" fn _start() {
    prove!(CompactMemory::new, CompactMemory::side_storage_for);
    prove!(WideMemory::new);
    prove!(WideMemory::far_storage_for, Instruction::decode, Instruction::word);
    prove!(Paged::new, Paged::revert, intcode::paged_storage_for);
    prove_machine::<CompactMemory>();
    prove!(Hybrid::new, Hybrid::load);
    prove_machine::<Hybrid>();
    prove_machine::<[i64; 16]>();
    prove!(Vm::new, Vm::from_str, Vm::load_text, Vm::push, Vm::push_line, load_and_extend);
    prove!(Vm::next_output, Vm::outputs, Vm::run, Vm::read, Vm::write, <Vm as Clone>::clone);
    prove_machine::<Paged>();
    prove_machine::<WideMemory>();
    prove!(run_direct::<AnyCells<i32>>, run_direct::<AnyCells<i64>>);
    prove!(Run::advance, Run::take_input);

    prove!(parse, intcode::Parser::push, intcode::Parser::finish);
    prove!(combat::Parser::push, combat::Parser::finish);
    prove!(Hull::new, Sensor::from_letter, ShortHull::new, ShortHull::is_ground);

    prove!(Hull::reading, Hull::fall, Hull::is_survivable);
    prove!(list_sensors, script, Script::push, Script::lines, Script::jumps);
    prove!(Search::new, Search::scratch_for, Search::add, Search::advance, Search::lower_bound);
    prove!(Attempt::new, Solver::new, Solver::skip_walk, ShortHull::with_fall, blame);

    prove!(Duel::new, Duel::player_wins, Duel::blows, Duel::hit_points_after, Duel::wounds);
    prove!(Slot::new, Shop::new, Problem::new, Problem::with_budget);
    prove!(Optimiser::new, <Optimiser>::seek, <Optimiser>::run, list_loadouts);
    prove!(<Optimiser>::ties_are_settled);

    prove!(combat::solve, list_items, Boss::from_str, Stat::named);
    prove!(Optimiser::without_bounds, Optimiser::<false>::seek, Optimiser::<false>::run);
    prove!(spring::solve, Script::from_str, ScriptParser::push, SolveError::leaves_run_open);

    link::prove();
}

fn prove_machine<M: Memory>() {
    prove!(M::read, M::write, M::clear);
    prove!(Machine::<M>::new, Machine::<M>::run, Machine::<M>::step, Machine::<M>::set_input);
    prove!(load::<M>, attempt::<M>, solve::<M>);
}

/// A user's cells, which may hold anything and decline any call.
struct AnyCells<C>(PhantomData<C>);

impl<C: Cell> Cells for AnyCells<C> {
    type Cell = C;

    fn fetch(&mut self, _: usize) -> Option<&[C; 4]> {
        black_box(None)
    }

    fn get(&mut self, _: usize) -> Option<C> {
        black_box(None)
    }

    fn set(&mut self, _: usize, _: C) -> Option<()> {
        black_box(None)
    }
}

// What takes or returns an `impl Trait` has no address of its own.

fn parse(text: &str) {
    exhaust(intcode::parse(text));
}

fn load<M: Memory>(machine: &mut Machine<M>, program: &[i64]) -> bool {
    machine.load(program.iter().copied()).is_ok()
}

fn load_and_extend(vm: &mut Vm, cells: &[i64]) -> bool {
    vm.load(cells.iter().copied()).is_ok() && vm.extend(cells.iter().copied()).is_ok()
}

fn list_sensors(mode: Mode) {
    exhaust(mode.sensors());
}

fn script(lines: &[Line]) -> Option<Script> {
    Script::from_lines(lines.iter().copied()).ok()
}

fn attempt<M: Memory>(attempt: &mut Attempt, droid: &mut Machine<M>, fuel: &mut u64) {
    black_box(attempt.advance(droid, fuel)).ok();
}

fn solve<M: Memory>(
    solver: &mut Solver,
    droid: &mut Machine<M>,
    scratch: &mut [u32],
    fuel: &mut u64,
) {
    black_box(solver.advance(droid, scratch, fuel)).ok();
}

fn blame(search: &Search, solver: &Solver, scratch: &mut [u32]) {
    exhaust(search.blamed(scratch));
    exhaust(solver.blamed(scratch));
}

fn list_loadouts(optimiser: &Optimiser) {
    for loadout in optimiser.loadouts() {
        black_box(loadout.total());
        exhaust(loadout.items());
    }
}

fn list_items(answer: &Answer) {
    exhaust(answer.items());
}

fn exhaust(items: impl Iterator) {
    for item in items {
        black_box(item);
    }
}

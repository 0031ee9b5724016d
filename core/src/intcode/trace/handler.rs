//! The functions that run ops. Each ends by calling the next, or by leaving the chain.

#![expect(clippy::inline_always, reason = "a handler is fast only as one flat function")]

use core::hint::cold_path;

use super::{
    CHAIN_STEPS, Op, TRACE_STEPS,
    cache::Traces,
    shape::{Shape, read},
};
use crate::intcode::{Arithmetic, memory::Sprint};

/// Takes the ops from its own on, the cells and the base. All of that travels in registers.
pub type Handler = fn(&[Op], &mut [i64], i64, &mut Chain);

/// How many ops a handler may look at: two guards with their exits, and the next. The recorder
/// leaves this many behind every trace, so that one length check serves for them all.
pub const REACH: usize = 5;

/// What a chain of handlers shares. The last one leaves `pc` and `base` here.
pub struct Chain<'a> {
    pub traces: Traces<'a>,
    pub wraps: bool,
    fuel: i32,
    pc: u64,
    base: i64,
    declined: bool,
}

/// Runs a trace and those that it leads to. Gives `false` if the next instruction was declined.
pub fn run(trace: &[Op], cells: &mut [i64], traces: Traces, sprint: &mut Sprint) -> bool {
    let fuel = i32::try_from(sprint.fuel_left()).unwrap_or(i32::MAX).min(CHAIN_STEPS);
    let (pc, base) = (sprint.registers.pc, sprint.registers.base);
    let wraps = sprint.arithmetic == Arithmetic::Wrapping;
    let mut chain = Chain { traces, wraps, fuel, pc, base, declined: false };
    dispatch(trace, cells, base, &mut chain);
    sprint.advance(chain.pc, chain.base, fuel.abs_diff(chain.fuel).into());
    !chain.declined
}

pub fn single<S: Shape>(ops: &[Op], cells: &mut [i64], base: i64, chain: &mut Chain) {
    if ops.len() >= REACH {
        run_then::<S>(ops, cells, base, chain, dispatch);
    }
}

pub fn pair<F: Shape, S: Shape>(ops: &[Op], cells: &mut [i64], base: i64, chain: &mut Chain) {
    if ops.len() >= REACH {
        run_then::<F>(
            ops,
            cells,
            base,
            chain,
            #[inline(always)]
            |ops, cells, base, chain| {
                run_then::<S>(ops, cells, base, chain, dispatch);
            },
        );
    }
}

pub fn adjust_base<const A: u8>(ops: &[Op], cells: &mut [i64], base: i64, chain: &mut Chain) {
    let [op, rest @ ..] = ops else { return };
    match read::<A>(op.a, cells, base).map(i32::try_from) {
        Some(Ok(amount)) => dispatch(rest, cells, base + i64::from(amount), chain),
        _ => decline(ops, cells, base, chain),
    }
}

pub fn exit<const A: u8>(ops: &[Op], cells: &mut [i64], base: i64, chain: &mut Chain) {
    let [op, ..] = ops else { return };
    let Some(Ok(target)) = read::<A>(op.a, cells, base).map(u64::try_from) else {
        return decline(ops, cells, base, chain);
    };
    let base = base + i64::from(op.before.shift);
    chain.fuel -= op.b;
    match chain.traces.starting_at(target) {
        Some(trace) if chain.fuel >= TRACE_STEPS.into() => dispatch(trace, cells, base, chain),
        _ => {
            cold_path();
            (chain.pc, chain.base) = (target, base);
        }
    }
}

#[cold]
#[inline(never)]
pub fn decline(ops: &[Op], _: &mut [i64], base: i64, chain: &mut Chain) {
    let [Op { before, .. }, ..] = ops else { return };
    chain.pc = before.pc.cast_unsigned().into();
    chain.base = base + i64::from(before.shift);
    chain.fuel -= i32::from(before.steps);
    chain.declined = true;
}

#[inline(always)]
fn run_then<S: Shape>(
    ops: &[Op],
    cells: &mut [i64],
    base: i64,
    chain: &mut Chain,
    go_on: impl FnOnce(&[Op], &mut [i64], i64, &mut Chain),
) {
    let [op, rest @ ..] = ops else { return };
    match (S::execute(op, cells, base, chain), rest) {
        (None, _) => decline(ops, cells, base, chain),
        (Some(_), _) if !S::GUARD => go_on(rest, cells, base, chain),
        (Some(result), [_exit, rest @ ..]) if (result != 0) == op.expected => {
            go_on(rest, cells, base, chain);
        }
        (Some(_), exit) => {
            // This also keeps the two ways apart, so that the processor predicts a plain branch.
            cold_path();
            dispatch(exit, cells, base, chain);
        }
    }
}

#[inline(always)]
fn dispatch(ops: &[Op], cells: &mut [i64], base: i64, chain: &mut Chain) {
    if let [next, ..] = ops {
        (next.handler)(ops, cells, base, chain);
    }
}

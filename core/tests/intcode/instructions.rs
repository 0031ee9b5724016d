//! Each opcode, mode and fault, by example.

use day21_core::intcode::{CompactMemory, Fault, Instruction, Machine, Stop, WideMemory};

use day21_testing::harness::{Job, Outcome};

fn job(program: &[i64]) -> Job {
    let (program, fuel) = (program.to_vec(), vec![u64::MAX]);
    Job { program, inputs: vec![7], max_steps: 5_000, wrapping: false, fuel }
}

#[track_caller]
fn outputs(program: &[i64]) -> Vec<i64> {
    let Outcome { end, outputs, .. } = job(program).agreed_outcome();
    assert_eq!(end, "halted");
    outputs
}

fn fault(program: &[i64]) -> Fault {
    let mut cells = [0; 16];
    let mut machine = Machine::new(WideMemory::new(&mut cells, &mut []));
    machine.load(program.iter().copied()).unwrap();
    machine.run(&mut 100).unwrap_err()
}

#[test]
fn arithmetic_and_comparisons_work_in_every_mode() {
    for (opcode, x, y, result) in
        [(1, 5, -8, -3), (2, 5, -8, -40), (7, 5, 8, 1), (7, 5, 5, 0), (8, 5, 5, 1), (8, 5, 8, 0)]
    {
        for (a_mode, a) in [(0, 9), (1, x), (2, 5)] {
            for (b_mode, b) in [(0, 10), (1, y), (2, 6)] {
                for (c_mode, c) in [(0, 11), (2, 7)] {
                    let word = opcode + 100 * a_mode + 1_000 * b_mode + 10_000 * c_mode;
                    assert_eq!(outputs(&[109, 4, word, a, b, c, 4, 11, 99, x, y]), [result]);
                }
            }
        }
    }
}

#[test]
fn jumps_test_for_zero() {
    for (word, condition, taken) in [(1105, -3, 1), (1105, 0, 0), (1106, -3, 0), (1106, 0, 1)] {
        assert_eq!(outputs(&[word, condition, 6, 104, 0, 99, 104, 1, 99]), [taken]);
    }
}

#[test]
fn odd_programs_follow_the_rules() {
    assert_eq!(outputs(&[109, 20, 203, 1, 4, 21, 99]), [7], "relative input");
    assert_eq!(outputs(&[6, 0, -1, 104, 1, 99]), [1], "a jump not taken reads no target");
    assert_eq!(outputs(&[9_999_999_104, 2, 7_799]), [2], "spare digits are ignored");
    assert_eq!(outputs(&[1101, 4, 5, 1 << 32, 4, 1 << 32, 4, 0, 99]), [9, 1101], "no aliasing");
    assert_eq!(outputs(&[1101, 4, 5, i64::MAX, 4, i64::MAX, 99]), [9], "the last address");
    assert_eq!(outputs(&[109, -5, 204, 5, 99]), [109], "a negative base");
    assert_eq!(outputs(&[1101, -(1 << 30), -(1 << 30), 9, 4, 9, 99]), [-(1 << 31)]);
}

#[test]
fn wrapping_applies_to_sums_and_products_only() {
    let wrapped = |program: &[i64]| Job { wrapping: true, ..job(program) }.agreed_outcome();
    assert_eq!(wrapped(&[1102, i64::MAX, 2, 0, 4, 0, 99]).outputs, [-2]);
    assert_eq!(wrapped(&[1101, i64::MAX, 1, 0, 4, 0, 99]).outputs, [i64::MIN]);
    assert_eq!(wrapped(&[109, i64::MAX, 109, 1, 99]).end, "overflow");
}

#[test]
fn a_hot_loop_faults_at_the_exact_step() {
    let doubling = job(&[1002, 7, 2, 7, 1105, 1, 0, 1]).agreed_outcome();
    assert_eq!((doubling.end, doubling.steps), ("overflow", 2 * 62));
    let sinking = job(&[109, 600, 109, -1, 1201, 0, 0, 650, 1105, 1, 2]).agreed_outcome();
    assert_eq!((sinking.end, sinking.steps), ("negative_address", 2 + 3 * 600));
    let rising = job(&[109, i64::MAX - 500, 109, 1, 1105, 1, 2]).agreed_outcome();
    assert_eq!((rising.end, rising.steps), ("overflow", 1 + 2 * 500));
}

#[test]
fn faults_name_their_kind_instruction_and_operand() {
    for (program, message) in [
        (&[109, 0, 42][..], "2: invalid opcode in the word 42"),
        (&[-99], "0: invalid opcode in the word -99"),
        (&[3105, 0, 0], "0, operand 2: invalid mode in the word 3105; modes are 0, 1 and 2"),
        (&[103, 0], "0, operand 1: the word 103 writes to an immediate operand"),
        (&[1, 0, -4, 0], "0, operand 2: negative address -4"),
        (&[1105, 1, -2], "0, operand 2: negative address -2"),
        (&[1101, i64::MAX, 1, 0], "0, operand 3: 64-bit overflow under the word 1101"),
        (&[1101, 1, 1, 16], "0, operand 3: the memory limit leaves no room for address 16"),
    ] {
        assert_eq!(fault(program).to_string(), format!("instruction at address {message}"));
    }
    let fault = fault(&[109, 0, 1, 0, -4, 0]);
    assert_eq!((fault.address(), fault.operand(), fault.value()), (2, Some(2), -4));
}

#[test]
fn a_halt_counts_once_and_loading_starts_afresh() {
    let mut cells = [0; 8];
    let mut machine = Machine::new(CompactMemory::new(&mut cells, &mut []));
    machine.load([109, 3, 99, 5]).unwrap();
    assert_eq!(machine.step(), Ok(None));
    assert_eq!(machine.step(), Ok(Some(Stop::Halted)));
    assert_eq!((machine.step(), machine.run(&mut 0)), (Ok(Some(Stop::Halted)), Ok(Stop::Halted)));
    assert_eq!(machine.registers().steps, 2);
    machine.load([204, 3, 99]).unwrap();
    assert_eq!((machine.run(&mut 9), machine.registers().steps), (Ok(Stop::Output(0)), 1));
}

#[test]
fn words_survive_decoding() {
    let plain = |&word: &i64| Instruction::decode(word).is_some_and(|it| it.word() == word);
    assert_eq!((-10..30_000).filter(plain).count(), 4 * 27 + 2 * 9 + 3 * 3 + 1);
}

#[test]
fn the_opcodes_that_write_are_known() {
    let writes = |&word: &i64| Instruction::decode(word).is_some_and(|it| it.opcode.writes());
    assert_eq!((0..100).filter(writes).collect::<Vec<_>>(), [1, 2, 3, 7, 8]);
}

//! What `fw build` writes: the memory budgets, and the files that users drag onto a board.

use std::{collections::BTreeMap, fs};

use day21_emulator_tests::Elf;
use ihex::Record;

const KIB: u32 = 1024;
const RAM_START: u32 = 0x2000_0000;

struct Budget {
    board: &'static str,
    flash_start: u32,
    code: u32,
    ram: u32,
    stack: u32,
}

/// Other tests measure each stack's peak.
const BUDGETS: [Budget; 5] = [
    Budget { board: "microbit", flash_start: 0, code: 96, ram: 16, stack: 4 },
    Budget { board: "microbit-v2", flash_start: 0, code: 128, ram: 128, stack: 8 },
    Budget { board: "pico", flash_start: 0x1000_0000, code: 128, ram: 256, stack: 8 },
    Budget { board: "pico2", flash_start: 0x1000_0000, code: 128, ram: 512, stack: 8 },
    Budget { board: "stm32f405", flash_start: 0x0800_0000, code: 128, ram: 128, stack: 8 },
];

#[test]
fn code_keeps_to_its_budget() {
    for Budget { board, flash_start, code, .. } in BUDGETS {
        let flash = Elf::of(board).flash();
        let (first, last) = (*flash.keys().next().unwrap(), *flash.keys().last().unwrap());
        let size = last + 1 - first;
        println!("{board}: {size} bytes of flash");
        assert_eq!(first, flash_start, "{board}");
        assert!(size <= code * KIB, "{board} takes {size} bytes of flash");
    }
}

#[test]
fn the_stack_has_room_and_overflows_out_of_ram() {
    for Budget { board, ram, stack: least, .. } in BUDGETS {
        let elf = Elf::of(board);
        let stack = elf.stack();
        let data = RAM_START + ram * KIB - stack.end;
        println!("{board}: {data} bytes of static RAM, {} for the stack", stack.len());
        assert_eq!(stack.start, RAM_START, "{board}");
        assert!(stack.end - stack.start >= least * KIB, "{board} has a stack of {stack:x?}");
        for name in [".data", ".bss", ".uninit"] {
            let section = elf.section(name);
            assert!(stack.end <= section.start, "{board}: {name} is in the stack's way");
            assert!(section.end <= RAM_START + ram * KIB, "{board}: {name} is past the RAM");
        }
    }
}

#[test]
fn the_program_store_is_whole_pages_above_the_code() {
    for (board, page, flash) in [("microbit", KIB, 256 * KIB), ("microbit-v2", 4 * KIB, 512 * KIB)]
    {
        let elf = Elf::of(board);
        let (start, end) = (elf.symbol("_store_start"), elf.symbol("_store_end"));
        assert_eq!((start % page, end % page), (0, 0), "{board}");
        assert!(elf.flash().keys().all(|&address| address < start) && end <= flash, "{board}");
    }
}

#[test]
fn each_hex_holds_exactly_its_elf() {
    for board in ["microbit", "microbit-v2"] {
        let elf = Elf::of(board);
        let text = fs::read_to_string(elf.path.with_extension("hex")).unwrap();
        let records: Vec<_> = ihex::Reader::new(&text).map(Result::unwrap).collect();
        assert_eq!(records.last(), Some(&Record::EndOfFile));

        let (mut image, mut base) = (BTreeMap::new(), 0);
        for record in records {
            match record {
                Record::Data { offset, value } => {
                    image.extend((base + u32::from(offset)..).zip(value));
                }
                Record::ExtendedSegmentAddress(segment) => base = u32::from(segment) << 4,
                Record::ExtendedLinearAddress(upper) => base = u32::from(upper) << 16,
                _ => {}
            }
        }
        assert!(image == elf.flash(), "{board}");
    }
}

#[test]
fn the_stm32s_bin_holds_its_elf_from_the_start_of_flash() {
    let elf = Elf::of("stm32f405");
    let bin = fs::read(elf.path.with_extension("bin")).unwrap();
    assert_holds((0x0800_0000..).zip(bin).collect(), &elf);
}

fn assert_holds(mut image: BTreeMap<u32, u8>, elf: &Elf) {
    for (address, byte) in elf.flash() {
        assert_eq!(image.remove(&address), Some(byte), "at {address:#x}");
    }
    assert!(image.values().all(|&padding| padding == 0));
}

#[test]
fn each_uf2_holds_its_elf_in_blocks_that_its_boot_rom_takes() {
    for (board, family, skipped) in [("pico", 0xE48B_FF56, 0), ("pico2", 0xE48B_FF59, 1)] {
        let elf = Elf::of(board);
        assert_holds(read_uf2(&elf, family, skipped), &elf);
    }
}

#[test]
fn the_pico_2s_uf2_starts_with_the_block_that_erratum_e10_asks_for() {
    let uf2 = fs::read(Elf::of("pico2").path.with_extension("uf2")).unwrap();
    let words: Vec<_> = uf2[..512].as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    assert_eq!(words[..8], [0x0A32_4655, 0x9E5D_5157, 0xA000, 0x10FF_FF00, 256, 0, 2, 0xE48B_FF57]);
    assert_eq!(
        (&uf2[32..288], words[72], words[127]),
        (&[0xEF; 256][..], 0x9957_E304, 0x0AB1_6F30)
    );
}

fn read_uf2(elf: &Elf, family: u32, skipped: usize) -> BTreeMap<u32, u8> {
    const HAS_FAMILY: u32 = 0x2000;
    let uf2 = fs::read(elf.path.with_extension("uf2")).unwrap();
    let (blocks, []) = uf2.as_chunks::<512>() else { panic!("the last block is cut short") };
    let blocks = &blocks[skipped..];
    let count = u32::try_from(blocks.len()).unwrap();

    let mut image = BTreeMap::new();
    for (number, block) in (0..).zip(blocks) {
        let words: Vec<_> = block.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let address = 0x1000_0000 + 256 * number;
        let header = [0x0A32_4655, 0x9E5D_5157, HAS_FAMILY, address, 256, number, count, family];
        assert_eq!((&words[..8], words[127]), (&header[..], 0x0AB1_6F30));
        image.extend((address..).zip(block[32..][..256].iter().copied()));
    }
    image
}

/// The emulator skips this stage, and a real Pico starts nothing whose checksum is wrong.
#[test]
fn the_picos_second_stage_has_its_checksum_and_the_vector_table_follows() {
    let elf = Elf::of("pico");
    let stage: Vec<_> = elf.flash().into_values().take(256).collect();
    let (code, &checksum) = stage.split_last_chunk().unwrap();
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2);
    assert_eq!(crc.checksum(code), u32::from_le_bytes(checksum));
    assert_eq!(elf.section(".vector_table").start, 0x1000_0100);
}

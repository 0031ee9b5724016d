//! Writes a Pico's ELF as a UF2, with the family id that its boot ROM asks for.

use std::{env, error::Error, fs};

use elf2flash_core::boards::{BoardInfo, RP2040, RP2350};
use elf2flash_core::{NoProgress, elf2uf2};

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: uf2 pico|pico2 ELF OUTPUT";
    let [_, board, elf, output] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err(USAGE.into());
    };
    let (chip, mut image): (&dyn BoardInfo, _) = match board.to_str() {
        Some("pico") => (&RP2040, Vec::new()),
        Some("pico2") => (&RP2350, absolute_block()),
        _ => return Err(USAGE.into()),
    };
    elf2uf2(fs::read(elf)?, &mut image, chip, NoProgress)?;
    Ok(fs::write(output, image)?)
}

/// Erratum RP2350-E10: on a chip with a partition table, a dragged file works only if it starts
/// with a block of the "absolute" family. It claims to be the first of two, so that the chip does
/// not restart after it, and aims at the last page of the largest flash.
fn absolute_block() -> Vec<u8> {
    const MAGIC: [u32; 3] = [0x0A32_4655, 0x9E5D_5157, 0x0AB1_6F30];
    const HAS_FAMILY_AND_TAGS: u32 = 0xA000;
    const ABSOLUTE_FAMILY: u32 = 0xE48B_FF57;
    const IGNORE_BLOCK_TAG: u32 = 0x9957_E304;

    let (address, bytes, number, count) = (0x10FF_FF00, 256, 0, 2);
    let mut words = vec![MAGIC[0], MAGIC[1], HAS_FAMILY_AND_TAGS];
    words.extend([address, bytes, number, count, ABSOLUTE_FAMILY]);
    words.extend([0xEFEF_EFEF; 64]);
    words.push(IGNORE_BLOCK_TAG);
    words.resize(127, 0);
    words.push(MAGIC[2]);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

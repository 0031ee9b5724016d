//! Compiles in the droid that `DAY21_DROID` names, or else the built-in one.

use std::{env, error::Error, fs, path::Path};

use day21_core::{intcode, spring::BUILT_IN_DROID};

fn main() -> Result<(), Box<dyn Error>> {
    let cells = match env::var_os("DAY21_DROID").filter(|path| !path.is_empty()) {
        Some(path) => read(path.as_ref()).map_err(|why| format!("{}: {why}", path.display()))?,
        None => BUILT_IN_DROID.to_vec(),
    };
    let short: Vec<_> = cells.iter().map(|&cell| cell.try_into().unwrap_or(i16::MIN)).collect();
    let long: Vec<_> = (0..).zip(cells).filter(|&(at, _)| short[at] == i16::MIN).collect();
    let source = format!("Droid {{ short: &{short:?}, long: &{long:?} }}");
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("droid.rs"), source)?;
    fs::copy("memory.x", Path::new(&out).join("memory.x"))?;

    println!("cargo::rerun-if-env-changed=DAY21_DROID");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-search={out}");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}

fn read(path: &Path) -> Result<Vec<i32>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", path.display());
    let text = fs::read_to_string(path)?;
    let mut cells = Vec::new();
    for cell in intcode::parse(&text) {
        let too_wide = format!("cell {} needs over 32 bits, as no droid's does", cells.len());
        cells.push(cell?.try_into().or(Err(too_wide))?);
    }
    if cells.is_empty() { Err("there is no program in it".into()) } else { Ok(cells) }
}

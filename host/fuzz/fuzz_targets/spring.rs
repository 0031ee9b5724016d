//! Scripts, formulas and hulls. Whatever is read must mean the same when it is written plainly and
//! read again, and whatever is refused must name its file.

#![no_main]

use day21_tools::{
    spring::{
        formula,
        hulls::HullFile,
        script::{Rule, ScriptFile},
    },
    text::{Failure, Source},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("file", bytes) else { return };
    for read in [script, hulls, formula, rule] {
        if let Err(failure) = read(&source) {
            assert!(failure.to_json()["message"].as_str().unwrap().starts_with("file:"));
        }
    }
});

fn script(source: &Source) -> Result<(), Failure> {
    let file = ScriptFile::read(source, None)?;
    let lines = file.script.lines().iter().map(ToString::to_string);
    let plain: Vec<_> = lines.chain([file.mode.name().into()]).collect();
    assert_eq!(plain.join("\n").parse().as_ref(), Ok(&file.script));
    for text in [plain.join("\n"), plain.join(", "), format!("{plain:?}")] {
        let again = ScriptFile::read(&Source::new("plain", text), None).unwrap();
        assert_eq!((&again.script, again.mode), (&file.script, file.mode));
    }
    Ok(())
}

fn rule(source: &Source) -> Result<(), Failure> {
    let is_formula = Rule::read(source, None)?.file.is_none();
    let script = ScriptFile::read(source, None);
    assert!(!is_formula || script.is_err(), "both a formula and a script");
    Ok(())
}

fn hulls(source: &Source) -> Result<(), Failure> {
    let file = HullFile::read(source)?;
    let plain: Vec<_> = file.hulls().map(|hull| hull.to_string()).collect();
    let again = HullFile::read(&Source::new("plain", plain.join("\n"))).unwrap();
    assert!(again.hulls().eq(file.hulls()) && again.warnings.is_empty());
    Ok(())
}

fn formula(source: &Source) -> Result<(), Failure> {
    let function = formula::parse(source)?;
    let plain = Source::new("plain", formula::simplify(function));
    assert_eq!(formula::parse(&plain).unwrap(), function);
    Ok(())
}

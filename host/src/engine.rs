//! `--engine`: how a desktop machine runs its program.

use day21_tools::text::Failure;
use day21_vm::{Engine, Vm, check_native_support};

#[derive(Clone, Copy, clap::Args)]
pub struct EngineFlag {
    /// How to run Intcode on this computer; the results are the same
    #[arg(long, value_enum, default_value = "auto")]
    engine: Choice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    /// native where it can run, and otherwise direct
    Auto,
    /// Compiles to x86-64 or AArch64
    Native,
    /// Interprets, in safe Rust, as a board does
    Direct,
}

impl EngineFlag {
    /// An empty machine on the chosen engine.
    pub fn vm(self) -> Result<Vm, Failure> {
        let engine = match self.engine {
            Choice::Auto => Engine::Native,
            Choice::Native => check_native_support().map(|()| Engine::Native).map_err(|why| {
                Failure::usage(format!("the native engine cannot run here: {why}"))
                    .with_help("leave out --engine")
            })?,
            Choice::Direct => Engine::Direct,
        };
        Ok(Vm::new().with_engine(engine))
    }
}

//! Advice that only a front end can put into words.

use serde::{Deserialize, Serialize};

/// A setting to change, or another tool to use. The command line words it with a flag or a
/// subcommand, and the page with a control. A front end that has no such thing says nothing.
///
/// In JSON it is an object such as `{"name": "name_column", "field": "cost"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Cure {
    /// Let sums and products wrap around.
    Wrap,
    /// Allow the program more memory.
    RaiseMemory,
    /// Drop machines that are done, or allow them more memory in all.
    RaiseTotalMemory,
    /// Allow the search more effort.
    RaiseEffort,
    /// Run it as a plain Intcode program.
    RunProgram,
    /// Run this Intcode, or solve it as a droid.
    RunOrSolve,
    /// Turn this assembly into Intcode first.
    Assemble,
    /// See the disassembly for the program's labels.
    Disassemble,
    /// Choose RUN in place of WALK.
    ChooseRunMode,
    /// Test this script, on a droid or on hulls.
    TestScript,
    /// Check the script against a list of hulls.
    CheckHulls,
    /// Compile a formula into a script.
    CompileFormula,
    /// Search for a script that crosses a list of hulls.
    Synthesise,
    /// The same, with more effort than solving a droid allows.
    SynthesiseLonger,
    /// See the whole list, of which only the start is shown.
    ListAll,
    /// Fight this boss.
    FightBoss,
    /// Give this file as the table of bosses.
    GiveAsBosses,
    /// Give this file as the shop.
    GiveAsShop,
    /// Say under which heading a column stands.
    NameColumn {
        /// The column's usual name, such as `hit_points`.
        field: String,
    },
    /// Make a slot compulsory.
    RequireSlot,
    /// Change how many items a slot takes.
    ChangeSlotRule,
    /// Do the job here, and not on a board.
    LeaveOutBoard,
}

//! Where cells are kept. How wide a cell is stored is each memory's own business.

mod compact;
mod paged;
mod table;
mod wide;

pub use compact::CompactMemory;
pub use paged::{HybridMemory, PagedMemory, Program, paged_storage_for};
pub use wide::WideMemory;

//! Boolean formulas, and their scripts.

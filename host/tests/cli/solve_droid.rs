//! `solve_droid`

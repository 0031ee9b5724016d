//! `workbench`

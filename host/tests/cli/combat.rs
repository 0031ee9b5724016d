//! `combat`

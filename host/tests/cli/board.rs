//! `board`

//! `debug`

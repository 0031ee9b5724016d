//! `droid`

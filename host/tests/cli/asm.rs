//! `asm`

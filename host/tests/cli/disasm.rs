//! `disasm`

//! Compiled code against plain steps, on the differential test's scenarios.

#![no_main]

#[expect(dead_code, reason = "only the test reads a summary")]
#[path = "../../tests/native/scenario.rs"]
mod scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scenario::compare(bytes);
});

//! Families of machines against plain steps, on the differential test's scenarios.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    day21_testing::scenario::compare(bytes);
});

//! What a probe shows, with the `defmt` feature.

/// Calls defmt's macro for a level, such as `info`. Without the feature it does nothing.
macro_rules! log {
    ($level:ident, $format:literal $(, $argument:expr)*) => {{
        #[cfg(feature = "defmt")]
        defmt::$level!($format $(, $argument)*);
        #[cfg(not(feature = "defmt"))]
        let _ = ($(&$argument,)*);
    }};
}

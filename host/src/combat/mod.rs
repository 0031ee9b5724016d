//! Shops, and reports of fights.

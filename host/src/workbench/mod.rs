//! Why a script crosses a hull or falls.

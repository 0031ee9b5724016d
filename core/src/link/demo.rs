//! What a board does alone.

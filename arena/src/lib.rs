//! Matches between Leiserchess engines.

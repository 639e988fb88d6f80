//! Game records in PGN.

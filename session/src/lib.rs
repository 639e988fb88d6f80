//! Playing, reviewing and analysing Leiserchess, as commands in and a view out.

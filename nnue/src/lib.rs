//! The learned evaluation of Leiserchess, and the fitting of its weights.

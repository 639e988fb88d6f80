//! Simulated multicore machines, for running a parallel search in virtual time.

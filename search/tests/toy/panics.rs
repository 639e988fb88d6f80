//! A profile that panics.

use leiserchess_search::{Error, Limits, Searcher};

use crate::{Toy, machines, search};

#[test]
fn a_panic_in_any_worker_ends_an_endless_search_with_an_error() {
    for (workers, failing) in [(1, 0), (2, 0), (2, 1), (5, 3)] {
        for config in machines(workers) {
            let searcher = &mut Searcher::new(config.clone()).unwrap();
            let failure = search(
                searcher,
                Toy { panics_on: Some(failing), ..Toy::default() },
                &Limits::default(),
            );
            assert!(
                matches!(failure, Err(Error::WorkerPanicked(message)) if message == "on purpose")
            );
            assert_eq!(search(searcher, Toy::default(), &Limits::depth(5)).unwrap().depth, 5);
        }
    }
}

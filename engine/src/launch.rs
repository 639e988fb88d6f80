//! Starting a search's workers in their roles, and collecting them again.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

#[cfg(target_arch = "x86_64")]
use leiserchess_board::kernel::Avx2;
use leiserchess_board::kernel::{Cpu, Portable, Ruleset};
use leiserchess_board::with_edition;

use crate::schedule::{Hand, Host, Team, Worker};
use crate::search::{Classic, ForkJoin, Job, Search, Searcher, Splitter, Strong, Style};
use crate::simulate::{self, Layout};
use crate::threads::Threads;
use crate::{Error, Options, Profile, Scheduler};

/// Evaluates `$body` with `$cpu` bound to the best instruction set that `$options` allow.
macro_rules! with_cpu {
    ($options:expr, $cpu:ident => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($cpu) = Avx2::detect().filter(|_| $options.simd) {
                break 'chosen $body;
            }
            let $cpu = Portable;
            $body
        }
    };
}

pub(crate) fn instruction_set(options: &Options) -> &'static str {
    fn name<C: Cpu>(_: C) -> &'static str {
        C::NAME
    }
    with_cpu!(options, cpu => name(cpu))
}

/// How the workers divide a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Plan {
    /// Each of them searches the whole tree.
    Independent,
    /// Worker 0 searches the tree, and the others steal from it.
    Steal,
    /// Worker 0 searches the tree, and the others are left to rayon.
    ForkJoin,
    /// Worker 0 searches the tree alone, but splits where a team would.
    MeasureSpan,
}

impl Plan {
    pub(crate) fn of(options: &Options) -> Self {
        match options.scheduler {
            Scheduler::Steal if options.workers > 1 => Self::Steal,
            Scheduler::Rayon if options.workers > 1 => Self::ForkJoin,
            _ => Self::Independent,
        }
    }
}

/// A search with its workers' roles.
pub(crate) struct Launch {
    pub(crate) search: Search,
    plan: Plan,
    team: Team<Job>,
    hands: Vec<Mutex<Option<Hand<Job>>>>,
}

impl Launch {
    pub(crate) fn new(search: Search, plan: Plan) -> Self {
        let options = &search.options;
        let members = if plan == Plan::Steal { options.workers } else { 0 };
        let (team, hands) = Team::new(members, options.splitting.helpers, options.seed);
        let hands = hands.into_iter().map(|hand| Mutex::new(Some(hand))).collect();
        Self { search, plan, team, hands }
    }

    /// Runs the search on real threads, and `meanwhile` on this one.
    pub(crate) fn on_threads(&self, threads: &Threads, meanwhile: impl FnOnce()) {
        let (started, workers) = (Instant::now(), self.search.options.workers);
        let fork_join = ForkJoin::new(threads, started);
        let running = AtomicUsize::new(workers);
        let work = |worker| {
            self.work(worker, &threads.host(worker, started), Some(&fork_join));
            if running.fetch_sub(1, AcqRel) == 1 {
                self.search.findings().listener = None;
            }
        };
        threads.run(work, meanwhile);
        if self.plan == Plan::ForkJoin {
            self.search.add_totals(fork_join.into_totals(workers));
        }
    }

    /// Runs the search on simulated cores, on the one thread of `threads`. Returns the ticks.
    pub(crate) fn simulated(
        self: &Arc<Self>,
        layout: Layout,
        threads: &Threads,
        meanwhile: impl FnOnce(),
    ) -> Result<u64, Error> {
        let (ticks, refusal) = (AtomicU64::new(0), Mutex::new(None));
        let run_all = |_| {
            let launch = Arc::clone(self);
            let work = move |worker, host: &dyn Host| launch.work(worker, host, None);
            self.catching_panics(|| match simulate::run(layout, work) {
                Ok(end) => ticks.store(end, Relaxed),
                Err(cause) => *refusal.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause),
            });
            self.search.findings().listener = None;
        };
        threads.run(run_all, meanwhile);
        match refusal.into_inner().unwrap_or_else(PoisonError::into_inner) {
            None => Ok(ticks.into_inner()),
            Some(cause) => Err(Error::Workers(format!("no room for their stacks: {cause}"))),
        }
    }

    /// All that one worker does. When it ends, by a panic too, the others end.
    fn work(&self, worker: usize, host: &dyn Host, fork_join: Option<&ForkJoin>) {
        let splitter = match (self.plan, fork_join) {
            (Plan::ForkJoin | Plan::MeasureSpan, _) if worker > 0 => return,
            (Plan::Steal, _) => Splitter::Steal(&self.team, self.take_hand(worker)),
            (Plan::ForkJoin, Some(fork_join)) => Splitter::ForkJoin(fork_join),
            (Plan::MeasureSpan, _) => Splitter::Alone,
            (Plan::Independent | Plan::ForkJoin, _) => Splitter::Serial,
        };
        self.catching_panics(|| {
            with_cpu!(self.search.options, cpu => with_edition!(self.search.edition, R => {
                match self.search.options.profile {
                    Profile::Classic => self.play_role::<R, _, Classic>(cpu, worker, host, splitter),
                    // Its tests are in `tests/`, and compiling it once more would take minutes.
                    Profile::Strong if cfg!(test) => unreachable!("no unit test searches with it"),
                    Profile::Strong => self.play_role::<R, _, Strong>(cpu, worker, host, splitter),
                }
            }));
        });
        if worker == 0 || self.plan != Plan::Steal || self.search.findings().panic.is_some() {
            self.team.dismiss(&self.search.alarm, host);
        }
    }

    fn play_role<'a, R: Ruleset, C: Cpu, S: Style>(
        &'a self,
        cpu: C,
        worker: usize,
        host: &'a dyn Host,
        splitter: Splitter<'a>,
    ) {
        let mut searcher = Searcher::<R, C, S>::new(cpu, &self.search, worker, host, splitter);
        if self.plan == Plan::Steal && worker > 0 {
            searcher.serve(&self.team);
        } else {
            searcher.deepen();
        }
        searcher.retire();
    }

    fn take_hand(&self, worker: usize) -> Hand<Job> {
        let mut slot = self.hands[worker].lock().unwrap_or_else(PoisonError::into_inner);
        slot.take().expect("each worker starts once")
    }

    fn catching_panics(&self, body: impl FnOnce()) {
        // A panic fails the search, and the tables hold only finished nodes, so nothing half done
        // is used again.
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(body)) {
            self.search.findings().panic.get_or_insert_with(|| describe(&*payload));
        }
    }
}

fn describe(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
}

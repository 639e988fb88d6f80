//! Warnings about options that are set, but have no effect.

use leiserchess_search::SchedulerKind as Scheduler;

use super::evaluation::EvaluationSource;
use super::values::{Options, Profile};

const CLASSIC_SEARCH: &[&str] =
    &["use_nmm", "fut_depth", "lmr_r1", "lmr_r2", "quiescence_tables", "split_quiescence"];
const CLASSIC_EVALUATION: &[&str] =
    &["hmb", "pbetween", "kface", "kaggressive", "hattack", "mobility"];
/// `endgames` is left out, as front ends switch it on whatever the profile.
const STRONG: &[&str] = &["evaluation", "without"];

impl Options {
    /// A warning for each option that differs from its default, but that the profile or the scheduler
    /// doesn't use.
    pub fn warnings(&self) -> Vec<String> {
        let (defaults, mut warnings) = (Self::default(), Vec::new());
        let mut warn = |names: &[&str], why: &str| {
            let changed = names.iter().filter(|name| self.get(name) != defaults.get(name));
            warnings.extend(changed.map(|name| format!("`{name}` has no effect{why}")));
        };
        match self.profile {
            Profile::Classic => warn(STRONG, " here: only the strong profile uses it"),
            Profile::Strong => {
                let why = " here: only the classic profile uses it";
                warn(CLASSIC_SEARCH, why);
                if self.evaluation != EvaluationSource::Classic {
                    warn(CLASSIC_EVALUATION, &format!("{why}, or evaluation=classic"));
                }
            }
        }
        match self.scheduler {
            Scheduler::Cilk => {
                warn(&["split_helpers", "split_hold"], " here: only the steal scheduler uses it");
            }
            _ => warn(&["split_halving"], " here: only the cilk scheduler uses it"),
        }
        if self.scheduler == Scheduler::LazySmp {
            let why = " here: lazy-smp splits no node";
            warn(&["split_killer"], why);
            if self.profile == Profile::Classic {
                warn(&["split_quiescence"], why);
            }
        }
        let ignored = Vec::from_iter(Self::ignored_specs().iter().map(|spec| spec.name()));
        warn(&ignored, ": it is accepted only because the course's engines have it");
        warnings
    }
}

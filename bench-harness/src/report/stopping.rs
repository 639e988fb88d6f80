//! Why the sweeps that stop by themselves did so.

use std::time::Duration;

use humantime::format_duration;

use super::source::Source;
use crate::store::manifest::{StopReason, Stopping};

pub(super) fn statements(sources: &[Source]) -> Vec<String> {
    let statement = |source: &Source| {
        let text = statement(source.manifest.as_ref()?.stopping?)?;
        Some(if sources.len() > 1 { format!("{}: {text}", source.path.display()) } else { text })
    };
    sources.iter().filter_map(statement).collect()
}

fn statement(Stopping { precision, budget_seconds, reason, reached }: Stopping) -> Option<String> {
    let known = match reached {
        Some(width) => format!("Every compared time is known to ±{:.2}%", 100.0 * width),
        None => "Some compared times have no interval yet".into(),
    };
    // Rounding hides the error of 100 × 0.07.
    let goal = precision.map(|width| format!("±{}%", (width * 1e8).round() / 1e6));
    let short = goal.iter().map(|goal| format!(", short of {goal}")).collect::<String>();
    Some(match reason? {
        StopReason::Precision => format!("The sweep reached its precision of {}. {known}.", goal?),
        StopReason::Budget => {
            let budget = format_duration(Duration::try_from_secs_f64(budget_seconds?).ok()?);
            format!(
                "The sweep spent its budget of {budget}{short}. {known}. The same command goes on."
            )
        }
        StopReason::Exhausted => format!(
            "The sweep ran out of positions and repeats{short}. {known}. More positions would \
             narrow that best."
        ),
    })
}

//! Lets a folder that an earlier release began go on as it began, under the same command.

use std::borrow::Cow;

use super::plan::Plan;
use crate::leiserchess::Leiserchess;
use crate::store::implied;
use crate::store::manifest::Manifest;
use crate::subject::Position;
use crate::words::{listed, listed_briefly, quoted};

/// The plan, but with what the earlier release made of the same settings.
pub(super) fn adapted(plan: &Plan, stored: Manifest) -> Cow<'_, Plan> {
    let mut plan = Cow::Borrowed(plan);
    keep_implied_options(&mut plan, &stored);
    keep_older_reading(&mut plan, stored.settings.positions);
    plan
}

/// An option that is newer than the folder may have a default that searches in another way.
fn keep_implied_options(plan: &mut Cow<Plan>, stored: &Manifest) {
    let is_newer = |&&(name, implied): &&(&str, &str)| {
        stored.implied_options.contains(name)
            && plan.grid.options.get(name).is_some_and(|value| value != implied)
            && !plan.options.iter().any(|(given, _)| given == name)
    };
    let newer = Vec::from_iter(implied::OPTIONS.iter().filter(is_newer));
    if newer.is_empty() {
        return;
    }
    let plan = plan.to_mut();
    let settings = listed(newer.iter().map(|(name, value)| format!("{name}={value}")));
    plan.warnings.push(format!(
        "this folder was begun by a release that searched as with {settings}, and goes on so"
    ));
    for &(name, value) in newer {
        plan.options.push((name.into(), value.into()));
        plan.grid.options.insert(name.into(), value.into());
    }
}

/// Release 0.1.0 read some lines of a positions file in another way.
fn keep_older_reading(plan: &mut Cow<Plan>, stored: Vec<Position>) {
    let read = &plan.grid.positions;
    let changed =
        || stored.iter().zip(read).filter(|(a, b)| (&a.name, &a.fen) != (&b.name, &b.fen));
    let names = listed_briefly(changed().map(|(_, read)| quoted(&read.name)));
    let is_same_file = stored.len() == read.len()
        && changed().all(|(stored, read)| Leiserchess::is_older_reading(stored, read));
    if is_same_file && !names.is_empty() {
        plan.to_mut().warnings.push(format!(
            "this folder was begun without the last move or the name of {names}, and goes on \
             so; to follow the positions file, choose another folder"
        ));
        plan.to_mut().grid.positions = stored;
    }
}

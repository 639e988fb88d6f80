//! Warnings about samples that are missing, doubled or of doubtful origin.

use std::collections::BTreeSet;
use std::path::Path;

use super::source::Source;
use crate::store::MANIFEST_FILE;
use crate::store::manifest::{Manifest, Stopping};
use crate::words::{counted, listed_briefly, quoted};

pub(super) fn warnings(sources: &[Source]) -> Vec<String> {
    let manifests: Vec<&Manifest> = sources.iter().filter_map(|s| s.manifest.as_ref()).collect();
    let mut warnings = shards(sources);
    warnings.extend(sources.iter().flat_map(gaps));
    warnings.extend(overlap(sources));
    warnings.extend(doubtful_builds(&manifests));
    warnings
}

/// The shards that were given of one grid.
struct Shards<'a> {
    path: &'a Path,
    first: &'a Manifest,
    present: BTreeSet<u32>,
}

/// Warns of missing shards, and of those that fill another's gaps but have other settings.
fn shards(sources: &[Source]) -> Vec<String> {
    let mut rest =
        Vec::from_iter(sources.iter().filter_map(|s| Some((&s.path, s.manifest.as_ref()?))));
    let mut incomplete = Vec::new();
    while let Some(&(path, first)) = rest.first() {
        let siblings = rest.extract_if(.., |(_, other)| {
            other.shard.count == first.shard.count && other.settings == first.settings
        });
        let present = BTreeSet::from_iter(siblings.map(|(_, sibling)| sibling.shard.index));
        if present.len() < first.shard.count as usize {
            incomplete.push(Shards { path, first, present });
        }
    }
    let mut warnings = Vec::new();
    while !incomplete.is_empty() {
        let mut shards = incomplete.remove(0);
        let count = shards.first.shard.count;
        incomplete.retain(|other| {
            let fills =
                other.first.shard.count == count && other.present.is_disjoint(&shards.present);
            if fills {
                warnings.push(mismatch(&shards, other));
                shards.present.extend(&other.present);
            }
            !fills
        });
        let missing = (1..=count).filter(|index| !shards.present.contains(index));
        let missing = listed_briefly(missing.map(|index| format!("{index}/{count}")));
        if !missing.is_empty() {
            warnings.push(format!("Missing shards: {missing}."));
        }
    }
    warnings
}

fn mismatch(a: &Shards, b: &Shards) -> String {
    let [old, new] = [a, b].map(|shards| &shards.first.settings);
    let difference = match old.positions == new.positions {
        true => old.difference(new).unwrap_or_else(|| "their options differ".into()),
        false => "their positions differ, in names, order or FENs".into(),
    };
    let [a, b] = [a, b].map(|it| format!("{} ({})", it.first.shard, it.path.display()));
    format!("Shards {a} and {b} are not parts of one sweep: {difference}.")
}

fn gaps(source: &Source) -> Vec<String> {
    let (path, rows) = (source.path.display(), source.runs.count);
    let mut warnings = Vec::new();
    if let Some(line) = source.runs.torn_line {
        warnings.push(format!("{path}, line {line}: the last line is cut short, and is left out."));
    }
    let lines = listed_briefly(source.runs.commented_samples.iter().map(|n| format!("line {n}")));
    if !lines.is_empty() {
        warnings.push(format!(
            "{path}: a comment holds a sample, which is left out ({lines}). A name that starts \
             with `#` needs a `'` before it."
        ));
    }
    match &source.manifest {
        None => warnings.push(format!(
            "{path} has no {MANIFEST_FILE} beside it, so its machine and build are unknown."
        )),
        Some(Manifest { stopping: Some(Stopping { reason: None, .. }), .. }) => warnings.push(format!(
            "{path} is incomplete: its sweep has reached neither its precision nor its budget. The \
             same sweep command resumes."
        )),
        Some(Manifest { samples, .. }) if rows < *samples => warnings.push(format!(
            "{path} is incomplete, with {rows} of {samples} samples. The same sweep command resumes."
        )),
        Some(_) => {}
    }
    // Its samples can't be paired.
    warnings.extend(source.doubts.unknown_name.iter().map(|(line, name)| {
        format!(
            "{path}, line {line}: {} is not in the manifest, so it is kept apart.",
            quoted(name)
        )
    }));
    warnings.extend((source.doubts.under_load > 0).then(|| {
        format!(
            "{path}: other programs were loading the CPUs during {} (see `other_load`). They are \
             kept in all figures.",
            counted(source.doubts.under_load, "sample")
        )
    }));
    warnings
}

fn overlap(sources: &[Source]) -> Option<String> {
    let again: usize = sources.iter().map(|source| source.doubts.overlap).sum();
    (again > 0).then(|| {
        format!(
            "The folders overlap in {} of the same settings and seed. Such samples are \
             averaged, and do not count as further repeats; another seed gives those.",
            counted(again, "sample")
        )
    })
}

fn doubtful_builds(manifests: &[&Manifest]) -> Vec<String> {
    let real = || manifests.iter().filter(|manifest| manifest.settings.simulate.is_none());
    let mut warnings = Vec::new();
    if real().any(|manifest| manifest.build.debug) {
        warnings.push("Some timings are of a debug build, and say little about a release.".into());
    }
    let commits: BTreeSet<_> = real().filter_map(|m| m.build.commit.as_ref()).collect();
    if commits.len() > 1 {
        warnings.push(format!(
            "The timings come from {} commits. Builds that search the same nodes are pooled, \
             though their speed may differ.",
            commits.len()
        ));
    }
    warnings
}

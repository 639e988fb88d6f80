//! The CPU time that Linux control groups grant this process.

use std::fs;
use std::path::Path;

/// The tightest limit on this process's group and the groups above it, in CPUs.
pub(super) fn quota(root: &Path) -> Option<f64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let mount = root.join("sys/fs/cgroup");
    let mut limits = Vec::new();
    for membership in memberships.lines() {
        let Some((controllers, group)) = membership.split_once(':')?.1.split_once(':') else {
            continue;
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            if controllers.is_empty() {
                limits.extend(version_2(&mount.join(group)));
            } else if controllers.split(',').any(|controller| controller == "cpu") {
                limits.extend(version_1(&mount.join("cpu").join(group)));
            }
        }
    }
    limits.into_iter().reduce(f64::min)
}

fn version_2(group: &Path) -> Option<f64> {
    let limit = fs::read_to_string(group.join("cpu.max")).ok()?;
    let (quota, period) = limit.split_once(' ')?;
    share(quota, period)
}

fn version_1(group: &Path) -> Option<f64> {
    let read = |name| fs::read_to_string(group.join(name)).ok();
    share(&read("cpu.cfs_quota_us")?, &read("cpu.cfs_period_us")?)
}

/// No limit is written `max` or `-1`, and neither parses.
fn share(quota: &str, period: &str) -> Option<f64> {
    let [quota, period] = [quota, period].map(|text| text.trim().parse::<u64>().ok());
    Some(quota? as f64 / period.filter(|&period| period > 0)? as f64)
}

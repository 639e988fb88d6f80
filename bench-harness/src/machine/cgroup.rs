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

#[cfg(test)]
mod tests {
    use super::super::tests::write;
    use super::*;

    #[test]
    fn the_tightest_limit_above_the_group_counts() {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "proc/self/cgroup", "0::/jobs/42\n");
        write(root.path(), "sys/fs/cgroup/jobs/42/cpu.max", "max 100000\n");
        assert_eq!(quota(root.path()), None);
        write(root.path(), "sys/fs/cgroup/cpu.max", "800000 100000\n");
        write(root.path(), "sys/fs/cgroup/jobs/cpu.max", "300000 100000\n");
        assert_eq!(quota(root.path()), Some(3.0));
    }

    #[test]
    fn version_1_is_read_too() {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "proc/self/cgroup", "3:cpuset:/\n1:cpu,cpuacct:/job\n");
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
        assert_eq!(quota(root.path()), None);
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n");
        assert_eq!(quota(root.path()), Some(0.5));
    }
}

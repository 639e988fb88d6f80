//! The limits that Linux control groups put on this process's CPU time and memory.

use std::fs;
use std::path::{Path, PathBuf};

/// The control groups of one process.
pub(crate) struct ControlGroups {
    /// The text of `/proc/self/cgroup`, with lines such as `4:cpu,cpuacct:/jobs/42`.
    memberships: String,
    mount: PathBuf,
}

impl ControlGroups {
    /// Reads them from the file system whose root is `root`. Other systems than Linux have none.
    pub(crate) fn read(root: &Path) -> Self {
        let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
        Self { memberships, mount: root.join("sys/fs/cgroup") }
    }

    /// The tightest quota, in CPUs.
    pub(crate) fn cpu_quota(&self) -> Option<f64> {
        self.folders("cpu").iter().filter_map(|group| cpu_quota(group)).reduce(f64::min)
    }

    /// The bytes that are left under the tightest limit.
    pub(crate) fn free_bytes(&self) -> Option<u64> {
        self.folders("memory").iter().filter_map(|group| free_bytes(group)).min()
    }

    /// The folders in which a limit of `controller` may apply: the process's own group and every
    /// one above it. A container sees only the topmost of them.
    fn folders(&self, controller: &str) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for line in self.memberships.lines() {
            let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else {
                continue;
            };
            // Version 2 has one tree for all controllers. Version 1 names each tree after its
            // controllers, and usually links each one's name to it.
            let trees = match controllers {
                "" => vec![""],
                _ if controllers.split(',').any(|it| it == controller) => {
                    vec![controllers, controller]
                }
                _ => continue,
            };
            for group in Path::new(group.trim_start_matches('/')).ancestors() {
                folders.extend(trees.iter().map(|tree| self.mount.join(tree).join(group)));
            }
        }
        folders
    }
}

/// The number in this place of a group's file. "No limit" is `max` or `-1`, and neither parses.
fn number(group: &Path, file: &str, place: usize) -> Option<u64> {
    fs::read_to_string(group.join(file)).ok()?.split_whitespace().nth(place)?.parse().ok()
}

fn cpu_quota(group: &Path) -> Option<f64> {
    let quota = number(group, "cpu.max", 0).or_else(|| number(group, "cpu.cfs_quota_us", 0))?;
    let period = number(group, "cpu.max", 1).or_else(|| number(group, "cpu.cfs_period_us", 0))?;
    (period > 0).then(|| quota as f64 / period as f64)
}

/// The group's limit, less what it and all groups below it use. Cached files don't count as used,
/// since the kernel drops them to make room.
fn free_bytes(group: &Path) -> Option<u64> {
    let (limit, usage, prefix) = match number(group, "memory.max", 0) {
        Some(limit) => (limit, "memory.current", ""),
        None => (number(group, "memory.limit_in_bytes", 0)?, "memory.usage_in_bytes", "total_"),
    };
    let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
    let cached = statistics.lines().filter_map(|line| {
        let (name, bytes) = line.strip_prefix(prefix)?.split_once(' ')?;
        bytes.parse::<u64>().ok().filter(|_| matches!(name, "active_file" | "inactive_file"))
    });
    let used = number(group, usage, 0).unwrap_or(0).saturating_sub(cached.sum());
    Some(limit.saturating_sub(used))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `ask` gives for a process with these `memberships` and files under `/sys/fs/cgroup`.
    fn with<T>(memberships: &str, files: &[(&str, &str)], ask: fn(&ControlGroups) -> T) -> T {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(file, text)| (format!("sys/fs/cgroup/{file}"), text));
        for (file, text) in files.chain([("proc/self/cgroup".to_owned(), memberships)]) {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        ask(&ControlGroups::read(root.path()))
    }

    #[test]
    fn the_tightest_quota_above_the_group_counts() {
        let quota = |files: &[_]| with("0::/jobs/42", files, ControlGroups::cpu_quota);
        let own = ("jobs/42/cpu.max", "max 100000");
        assert_eq!(quota(&[own]), None);
        let above = [own, ("cpu.max", "800000 100000"), ("jobs/cpu.max", "250000 100000")];
        assert_eq!(quota(&above), Some(2.5));
    }

    #[test]
    fn a_version_1_quota_is_found_under_either_name() {
        for tree in ["cpu", "cpu,cpuacct"] {
            let [period, quota] =
                ["period", "quota"].map(|it| format!("{tree}/job/cpu.cfs_{it}_us"));
            let read = |value| {
                let files = [(&*period, "100000"), (&*quota, value)];
                with("3:cpuset:/\n1:cpu,cpuacct:/job", &files, ControlGroups::cpu_quota)
            };
            assert_eq!([read("-1"), read("50000")], [None, Some(0.5)]);
        }
    }

    #[test]
    fn a_parents_memory_limit_counts_with_all_that_its_groups_use() {
        let free = |files: &[_]| with("0::/jobs/42", files, ControlGroups::free_bytes);
        let limit = ("jobs/memory.max", "1000");
        assert_eq!([free(&[]), free(&[limit])], [None, Some(1000)]);
        let shared = [
            limit,
            ("jobs/memory.current", "900"),
            ("jobs/memory.stat", "anon 700\nfile 200\nactive_file 50\ninactive_file 100"),
            ("jobs/42/memory.max", "max"),
            ("jobs/42/memory.current", "10"),
        ];
        assert_eq!(free(&shared), Some(250));
    }

    #[test]
    fn a_version_1_memory_limit_counts_too() {
        let files = [
            ("memory/jobs/memory.limit_in_bytes", "1000"),
            ("memory/jobs/memory.usage_in_bytes", "900"),
            ("memory/jobs/memory.stat", "inactive_file 1\ntotal_inactive_file 100"),
            ("memory/jobs/42/memory.limit_in_bytes", "9223372036854771712"),
        ];
        assert_eq!(with("5:memory:/jobs/42", &files, ControlGroups::free_bytes), Some(200));
    }
}

//! The facts about this computer that timings depend on.

mod cgroup;
pub(crate) mod load;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs};

use leiserchess_engine::Cpus;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) cpu_model: String,
    pub(crate) os: String,
    pub(crate) arch: String,
    /// Every online CPU, allowed or not. Empty where the system does not tell.
    pub(crate) topology: Vec<Cpu>,
    /// The CPUs that this process may use, in the order that workers are pinned to them.
    pub(crate) affinity: Vec<usize>,
    /// How many CPUs' worth of time the control group grants, if it sets a limit.
    pub(crate) cgroup_quota: Option<f64>,
}

/// A logical CPU. SMT siblings have the same socket and core.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cpu {
    cpu: usize,
    socket: i64,
    core: i64,
    /// Its cache group, by the lowest CPU in it, and its NUMA node. Only allowed CPUs have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cache_group: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    node: Option<usize>,
}

impl Machine {
    pub(crate) fn detect() -> Self {
        let cpus = Cpus::detect();
        let mut machine = Self::read(Path::new("/"), cpus.ids().to_vec());
        for cpu in &mut machine.topology {
            let place = cpus.topology().places().iter().find(|place| place.cpu == cpu.cpu);
            (cpu.cache_group, cpu.node) = place.map(|place| (place.group, place.node)).unzip();
        }
        machine
    }

    fn read(root: &Path, affinity: Vec<usize>) -> Self {
        Self {
            cpu_model: cpu_model(root).unwrap_or_else(|| "unknown CPU".into()),
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
            topology: topology(root),
            affinity,
            cgroup_quota: cgroup::quota(root),
        }
    }

    /// How many workers can run at full speed at once.
    pub(crate) fn usable_cpus(&self) -> u32 {
        let granted = self.cgroup_quota.map_or(u32::MAX, |quota| quota as u32);
        granted.min(self.affinity.len() as u32).max(1)
    }

    fn allowed_cores(&self) -> usize {
        let allowed = self.topology.iter().filter(|cpu| self.affinity.contains(&cpu.cpu));
        allowed.map(|cpu| (cpu.socket, cpu.core)).collect::<BTreeSet<_>>().len()
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use crate::words::counted;
        let cpus = counted(self.affinity.len(), "CPU");
        write!(f, "{} ({} {}), {cpus}", self.cpu_model, self.arch, self.os)?;
        if !self.topology.is_empty() {
            write!(f, " of {} on {}", self.topology.len(), counted(self.allowed_cores(), "core"))?;
        }
        match self.cgroup_quota {
            Some(quota) => write!(f, ", CPU quota {quota}"),
            None => Ok(()),
        }
    }
}

fn cpu_model(root: &Path) -> Option<String> {
    let Ok(info) = fs::read_to_string(root.join("proc/cpuinfo")) else {
        return foreign_cpu_model();
    };
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
    };
    // Arm kernels give part numbers instead of a name.
    let arm = || Some(format!("Arm {} part {}", field("CPU implementer")?, field("CPU part")?));
    field("model name").or_else(arm).or_else(|| field("cpu"))
}

/// The model on systems without `/proc`.
fn foreign_cpu_model() -> Option<String> {
    if cfg!(windows) {
        return std::env::var("PROCESSOR_IDENTIFIER").ok();
    }
    let key = if cfg!(target_os = "macos") { "machdep.cpu.brand_string" } else { "hw.model" };
    let output = std::process::Command::new("sysctl").args(["-n", key]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn topology(root: &Path) -> Vec<Cpu> {
    let describe = |entry: fs::DirEntry| {
        let id = |name: &str| {
            fs::read_to_string(entry.path().join("topology").join(name)).ok()?.trim().parse().ok()
        };
        let cpu = entry.file_name().to_str()?.strip_prefix("cpu")?.parse().ok()?;
        let (socket, core) = (id("physical_package_id")?, id("core_id")?);
        Some(Cpu { cpu, socket, core, cache_group: None, node: None })
    };
    let entries = fs::read_dir(root.join("sys/devices/system/cpu")).into_iter().flatten();
    let mut cpus: Vec<Cpu> = entries.flatten().filter_map(describe).collect();
    cpus.sort_by_key(|cpu| cpu.cpu);
    cpus
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(root: &Path, file: &str, text: &str) {
        let path = root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[test]
    fn a_container_with_many_cpus_and_a_small_quota_is_described_as_such() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        write(root, "proc/cpuinfo", "model\t: 44\nmodel name\t: Xeon X5650\n");
        write(root, "proc/self/cgroup", "0::/\n");
        write(root, "sys/fs/cgroup/cpu.max", "250000 100000\n");
        for cpu in 0..8 {
            let folder = format!("sys/devices/system/cpu/cpu{cpu}/topology");
            write(root, &format!("{folder}/physical_package_id"), "0\n");
            write(root, &format!("{folder}/core_id"), &format!("{}\n", cpu % 4));
        }
        let machine = Machine::read(root, vec![2, 3, 6, 7]);
        assert_eq!(machine.cpu_model, "Xeon X5650");
        assert!(machine.to_string().ends_with("4 CPUs of 8 on 2 cores, CPU quota 2.5"));
        assert_eq!(machine.usable_cpus(), 2);
    }

    #[test]
    fn the_tightest_limit_above_the_group_counts() {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "proc/self/cgroup", "0::/jobs/42\n");
        write(root.path(), "sys/fs/cgroup/jobs/42/cpu.max", "max 100000\n");
        assert_eq!(cgroup::quota(root.path()), None);
        write(root.path(), "sys/fs/cgroup/cpu.max", "800000 100000\n");
        write(root.path(), "sys/fs/cgroup/jobs/cpu.max", "300000 100000\n");
        assert_eq!(cgroup::quota(root.path()), Some(3.0));
    }

    #[test]
    fn version_1_is_read_too() {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "proc/self/cgroup", "3:cpuset:/\n1:cpu,cpuacct:/job\n");
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
        assert_eq!(cgroup::quota(root.path()), None);
        write(root.path(), "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n");
        assert_eq!(cgroup::quota(root.path()), Some(0.5));
    }
}

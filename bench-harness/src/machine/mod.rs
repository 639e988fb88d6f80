//! The facts about this computer that timings depend on.

pub(crate) mod load;

use std::collections::BTreeSet;
use std::{fmt, fs};

use leiserchess_engine::{Cpus, Place};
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
    /// Earlier manifests have the number that the system gives a core, and later ones its lowest CPU.
    core: i64,
    /// Its cache group, by the lowest CPU in it, and its NUMA node. Only allowed CPUs have them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cache_group: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    node: Option<usize>,
}

impl Machine {
    pub(crate) fn detect() -> Self {
        let (affinity, online) = (Cpus::detect().ids().to_vec(), Cpus::online());
        let describe = |&Place { cpu, socket, core, group, node, .. }: &Place| {
            let (cache_group, node) = affinity.contains(&cpu).then_some((group, node)).unzip();
            Cpu { cpu, socket: socket as i64, core: core as i64, cache_group, node }
        };
        let mut topology = Vec::from_iter(online.iter().flat_map(|it| it.places()).map(describe));
        topology.sort_by_key(|cpu| cpu.cpu);
        let model = fs::read_to_string("/proc/cpuinfo")
            .map_or_else(|_| foreign_cpu_model(), |info| cpu_model(&info));
        Self {
            cpu_model: model.unwrap_or_else(|| "unknown CPU".into()),
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
            topology,
            affinity,
            cgroup_quota: Cpus::quota(),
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

/// The model that `/proc/cpuinfo` names.
fn cpu_model(info: &str) -> Option<String> {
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

#[test]
fn a_container_with_many_cpus_and_a_small_quota_is_described_as_such() {
    let cpu = |cpu| Cpu { cpu, socket: 0, core: cpu as i64 % 4, cache_group: None, node: None };
    let machine = Machine {
        cpu_model: cpu_model("model\t: 44\nmodel name\t: Xeon X5650\n").unwrap(),
        topology: (0..8).map(cpu).collect(),
        affinity: vec![2, 3, 6, 7],
        cgroup_quota: Some(2.5),
        ..Machine::detect()
    };
    assert_eq!(machine.cpu_model, "Xeon X5650");
    assert!(machine.to_string().ends_with("4 CPUs of 8 on 2 cores, CPU quota 2.5"));
    assert_eq!(machine.usable_cpus(), 2);
}

#[test]
fn a_sweep_counts_the_cpus_that_a_search_does() {
    assert_eq!(Machine::detect().usable_cpus() as usize, Cpus::usable());
}

//! The transposition table's memory: zeroed, aligned, and on huge pages where there are any.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::{io, slice};

use memmap2::{MmapMut, MmapRaw};
use sysinfo::{MemoryRefreshKind, System};

use crate::cgroup::ControlGroups;

/// The size of a cache line, for which the tables are laid out.
pub const LINE_BYTES: usize = 64;

const MEGABYTE: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MEGABYTE;

/// One cache line of atomic words.
#[repr(align(64))]
pub(crate) struct Line(pub(crate) [[AtomicU64; 2]; 4]);

const _: () = assert!(size_of::<Line>() == LINE_BYTES);

/// A table that this machine can't hold.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct AllocationError(Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("hash must be at least 1 MB")]
    Empty,
    #[error("a hash of {0} MB is more than the {1} MB that {2}")]
    TooLarge(usize, u64, &'static str),
    #[error("the system refused a hash of {0} MB: {1}")]
    Refused(usize, io::Error),
}

/// A run of lines in an anonymous mapping.
pub(crate) struct Lines {
    mapping: MmapRaw,
    /// Bytes from the mapping's start to the first huge-page boundary.
    offset: usize,
    count: usize,
}

impl Lines {
    pub(crate) fn new(megabytes: usize) -> Result<Self, AllocationError> {
        Self::map(megabytes).map_err(AllocationError)
    }

    fn map(megabytes: usize) -> Result<Self, Fault> {
        if megabytes == 0 {
            return Err(Fault::Empty);
        }
        // Linux overcommits memory, so the mapping would succeed, and the process would be killed
        // when it used it.
        if let Some((free, why)) = free_memory().filter(|&(free, _)| megabytes as u64 > free) {
            return Err(Fault::TooLarge(megabytes, free, why));
        }
        let bytes = megabytes.saturating_mul(MEGABYTE);
        let mapping = MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))
            .map_err(|cause| Fault::Refused(megabytes, cause))?;
        let offset = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // This is only advice. If it fails, small pages work too.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise_range(memmap2::Advice::HugePage, offset, bytes);
        Ok(Self { mapping: mapping.into(), offset, count: bytes / size_of::<Line>() })
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Line] {
        // SAFETY: the mapping is writable, private and alive for as long as `self`. It is a huge
        // page longer than `count` lines, and `offset` is less than that and aligns the start.
        // It begins zeroed, which is a valid `Line`, and is only ever reached through atomics.
        unsafe {
            slice::from_raw_parts(self.mapping.as_mut_ptr().add(self.offset).cast(), self.count)
        }
    }
}

/// Starts loading `line` into the cache.
#[inline(always)]
pub(crate) fn prefetch(line: &Line) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect but on the cache.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) line, options(nostack, preserves_flags, readonly));
    }
    let _ = line;
}

/// The memory that this process can still get; `None` where that is unknown.
pub fn free_megabytes() -> Option<u64> {
    free_memory().map(|(megabytes, _)| megabytes)
}

/// The free megabytes, and what limits them.
fn free_memory() -> Option<(u64, &'static str)> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    tightest(system.available_memory(), ControlGroups::read(Path::new("/")).free_bytes())
}

fn tightest(machine_bytes: u64, group_bytes: Option<u64>) -> Option<(u64, &'static str)> {
    let (bytes, why) = match group_bytes.filter(|&bytes| bytes < machine_bytes) {
        Some(bytes) => (bytes, "are left under this process's memory limit (its cgroup)"),
        None => (machine_bytes, "this machine has free"),
    };
    (machine_bytes > 0).then_some((bytes / MEGABYTE as u64, why))
}

#[test]
fn a_control_groups_limit_is_named_when_it_is_the_tighter_one() {
    let refusal = |machine: u64, group: Option<u64>| {
        let (free, why) = tightest(machine << 20, group.map(|group| group << 20))?;
        Some(Fault::TooLarge(900, free, why).to_string())
    };
    assert!(refusal(800, Some(300)).unwrap().contains("300 MB that are left under this process's"));
    for group in [None, Some(5000)] {
        assert!(refusal(800, group).unwrap().ends_with("800 MB that this machine has free"));
    }
    assert_eq!(refusal(0, None), None);
}

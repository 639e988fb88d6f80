//! Finding the files that decide how an engine plays: those that its words name, and the programs
//! and files behind a wrapper script.

use std::collections::HashSet;
use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use leiserchess_support::fingerprint::WatchedFile;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use crate::engine::EngineConfig;
use leiserchess_support::error::one_line;

/// The shells and tools that a wrapper starts are no part of its engine, and an update of the system
/// should not keep a match from resuming.
const SYSTEM_FOLDERS: [&str; 5] = ["/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/lib"];
/// These only look like files, or stand for another file in each process.
const KERNEL_FILES: [&str; 6] =
    ["/proc", "/sys", "/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"];

/// The inputs of the engine that has been running as `process` since `started`, each with its name
/// in records. A file that it has written, such as a log, is no input.
pub(crate) fn find(
    config: &EngineConfig,
    process: u32,
    started: SystemTime,
) -> Vec<(String, WatchedFile)> {
    let mut seen = HashSet::<PathBuf>::from_iter(fs::canonicalize(&config.program.path));
    let input = |(name, path): (String, PathBuf)| {
        let real = fs::canonicalize(&path).ok().filter(|_| !is_in(&path, &KERNEL_FILES))?;
        let file = WatchedFile::at(&path).filter(|file| !file.was_written_since(started))?;
        // Records join the names with semicolons.
        seen.insert(real).then(|| (one_line(name).replace(';', ","), file))
    };
    named(config).into_iter().chain(behind(process)).filter_map(input).collect()
}

/// What the engine's arguments, options and environment would name, if they were paths.
fn named(EngineConfig { program, options, .. }: &EngineConfig) -> Vec<(String, PathBuf)> {
    let folder = program.folder.clone().unwrap_or_default();
    let words = program.arguments.iter().flat_map(|argument| paths_in(argument));
    let words = words.chain(options.iter().map(|option| option.value.as_str()));
    let variables =
        program.environment.iter().map(|(name, value)| (format!("${name}"), value.as_str()));
    let named = words.map(|word| (word.to_owned(), word)).chain(variables);
    named.map(|(name, word)| (name, folder.join(word))).collect()
}

/// The programs of `process` and its descendants, and what their arguments name. They go by their
/// file names, so that their folder may be moved.
fn behind(process: u32) -> Vec<(String, PathBuf)> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    let always = UpdateKind::Always;
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    let wanted = wanted.with_exe(always).with_cmd(always).with_cwd(always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, false, wanted);
    let is_engines = |id: Pid| {
        let ancestors = successors(Some(id), |&id| system.process(id)?.parent());
        ancestors.take(system.processes().len()).any(|id| id.as_u32() == process)
    };
    let mut paths = Vec::new();
    for (_, found) in system.processes().iter().filter(|&(&id, _)| is_engines(id)) {
        let arguments = found.cmd().iter().skip(1).filter_map(|argument| argument.to_str());
        let folder = found.cwd().unwrap_or(Path::new(""));
        paths.extend(arguments.flat_map(paths_in).map(|word| folder.join(word)));
        paths.extend(found.exe().map(Path::to_owned));
    }
    paths.retain(|path| !is_in(path, &SYSTEM_FOLDERS));
    paths.sort();
    let mut names = HashSet::new();
    let with_name = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_first = path.is_file() && names.insert(name.clone());
        Some((if is_first { name } else { path.display().to_string() }, path))
    };
    paths.into_iter().filter_map(with_name).collect()
}

/// An argument, and the value of one such as `--weights=FILE`.
fn paths_in(argument: &str) -> impl Iterator<Item = &str> {
    [argument].into_iter().chain(argument.split_once('=').map(|(_, value)| value))
}

fn is_in(path: &Path, folders: &[&str]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}

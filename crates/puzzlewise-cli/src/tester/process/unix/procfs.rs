//! What Linux tells of running processes. Elsewhere every function here finds nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, getpgid, getpid};

/// Bounds the work for a program that forks without end.
const MAX_PROCESSES: usize = 1000;

/// Of a process and all its descendants.
#[derive(Default)]
pub struct Usage {
    pub cpu_time: Duration,
    /// Whether some thread is running, or is waiting only for a free core.
    pub is_runnable: bool,
    /// The most that any one of them has held, in bytes.
    pub peak_memory: u64,
    /// The descendants that lead process groups of their own, as `timeout` does.
    pub subgroups: Vec<Pid>,
}

pub fn usage(leader: Pid) -> Option<Usage> {
    let (mut usage, mut ticks) = (Usage::default(), cpu_ticks(leader)?);
    let mut tree = vec![leader];
    for next in 0..MAX_PROCESSES {
        let Some(&process) = tree.get(next) else { break };
        ticks += if next > 0 { cpu_ticks(process).unwrap_or(0) } else { 0 };
        usage.is_runnable |=
            threads(process).any(|thread| stat(thread).is_some_and(|stat| stat.starts_with('R')));
        usage.peak_memory = usage.peak_memory.max(peak_memory(process).unwrap_or(0));
        if next > 0 && getpgid(Some(process)) == Ok(process) {
            usage.subgroups.push(process);
        }
        tree.extend(children(process));
    }
    usage.cpu_time = Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second());
    Some(usage)
}

pub fn children(process: Pid) -> Vec<Pid> {
    let lists =
        threads(process).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    String::from_iter(lists)
        .split_whitespace()
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

/// The list of its main thread's children, which can be read again and again.
#[cfg(target_os = "linux")]
pub fn open_children(process: Pid) -> std::io::Result<fs::File> {
    fs::File::open(folder(process).join(format!("task/{}/children", process.as_raw_pid())))
}

/// In bytes.
pub fn peak_memory(process: Pid) -> Option<u64> {
    let status = fs::read_to_string(folder(process).join("status")).ok()?;
    let kibibytes: u64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

/// Linux reports our own peak for a child whose peak is lower. It counts pages only roughly, so this
/// bound has a margin. In bytes.
pub fn max_inherited_peak() -> u64 {
    peak_memory(getpid()).map_or(0, |ours| ours + ours / 8)
}

fn folder(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_pid()).into()
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(process).join("task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|thread| thread.path())
}

/// The fields of `stat` that follow the name, the state first.
fn stat(folder: PathBuf) -> Option<String> {
    Some(fs::read_to_string(folder.join("stat")).ok()?.rsplit_once(") ")?.1.into())
}

/// User and system time, and the same for the children that it has collected.
fn cpu_ticks(process: Pid) -> Option<u64> {
    let stat = stat(folder(process))?;
    Some(
        stat.split_whitespace()
            .skip(11)
            .take(4)
            .filter_map(|ticks| ticks.parse::<u64>().ok())
            .sum(),
    )
}

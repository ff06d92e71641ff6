//! Ending whatever programs leave behind, however we ourselves end.
//!
//! Nothing of ours can run after SIGKILL. So a watchdog process waits for our end of a pipe to
//! close, and then ends the process groups that a file lists as running.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::{limits, procfs};

/// `$1` is the temporary folder.
const WATCHDOG: &str = r#"read -r _; read -r groups < "$1/running"
for group in $groups; do kill -s KILL -- "-$group"; done
command -p rm -rf "$1""#;

/// Each stray that ends may hand over children of its own, up to this many times.
const MAX_GENERATIONS: usize = 100;

static RUNNING: Mutex<RunningGroups> = Mutex::new(RunningGroups { groups: Vec::new(), file: None });

struct RunningGroups {
    groups: Vec<Pid>,
    file: Option<File>,
}

/// Ends, when it is dropped, what programs left behind in groups of their own making.
pub struct Guard {
    /// Children that were not started here, such as the `tee` of `> >(tee log)`.
    inherited: Vec<Pid>,
    watchdog: Option<Child>,
}

/// Call this before any run. `folder` is removed if we are killed.
pub fn prepare(folder: &Path) -> Result<Guard> {
    limits::set();
    // Orphans then become ours, so that they can be ended and collected.
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let inherited = procfs::children(process::getpid());
    running().file =
        Some(File::create(folder.join("running")).context("cannot write to the temporary folder")?);
    let mut watchdog = Command::new("/bin/sh");
    watchdog.args(["-c", WATCHDOG, "watchdog"]).arg(std::path::absolute(folder)?).current_dir("/");
    // In a group of its own, it is spared the signals that a terminal sends to ours.
    watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    Ok(Guard { inherited, watchdog: watchdog.spawn().ok() })
}

pub fn register(group: Pid) {
    let mut running = running();
    running.groups.push(group);
    running.publish();
}

/// Call this before the group's leader is collected, after which its number may pass to another.
pub fn unregister(group: Pid) {
    let mut running = running();
    running.groups.retain(|&other| other != group);
    running.publish();
}

fn running() -> MutexGuard<'static, RunningGroups> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl RunningGroups {
    /// The watchdog reads one line, so what is left of a longer list does no harm.
    fn publish(&self) {
        let line =
            String::from_iter(self.groups.iter().map(|group| format!("{} ", group.as_raw_pid())))
                + "\n";
        self.file.iter().for_each(|file| _ = file.write_all_at(line.as_bytes(), 0));
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill().and_then(|()| watchdog.wait());
        }
        for _ in 0..MAX_GENERATIONS {
            let mut strays = procfs::children(process::getpid());
            strays.retain(|child| !self.inherited.contains(child));
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                if process::kill_process(stray, Signal::KILL).is_ok() {
                    let _ = process::waitpid(Some(stray), WaitOptions::empty());
                }
            }
        }
    }
}

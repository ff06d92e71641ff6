//! Starting a program from a small process, so that its peak memory is its own.
//!
//! Linux reports the peak of a parent for a child whose peak is lower, and large inputs raise ours.
//! The launcher is a new copy of this executable. It clones itself as another child of ours, and
//! exits. The clone replies with `PID INHERITED_BYTES`, and executes the program. If it cannot, it adds
//! the system's error number to the reply.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::Duration;

use nix::libc;
use nix::sched::{self, CloneFlags};
use rustix::process::Pid;
use wait4::{ResUse, ResourceUsage};

use super::procfs;
use super::streams::Streams;

/// The first argument of a launcher. The path for its reply and the program's words follow.
const LAUNCH: &str = "--internal-launch";

const CLONE_STACK_BYTES: usize = 1 << 20;

/// A running program that leads a process group of its own.
pub struct Launched {
    pub leader: Pid,
    /// In bytes.
    pub inherited_peak: u64,
}

/// `None` if no launcher works here.
pub fn launch(command: &Command, streams: &mut Streams) -> io::Result<Option<Launched>> {
    // In a container, `/proc` may know us by another number than our own.
    let Ok(own_folder) = fs::canonicalize("/proc/self") else { return Ok(None) };
    let (mut replies, its_replies) = io::pipe()?;
    let mut launcher = Command::new("/proc/self/exe");
    launcher.arg(LAUNCH).arg(own_folder.join(format!("fd/{}", its_replies.as_raw_fd())));
    launcher.arg(command.get_program()).args(command.get_args());
    launcher.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let Ok(mut launcher) = streams.spawn(&mut launcher) else { return Ok(None) };
    launcher.wait()?;
    drop(its_replies);
    let mut reply = String::new();
    replies.read_to_string(&mut reply)?;

    let mut numbers = reply.split(' ').map_while(|word| word.parse::<u64>().ok());
    let leader = numbers.next().and_then(|id| Pid::from_raw(id as i32));
    let (Some(leader), Some(inherited_peak)) = (leader, numbers.next()) else { return Ok(None) };
    let launched = Launched { leader, inherited_peak };
    if let Some(error_number) = numbers.next() {
        launched.collect()?;
        return Err(io::Error::from_raw_os_error(error_number as i32));
    }
    Ok(Some(launched))
}

/// If these are the arguments of a launcher, does its work. Call this before any thread is started.
pub fn act_as_launcher(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, first, reply_path, program, arguments @ ..] = arguments else { return None };
    (first == LAUNCH).then(|| {
        let started = start(Command::new(program).args(arguments), reply_path.as_ref());
        started.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    })
}

fn start(command: &mut Command, reply_path: &Path) -> io::Result<()> {
    let mut reply = File::options().append(true).open(reply_path)?;
    let inherited_peak = procfs::max_inherited_peak();
    let execute = Box::new(|| {
        // Without the reply, nobody could end the program.
        if write!(reply, "{} {inherited_peak}", std::process::id()).is_ok() {
            let error = command.process_group(0).exec();
            let _ = write!(reply, " {}", error.raw_os_error().unwrap_or(libc::EINVAL));
        }
        1
    });
    let mut stack = vec![0; CLONE_STACK_BYTES];
    #[expect(
        unsafe_code,
        reason = "there is one thread, and the clone has its own memory and an ample stack"
    )]
    unsafe {
        sched::clone(execute, &mut stack, CloneFlags::CLONE_PARENT, Some(libc::SIGCHLD))?
    };
    Ok(())
}

impl Launched {
    /// As `Wait4::wait4`, which takes only a process that we spawned.
    pub fn collect(&self) -> io::Result<ResUse> {
        let mut status = 0;
        #[expect(
            unsafe_code,
            reason = "zeros are a valid `rusage`, and both pointers are to locals"
        )]
        let (result, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(self.leader.as_raw_pid(), &mut status, 0, &mut usage), usage)
        };
        if result < 0 {
            return Err(io::Error::last_os_error());
        }
        let duration = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        let rusage = ResourceUsage {
            utime: duration(usage.ru_utime),
            stime: duration(usage.ru_stime),
            maxrss: (usage.ru_maxrss as u64) << 10,
        };
        Ok(ResUse { status: ExitStatus::from_raw(status), rusage })
    }
}

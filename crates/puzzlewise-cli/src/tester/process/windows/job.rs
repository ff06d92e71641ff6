//! A job object: a program and all the processes that it starts, which are measured and ended together.
//!
//! The crates for job objects keep the handle to themselves, and give no CPU time or memory.

#![expect(unsafe_code, reason = "each call gets open handles, and a buffer with its true size")]

use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{from_mut, from_ref, null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

/// Those past this count are ended too, but their memory is not seen.
const MAX_MEASURED: usize = 64;

/// An ended process holds its files for a moment, and its folder cannot be removed until then.
const PATIENCE: Duration = Duration::from_secs(5);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` needs a handle that the standard library does not give.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub struct Job {
    handle: OwnedHandle,
    pub leader: Child,
    /// The processes that have been seen in it, by their ids.
    members: HashMap<usize, Member>,
    peak_memory: u64,
}

struct Member {
    handle: OwnedHandle,
    cpu_time: Duration,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its ids.
#[repr(C)]
struct IdList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_MEASURED],
}

/// Programs inherit this. A dialog would keep a crashed one waiting.
pub fn hide_crash_dialogs() {
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    unsafe { HandleOrNull::from_raw_handle(handle) }
        .try_into()
        .map_err(|_| io::Error::last_os_error())
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn from_ticks(ticks: u64) -> Duration {
    Duration::from_micros(ticks / 10)
}

fn wait_for(process: &impl AsRawHandle, patience: Duration) {
    unsafe { WaitForSingleObject(process.as_raw_handle(), patience.as_millis() as u32) };
}

impl Job {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let handle = owned(unsafe { CreateJobObjectW(null(), null()) })?;
        let mut rules = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        rules.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&rules) as u32);
        checked(unsafe {
            SetInformationJobObject(handle.as_raw_handle(), kind, from_ref(&rules).cast(), size)
        })?;

        // Suspended, it starts nothing before it is in the job. In its own group, it is spared Ctrl-C.
        let leader = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        let mut job = Self { handle, leader, members: HashMap::new(), peak_memory: 0 };
        let process = job.leader.as_raw_handle();
        checked(unsafe { AssignProcessToJobObject(job.handle.as_raw_handle(), process) })?;
        job.find_members();
        match unsafe { NtResumeProcess(process) } {
            0.. => Ok(job),
            status => Err(io::Error::other(format!("it cannot be resumed: status {status:#X}"))),
        }
    }

    /// The leader's exit status, if it ends within `patience`.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<i32>> {
        wait_for(&self.leader, patience);
        Ok(self.leader.try_wait()?.and_then(|status| status.code()))
    }

    /// The CPU time of all processes so far, and the most memory that one has held.
    pub fn usage(&mut self) -> (Duration, u64) {
        self.find_members();
        for member in self.members.values_mut() {
            self.peak_memory = self.peak_memory.max(member.peak_memory());
            member.cpu_time = member.cpu_time.max(member.cpu_time_now());
        }
        // The job also counts processes that ended unseen. But under Wine it counts nothing.
        let counted = self.query(
            JobObjectBasicAccountingInformation,
            JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default(),
        );
        let counted = from_ticks((counted.TotalUserTime + counted.TotalKernelTime) as u64);
        (counted.max(self.members.values().map(|it| it.cpu_time).sum()), self.peak_memory)
    }

    /// If the call fails, `answer` stays as it was.
    fn query<T>(&self, kind: JOBOBJECTINFOCLASS, mut answer: T) -> T {
        let (job, size) = (self.handle.as_raw_handle(), size_of::<T>() as u32);
        unsafe {
            QueryInformationJobObject(job, kind, from_mut(&mut answer).cast(), size, null_mut())
        };
        answer
    }

    fn find_members(&mut self) {
        let empty = IdList { assigned: 0, listed: 0, ids: [0; MAX_MEASURED] };
        let list = self.query(JobObjectBasicProcessIdList, empty);
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        for id in list.ids.into_iter().take(list.listed as usize) {
            if !self.members.contains_key(&id)
                && let Ok(handle) = owned(unsafe { OpenProcess(rights, 0, id as u32) })
            {
                self.members.insert(id, Member { handle, cpu_time: Duration::ZERO });
            }
        }
    }
}

impl Member {
    fn cpu_time_now(&self) -> Duration {
        let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
        unsafe {
            GetProcessTimes(
                self.handle.as_raw_handle(),
                &mut start,
                &mut end,
                &mut kernel,
                &mut user,
            )
        };
        let ticks =
            |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
        from_ticks(ticks(kernel) + ticks(user))
    }

    /// As on Linux, memory that was only reserved does not count.
    fn peak_memory(&self) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        unsafe { GetProcessMemoryInfo(self.handle.as_raw_handle(), &mut counters, size) };
        counters.PeakWorkingSetSize as u64
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.find_members();
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        // It may have failed to join the job.
        let _ = self.leader.kill();
        self.members.values().for_each(|member| wait_for(&member.handle, PATIENCE));
    }
}

//! A job object, and the few other calls to Windows that the supervisor needs.
#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use crate::supervisor::limits::Usage;

/// More than any program may have. Those beyond it are counted, but their memory is not.
const MAX_LISTED: usize = 256;

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_LISTED],
}

/// Its processes end when it is dropped.
pub struct Job(OwnedHandle);

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nobody else owns.
        let handle =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is the structure of that class and size.
        checked(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Self(job))
    }

    pub fn add(&self, process: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.0.as_raw_handle(), process.as_raw_handle())
        })
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    /// Of all its processes but `gate`, whose little processor time is counted all the same.
    pub fn usage(&self, gate: u32) -> Usage {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MAX_LISTED] };
        let answers = [
            (
                JobObjectBasicAccountingInformation,
                (&raw mut accounts).cast(),
                size_of_val(&accounts),
            ),
            (JobObjectBasicProcessIdList, (&raw mut list).cast(), size_of_val(&list)),
        ];
        for (class, answer, size) in answers {
            let job = self.0.as_raw_handle();
            // SAFETY: each answer has room for `size` bytes, and any bytes are valid in it.
            unsafe { QueryInformationJobObject(job, class, answer, size as u32, ptr::null_mut()) };
        }
        let ids = list.ids.iter().take(list.listed as usize).map(|&id| id as u32);
        let ticks = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
        Usage {
            processes: (list.assigned as usize).saturating_sub(1),
            resident_bytes: ids.filter(|&id| id != gate).filter_map(working_set).sum(),
            processor_time: Duration::from_micros(ticks / 10),
        }
    }
}

/// None if the process has gone.
fn working_set(id: u32) -> Option<u64> {
    // SAFETY: the result is null or a handle that nobody else owns.
    let handle = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id))
    };
    let (process, mut counters) =
        (OwnedHandle::try_from(handle).ok()?, PROCESS_MEMORY_COUNTERS::default());
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has that size.
    checked(unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size) })
        .ok()?;
    Some(counters.WorkingSetSize as u64)
}

/// A program that this process starts then exits on a crash or a missing DLL, and waits for no click.
pub fn fail_without_dialogs() {
    // SAFETY: it only sets flags of this process.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// Puts a process out of the console's reach: Ctrl-C is for the host.
pub fn detach(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

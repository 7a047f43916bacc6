//! Files that are dropped on the window, on Windows.
//!
//! Miniquad reads whatever is dropped, and aborts if it cannot, as with a folder. So the message is taken before it
//! gets there.

use std::cell::Cell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Threading::GetCurrentThreadId;
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallNextHookEx, MSG, PM_REMOVE, SetWindowsHookExW, WH_GETMESSAGE, WM_DROPFILES, WM_NULL,
};

const MAX_PATH_LENGTH: u32 = 1 << 15;

thread_local! {
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
}

/// Call once, on the window's thread.
pub(super) fn take_over_drops() {
    // SAFETY: the hook is a function of this program, for a thread of its own.
    unsafe { SetWindowsHookExW(WH_GETMESSAGE, Some(on_message), null_mut(), GetCurrentThreadId()) };
}

pub(super) fn dropped_file() -> Option<PathBuf> {
    DROPPED.take()
}

unsafe extern "system" fn on_message(code: i32, flags: WPARAM, place: LPARAM) -> LRESULT {
    // SAFETY: with a code that is not negative, `place` points to a message that may be changed. A drop has a handle,
    // which whoever takes the message must free.
    unsafe {
        if code >= 0
            && flags & PM_REMOVE as WPARAM != 0
            && let Some(message) = (place as *mut MSG).as_mut().filter(|it| it.message == WM_DROPFILES)
        {
            let (files, mut path) = (message.wParam as HDROP, vec![0; MAX_PATH_LENGTH as usize]);
            let length = DragQueryFileW(files, 0, path.as_mut_ptr(), MAX_PATH_LENGTH) as usize;
            DROPPED.set((length > 0).then(|| OsString::from_wide(&path[..length]).into()));
            DragFinish(files);
            message.message = WM_NULL;
        }
        CallNextHookEx(null_mut(), code, flags, place)
    }
}

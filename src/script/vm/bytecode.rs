//! Compiled Luau. The machine trusts bytecode blindly, so only the compiler makes it.

use std::ffi::{CString, c_void};
use std::{ptr, slice};

use mlua_sys as ffi;

use super::frame::StackFrame;
use super::push::Push;

unsafe extern "C" {
    fn free(block: *mut c_void);
}

#[derive(Clone, Copy)]
pub enum Inlining {
    On = 2,
    /// Slower, and takes more steps, but each call is a level for `error` to count.
    Off = 1,
}

/// As a value, it is the function that runs the text's top level.
pub struct Bytecode {
    chunk: CString,
    bytes: Vec<u8>,
}

impl Bytecode {
    /// Calls of the `replaced` built-ins, such as `math.sin`, are not turned into Luau's own fast
    /// versions. The error is `line: cause`.
    pub fn compile(chunk: &str, text: &str, replaced: &[CString], inlining: Inlining) -> Result<Self, String> {
        let replaced: Vec<_> = replaced.iter().map(|name| name.as_ptr()).chain([ptr::null()]).collect();
        let mut options = ffi::lua_CompileOptions::default();
        options.optimizationLevel = inlining as _;
        // This level keeps the names of upvalues.
        options.debugLevel = 2;
        options.disabledBuiltins = replaced.as_ptr();
        // Not through the wrapper in `mlua-sys`: that crate is linked after Luau, too late for some linkers.
        // SAFETY: the list ends in null, and it and its names outlive the call. Luau gives a block from `malloc`.
        let bytes = unsafe {
            let mut length = 0;
            let block = ffi::luau_compile_(text.as_ptr().cast(), text.len(), &raw mut options, &raw mut length);
            if block.is_null() {
                return Err("1: there is no memory left to compile the script".to_owned());
            }
            let bytes = slice::from_raw_parts(block.cast::<u8>(), length).to_vec();
            free(block.cast());
            bytes
        };
        match bytes.strip_prefix(b"\0:") {
            Some(error) => Err(String::from_utf8_lossy(error).into_owned()),
            None => Ok(Self { chunk: CString::new(format!("={chunk}")).unwrap_or_default(), bytes }),
        }
    }
}

// SAFETY: loading pushes the function, or else an error that is raised.
unsafe impl Push for &Bytecode {
    unsafe fn push(self, frame: StackFrame) {
        let (state, bytes) = (frame.state(), &self.bytes);
        // SAFETY: the bytes are the compiler's.
        unsafe {
            if ffi::luau_load(state, self.chunk.as_ptr(), bytes.as_ptr().cast(), bytes.len(), 0) != 0 {
                ffi::lua_error(state);
            }
        }
    }
}

//! Luau's C interface, in a form that safe code cannot misuse. It costs a fraction of mlua's for
//! each field and method, and knows nothing of animals.
//!
//! | Danger | Why it cannot happen |
//! |---|---|
//! | A bad position, or a pop too many | Callers name no positions. They describe a value, as a [`Push`], and each operation leaves the stack as it found it |
//! | A value or text outliving its place | It is borrowed [by a closure](WithValue) or from a [`Call`]. Nothing is collected until the machine's run ends |
//! | A push past the reserve | Luau grows the stack for each push |
//! | Raw access to a value that is not a table | Only a [`LuaTable`] has it |
//! | Another machine's value | It is checked for, and is a Luau error. A machine is suspended while another runs inside it |
//! | A turn outliving its run | It is borrowed only through [`Call::with_turn`], under its [`Role`] |
//! | Arbitrary bytecode | Only the compiler makes [`Bytecode`] |
//! | A built-in run where its upvalues are missing | Only a [`Wrapper`] gets a [`BuiltIn`], and only of those that need none |
//! | A panic leaving Luau in the middle of a call | The machine is marked as broken, and refuses everything but to be dropped |
//!
//! Any operation may raise a Luau error, which unwinds through Rust as far as [`Machine::run`].

#![warn(clippy::undocumented_unsafe_blocks)]

mod atoms;
mod bytecode;
mod c_library;
mod call;
mod callbacks;
mod frame;
mod getters;
mod lazy;
mod libraries;
mod line;
mod machine;
mod meter;
mod push;
mod registry;
mod slot;
mod template;
#[cfg(test)]
mod tests;
mod userdata_pool;
mod value;
mod watchdog;
mod with_value;

pub(super) use bytecode::{Bytecode, Inlining};
pub(super) use call::{Call, CallResult, Native};

pub(super) use atoms::AtomMap;
pub(super) use frame::StackFrame;
pub(super) use getters::{Getter, Primitive};
pub(super) use lazy::FILL_IN;
pub(super) use libraries::{BuiltIn, Wrapper};
pub(super) use line::{Line, chunk_of, file_of};
pub(super) use machine::{Limits, Machine, RunError, StopReason};
pub(super) use meter::Role;
pub(super) use push::{Globals, LuaHandle, Push, Userdata, called, indexed};
pub(super) use registry::{LuaRef, WatchedUpvalue};
pub(super) use template::FromTemplate;
pub(super) use userdata_pool::Tag;
pub(super) use value::{Function, LuaTable, LuaValue};
pub(super) use with_value::{WithValue, new_table};

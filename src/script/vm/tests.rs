//! Each misuse that the types allow must end in an error.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::*;

fn machine() -> Machine {
    Machine::new([].into_iter()).unwrap()
}

/// Runs `text` with a function as `native`, and gives its result as text.
fn run_with(machine: &mut Machine, native: Native, text: &str) -> Result<String, StopReason> {
    let bytecode = Bytecode::compile(&chunk_of(0), &format!("local native = ... {text}"), &[], Inlining::On).unwrap();
    let read = |result: LuaValue| match result {
        LuaValue::Text(text) => Ok(String::from_utf8_lossy(text).into_owned()),
        _ => Err("no text was returned".to_owned()),
    };
    let result =
        machine.run(Limits::UNLIMITED, |frame| called(&bytecode, native.named("native")).with_value(frame, read));
    result.map_err(|stopped| stopped.why)
}

fn error<Output>(text: &str) -> Result<Output, StopReason> {
    Err(StopReason::Error(Some(text.to_owned())))
}

#[test]
fn a_position_that_holds_no_argument_is_nil() {
    let native = Native::new(|call| {
        for at in [0, 2, 3, 500, 1 << 31, usize::MAX] {
            call.replace_argument(at, true);
            // Position 2 now holds a borrowed value, which must not pass for an argument.
            let is_nil = 7.0.with_value(call.frame(), |_| matches!(call.argument(at), LuaValue::Nil));
            assert!(is_nil && call.number(at).is_none() && call.handle(at).is_none(), "{at}");
        }
        call.returns_arguments()
    });
    assert_eq!(run_with(&mut machine(), native, "return native('only')").unwrap(), "only");
}

#[test]
fn results_cannot_be_returned_twice_or_above_a_borrowed_value() {
    for native in [
        Native::new(|call| call.returns(1.0).and_then(|()| call.returns(2.0))),
        Native::new(|call| 1.0.with_value(call.frame(), |_| call.returns(2.0))),
        Native::new(|call| call.returns(new_table(0, 0, |_| drop(call.returns_arguments())))),
    ] {
        assert_eq!(run_with(&mut machine(), native, "native()"), error("results were set at a bad time"));
    }
}

#[test]
fn the_stack_grows_for_any_number_of_lent_values() {
    fn sum(frame: StackFrame, number: f64) -> f64 {
        number.with_value(frame, |value| {
            let below = if number > 1.0 { sum(frame, number - 1.0) } else { 0.0 };
            if let LuaValue::Number(own) = value { below + own } else { f64::NAN }
        })
    }
    assert_eq!(machine().run(Limits::UNLIMITED, |frame| Ok(sum(frame, 1000.0))), Ok(500_500.0));
}

#[test]
fn what_luau_refuses_is_an_error_and_the_machine_runs_on() {
    let mut machine = machine();
    for (native, expected) in [
        (Native::new(|call| 1.0.with_table(call.frame(), |_| Ok(()))), "not a table"),
        (Native::new(|call| call.returns(called(1.0, ()))), "attempt to call a number"),
        (Native::new(|call| call.returns(called(call.upvalue(), ()))), "attempt to call a nil"),
        (Native::new(|call| call.returns(new_table(0, 0, |table| table.set(LuaValue::Nil, true)))), "index is nil"),
        (Native::new(|call| call.returns(new_table(usize::MAX, 0, |_| ()))), "table overflow"),
    ] {
        let caught = run_with(&mut machine, native, "return select(2, pcall(native))").unwrap();
        assert!(caught.contains(expected), "{caught}");
    }
}

#[test]
fn a_table_may_change_while_it_is_walked_and_its_text_stays_put() {
    let native = Native::new(|call| {
        let (LuaValue::Table(table), mut keys) = (call.argument(1), Vec::new()) else { return Ok(()) };
        table.each_key(|key| {
            if let Some(LuaValue::Text(key)) = key {
                keys.push(key);
                table.set(key, LuaValue::Nil);
                called(call.argument(2), ()).with_value(call.frame(), |_| ());
            }
            Ok::<_, String>(())
        })?;
        call.returns(&*keys.concat())
    });
    let text = "local list = { [string.rep('k', 3)] = 1 }
        return native(list, function() for at = 1, 50000 do list[at] = string.rep('x', 2) .. at end end)";
    assert_eq!(run_with(&mut machine(), native, text).unwrap(), "kkk");
}

#[test]
fn a_value_of_another_machine_is_refused() {
    let (mut one, mut other) = (machine(), machine());
    let mut refuses = |work: &dyn Fn(StackFrame)| {
        let result = other.run(Limits::UNLIMITED, |frame| {
            work(frame);
            Ok(())
        });
        assert_eq!(result.map_err(|stopped| stopped.why), error("a value of another machine was used"));
    };
    let work = |frame: StackFrame| {
        let reference = LuaRef::new(frame, "mine");
        refuses(&|frame| reference.with_value(frame, |_| ()));
        refuses(&|frame| reference.set(frame, 1.0));
        Globals.with_table(frame, |table| {
            refuses(&|frame| table.with_value(frame, |_| ()));
            refuses(&|frame| table.get("print").with_value(frame, |_| ()));
        });
        Ok(())
    };
    one.run(Limits::UNLIMITED, work).unwrap();
}

#[test]
fn a_machine_is_suspended_while_another_runs_inside_it() {
    let work = |outer: StackFrame| {
        let misuse = || machine().run(Limits::UNLIMITED, |_| called(1.0, ()).with_value(outer, |_| Ok(())));
        assert!(catch_unwind(AssertUnwindSafe(misuse)).is_err());
        Ok(true.with_value(outer, |value| matches!(value, LuaValue::Flag(true))))
    };
    assert_eq!(machine().run(Limits::UNLIMITED, work), Ok(true));
}

#[test]
fn a_reference_to_nil_has_its_own_registry_entry() {
    let stays_nil = machine().run(Limits::UNLIMITED, |frame| {
        let [one, other] = [(); 2].map(|()| LuaRef::new(frame, LuaValue::Nil));
        one.set(frame, true);
        Ok(other.with_value(frame, |value| matches!(value, LuaValue::Nil)))
    });
    assert_eq!(stays_nil, Ok(true));
}

#[test]
fn a_turn_is_lent_only_during_its_run_and_under_its_role() {
    struct Counting;
    impl Role for Counting {
        type Context<'t> = Cell<u32>;
    }
    struct Reading;
    impl Role for Reading {
        type Context<'t> = &'t str;
    }
    let count = Native::new(|call| call.with_turn::<Counting, _>(|turn| turn.set(turn.get() + 1)).ok_or("none".into()));
    let work = |frame: StackFrame| called(count.named("count"), ()).with_value(frame, |_| Ok(()));
    let (mut machine, turn) = (machine(), Cell::new(0));
    assert_eq!(machine.run_as::<Counting, _>(&turn, Limits::UNLIMITED, work), Ok(()));
    assert_eq!(machine.run(Limits::UNLIMITED, work).map_err(|stopped| stopped.why), error("none"));
    let misread = machine.run_as::<Reading, _>(&"words", Limits::UNLIMITED, work);
    assert_eq!((misread.map_err(|stopped| stopped.why), turn.get()), (error("none"), 1));
}

#[test]
fn only_a_built_in_that_stands_alone_can_be_wrapped() {
    let twice = Wrapper::new(|call, built_in| {
        built_in.run(call);
        call.replace_argument(1, "again");
        built_in.run(call);
        Ok(())
    });
    for paths in [
        &["pairs"][..],
        &["pcall"],
        &["_G.xpcall"],
        &["coroutine.yield"],
        &["math.pi"],
        &["nothing"],
        &["type", "type"],
    ] {
        let refusal = Machine::new(paths.iter().map(|&path| (path, twice))).err().map(|stopped| stopped.why);
        assert!(
            matches!(refusal, Some(StopReason::Error(Some(text))) if text.ends_with("cannot be wrapped")),
            "{paths:?}"
        );
    }
    let mut machine = Machine::new([("string.upper", twice)].into_iter()).unwrap();
    assert_eq!(run_with(&mut machine, Native::new(|_| Ok(())), "return string.upper('once')").unwrap(), "AGAIN");
}

#[test]
fn bytes_that_look_like_bytecode_are_only_ever_source() {
    assert!(
        Bytecode::compile(&chunk_of(0), "\u{6}\u{3}\u{1}", &[], Inlining::On)
            .is_err_and(|error| error.starts_with("1: "))
    );
}

#[test]
fn after_a_panic_a_machine_can_only_be_dropped() {
    const PANICS: Native = Native::new(|_| panic!("on purpose"));
    let catches = Native::new(|call| {
        let inner = AssertUnwindSafe(|| called(PANICS.named("panics"), ()).with_value(call.frame(), |_| ()));
        assert!(catch_unwind(inner).is_err());
        Ok(())
    });
    for (native, expected) in [(PANICS, "on purpose"), (catches, "after a panic")] {
        let mut machine = machine();
        for expected in [expected, "after a panic"] {
            let panic = catch_unwind(AssertUnwindSafe(|| run_with(&mut machine, native, "pcall(native)"))).unwrap_err();
            assert!(panic.downcast_ref::<&str>().unwrap().contains(expected));
        }
    }
}

#[test]
fn the_watchdog_stops_a_run_at_its_line_and_cannot_be_caught() {
    let text = "\nfor _ = 1, 1000 do pcall(function() for _ = 1, 1000 do end end) end";
    let (bytecode, time) = (Bytecode::compile(&chunk_of(0), text, &[], Inlining::On).unwrap(), Duration::ZERO);
    let (mut machine, work) = (machine(), |frame: StackFrame| called(&bytecode, ()).with_value(frame, |_| Ok(())));
    let stopped = RunError { why: StopReason::OutOfTime(time), line: Some(Line { file: 0, number: 2 }) };
    assert_eq!(machine.run(Limits { time, ..Limits::UNLIMITED }, work), Err(stopped));
    assert_eq!(machine.run(Limits::UNLIMITED, work), Ok(()));
}

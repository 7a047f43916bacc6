//! A kind of object that scripts are given: its fields and methods, by name.

use std::sync::OnceLock;

use crate::script::arguments::Arguments;
use crate::script::vm::{
    AtomMap, Call, CallResult, Getter, LuaRef, LuaValue, Native, Push, StackFrame, Tag, WithValue, new_table,
};
use crate::words::{closest, quoted};

/// Defines a [`Class`]. Each member has its doc line, its name, its Luau type and its value, which
/// may use the names bound by `members`. A method's type leaves out `self`. If `members` also says how to
/// find its subject from a handle alone, its numbers and booleans get [getters](Getter).
macro_rules! class {
    (
        $(#[doc = $doc:literal])*
        static $class:ident = $name:ident, called $called:literal;
        members($args:ident, $turn:ident: $role:ty) $finding:tt
        shown => $shown:expr;
        set => $set:expr;
        $($list:ident { $(#[doc = $line:literal] $member:ident: $type:tt => $value:expr,)* })*
    ) => {
        $(#[doc = $doc])*
        pub(super) static $class: $crate::script::api::class::Class = {
            use $crate::script::api::class::{Class, ClassMember, Metamethods};
            use $crate::script::vm::Native;
            Class {
                name: stringify!($name),
                doc: concat!($($doc),*),
                called: $called,
                $($list: &[$(ClassMember {
                    name: stringify!($member),
                    luau_type: $type,
                    doc: $line,
                    run: class!(@run stringify!($member), $args, $turn, $role, $finding, $value),
                    getter: class!(@getter $type, $turn, $role, $finding, $value),
                },)*],)*
                metamethods: Metamethods {
                    index: Native::new(|call| $class.index(call)),
                    namecall: Native::new(|call| $class.namecall(call)),
                    method: Native::new(|call| $class.detached_method(call)),
                    newindex: Native::new($set),
                    tostring: Native::new(class!(@run "a field", $args, $turn, $role, $finding, $shown)),
                },
                by_name: std::sync::OnceLock::new(),
            }
        };
    };
    (@run $name:expr, $args:ident, $turn:ident, $role:ty, { let $subject:ident = $find:expr; $($_:tt)* }, $value:expr) => {
        |call| {
            let $args = $crate::script::arguments::Arguments::of(call, $name);
            <$role>::with_turn(call, |$turn| {
                #[allow(unused_variables, reason = "not every member needs it")]
                let $subject = $find;
                $crate::script::api::convert::Reply::reply($value, $args.call)
            })
        }
    };
    (@getter "number", $($rest:tt)*) => { class!(@plain $($rest)*) };
    (@getter "number?", $($rest:tt)*) => { class!(@plain $($rest)*) };
    (@getter "boolean", $($rest:tt)*) => { class!(@plain $($rest)*) };
    (@plain $turn:ident, $role:ty, { let $subject:ident = $_:expr; or |$handle:pat_param| $find:expr; }, $value:expr) => {
        Some($crate::script::vm::Getter::new::<$role, _>(|$turn, $handle| {
            let $subject = $find;
            $crate::script::api::convert::ToPrimitive::to_primitive($value)
        }))
    };
    (@getter $($_:tt)*) => { None };
    (@plain $($_:tt)*) => { None };
}
pub(super) use class;

type Run = fn(&mut Call) -> CallResult;

#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the types and docs to terrarium.d.luau"))]
pub(super) struct ClassMember {
    pub name: &'static str,
    pub luau_type: &'static str,
    pub doc: &'static str,
    pub run: Run,
    pub getter: Option<Getter>,
}

#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the name and doc to terrarium.d.luau"))]
pub(super) struct Class {
    /// The name of its Luau type.
    pub name: &'static str,
    pub doc: &'static str,
    /// What errors call it.
    pub called: &'static str,
    pub fields: &'static [ClassMember],
    pub methods: &'static [ClassMember],
    pub metamethods: Metamethods,
    /// Its fields, then its methods.
    pub by_name: OnceLock<[AtomMap<Run>; 2]>,
}

pub(super) struct Metamethods {
    pub index: Native,
    pub newindex: Native,
    pub namecall: Native,
    pub tostring: Native,
    /// A method that is read as a value. Its upvalue is its name.
    pub method: Native,
}

impl Class {
    /// Gives `value` this class's metatable.
    pub fn attach_to(&self, frame: StackFrame, value: impl Push) {
        // Registers the names' atoms, which must exist before a script uses the names.
        self.by_name();
        let Metamethods { index, newindex, namecall, tostring, method } = self.metamethods;
        let methods = new_table(0, self.methods.len(), |methods| {
            self.methods.iter().for_each(|it| methods.set(it.name, method.with_upvalue(it.name, it.name)));
        });
        let metatable = new_table(0, 5, |metatable| {
            metatable.set("__index", index.with_upvalue("__index", methods));
            for (name, function) in [("__newindex", newindex), ("__namecall", namecall), ("__tostring", tostring)] {
                metatable.set(name, function.named(name));
            }
            metatable.set("__metatable", self.called);
        });
        metatable.with_table(frame, |metatable| metatable.attach_to(value));
    }

    pub fn install_getters(&self, frame: StackFrame, tag: Tag) {
        for field in self.fields {
            field.getter.into_iter().for_each(|getter| getter.install(frame, tag, field.name));
        }
    }

    #[inline]
    fn by_name(&self) -> &[AtomMap<Run>; 2] {
        let names = |members: &[ClassMember]| AtomMap::new(members.iter().map(|member| (member.name, member.run)));
        self.by_name.get_or_init(|| [self.fields, self.methods].map(names))
    }

    #[inline(always)]
    pub fn index(&self, call: &mut Call) -> CallResult {
        match self.by_name()[0].get(call.atom(2)) {
            Some(run) => run(call),
            None => self.method_as_value(call),
        }
    }

    #[cold]
    fn method_as_value(&self, call: &Call) -> CallResult {
        if self.by_name()[1].get(call.atom(2)).is_none() {
            return Err(self.unknown("field", &Arguments::of(call, "a field").text(2).unwrap_or_default()));
        }
        let found = LuaRef::spare(call.frame());
        call.upvalue().with_table(call.frame(), |methods| found.set(call.frame(), methods.get(call.argument(2))));
        call.returns(found)
    }

    pub fn detached_method(&self, call: &mut Call) -> CallResult {
        let is = |value: LuaValue, name: &str| matches!(value, LuaValue::Text(text) if text == name.as_bytes());
        let frame = call.frame();
        let method = call.upvalue().with_value(frame, |held| self.methods.iter().find(|method| is(held, method.name)));
        let ClassMember { name, run, .. } = method.ok_or("there is no such method")?;
        let has_self = call.argument(1).metatable().with_value(frame, |metatable| {
            matches!(metatable, LuaValue::Table(it) if it.get("__metatable").with_value(frame, |called| is(called, self.called)))
        });
        if !has_self {
            return Err(format!("{name} is a method, so write a colon: `{}:{name}(...)`", self.called));
        }
        run(call)
    }

    #[inline(always)]
    pub fn namecall(&self, call: &mut Call) -> CallResult {
        match self.by_name()[1].get(call.method()) {
            Some(run) => run(call),
            None => Err(self.unknown("method", &call.method_name())),
        }
    }

    #[cold]
    fn unknown(&self, what: &str, word: &str) -> String {
        let [fields, methods]: [Vec<&str>; 2] =
            [self.fields, self.methods].map(|members| members.iter().map(|member| member.name).collect());
        let hint = match closest(word, fields.iter().chain(&methods).copied()) {
            Some(name) if name == word => format!("it is a field, so write a dot and no brackets: `.{name}`"),
            Some(name) => format!("did you mean {}?", quoted(name)),
            None if fields.is_empty() || (what == "method" && !methods.is_empty()) => {
                format!("its methods are {}", methods.join(", "))
            }
            None => format!("its fields are {}", fields.join(", ")),
        };
        format!("{} has no {what} {}; {hint}", self.called, quoted(word))
    }
}

/// The error for setting a field.
pub(super) fn read_only(call: &mut Call) -> CallResult {
    let name = Arguments::of(call, "a field").text(2)?;
    Err(format!(
        "the field {} cannot be set; act through methods such as me:move_to, and keep your own values in me.memory",
        quoted(&name)
    ))
}

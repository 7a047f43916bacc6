//! Points: plain tables of `x` and `y`, whose metatable gives them arithmetic. None of it needs a turn.

use crate::geometry::Point;
use crate::script::arguments::{Arguments, describe};
use crate::script::vm::{
    Call, CallResult, FromTemplate, Globals, LuaTable, LuaValue, Native, Push, StackFrame, WithValue, called, indexed,
    new_table,
};

/// Luau counts nothing for an operator, so it is charged like a function: for a call and a return.
const STEPS_PER_OPERATOR: usize = 2;
/// Luau has counted the call.
const STEPS_PER_CALL: usize = 1;

const OPERATORS: [(&str, Native); 5] = [
    ("__add", Native::new(|call| operate(call, "__add", "a point's +", |it| Ok(operand(it, 1)? + operand(it, 2)?)))),
    ("__sub", Native::new(|call| operate(call, "__sub", "a point's -", |it| Ok(operand(it, 1)? - operand(it, 2)?)))),
    ("__unm", Native::new(|call| operate(call, "__unm", "a point's -", |it| Ok(-operand(it, 1)?)))),
    ("__mul", Native::new(|call| operate(call, "__mul", "a point's *", product))),
    ("__div", Native::new(|call| operate(call, "__div", "a point's /", quotient))),
];

/// Each one's name, its Luau type and its code.
pub(super) const METHODS: [(&str, &str, Native); 6] = [
    ("length", "(self: Point) -> number", Native::new(|call| call.returns(operand(paid(call, "length"), 1)?.length()))),
    ("unit", "(self: Point) -> Point", Native::new(|call| call.returns(push(operand(paid(call, "unit"), 1)?.unit())))),
    (
        "dot",
        "(self: Point, x: number | Place | Me, y: number?) -> number",
        Native::new(|call| measure(paid(call, "dot"), Point::dot)),
    ),
    (
        "distance",
        "(self: Point, x: number | Place | Me, y: number?) -> number",
        Native::new(|call| measure(paid(call, "distance"), Point::distance)),
    ),
    ("angle", "(self: Point) -> number", Native::new(|call| call.returns(operand(paid(call, "angle"), 1)?.angle()))),
    ("rotate", "(self: Point, radians: number) -> Point", Native::new(|call| rotate(paid(call, "rotate")))),
];

/// Gives a machine its points.
pub fn install(frame: StackFrame) {
    let methods = new_table(0, METHODS.len(), |methods| {
        METHODS.into_iter().for_each(|(name, _, method)| methods.set(name, method.named(name)));
        methods.freeze();
    });
    let metatable = new_table(0, OPERATORS.len() + 1, |metatable| {
        OPERATORS.into_iter().for_each(|(name, operator)| metatable.set(name, operator.named(name)));
        metatable.set("__index", methods);
        metatable.freeze();
    });
    let template = new_table(0, 2, |template| ["x", "y"].into_iter().for_each(|name| template.set(name, 0.0)));
    template.with_table(frame, |template| {
        metatable.with_table(frame, |metatable| metatable.attach_to(template));
        template.set_as_template();
    });
    Globals.with_table(frame, |globals| globals.set("point", Native::new(construct).named("point")));
}

/// A point as scripts get it.
#[inline]
pub(super) fn push(point: Point) -> impl Push {
    FromTemplate([(c"x", point.x), (c"y", point.y)])
}

/// An argument that is a finite point: two numbers, or one argument with an x and a y.
#[inline]
pub(super) fn read(args: Arguments, at: usize) -> Result<Point, String> {
    let Point { x, y } = match args.get(at) {
        LuaValue::Number(_) if args.call.count() == at => return Err(args.refuse("x and y, or a point", "one number")),
        LuaValue::Number(x) => Point::new(x, args.any_number(at + 1)?),
        LuaValue::Table(table) => raw_point(table).ok_or_else(|| not_a_point(args))?,
        LuaValue::Vector(_) | LuaValue::Handle(_) | LuaValue::Userdata(_) => operand(args, at)?,
        _ => return Err(args.mismatch("x and y, or a point", at)),
    };
    Ok(Point::new(args.finite(x)?, args.finite(y)?))
}

/// As [`read`], for where more arguments follow. It also gives the position of the next.
pub(super) fn read_with_next(args: Arguments, at: usize) -> Result<(Point, usize), String> {
    Ok((read(args, at)?, at + if let LuaValue::Number(_) = args.get(at) { 2 } else { 1 }))
}

/// One value with an x and a y. As with numbers, arithmetic does not mind if they are not finite.
#[inline]
pub(super) fn operand(args: Arguments, at: usize) -> Result<Point, String> {
    let value = args.get(at);
    let field = |name| {
        indexed(value, name)
            .with_value(args.frame(), |part| if let LuaValue::Number(part) = part { Some(part) } else { None })
    };
    let shown = || Some(Point::new(field("x")?, field("y")?));
    match value {
        LuaValue::Table(table) => raw_point(table).or_else(shown).ok_or_else(|| not_a_point(args)),
        LuaValue::Vector([x, y, _]) => Ok(Point::new(x.into(), y.into())),
        LuaValue::Handle(_) => shown().ok_or_else(|| args.mismatch("a point", at)),
        LuaValue::Userdata(object) => {
            object.has_metamethod(c"__index").then(shown).flatten().ok_or_else(|| args.mismatch("a point", at))
        }
        _ => Err(args.mismatch("a point", at)),
    }
}

#[inline]
fn raw_point(table: LuaTable) -> Option<Point> {
    if let Some([x, y]) = table.numbers([c"x", c"y"]) {
        return Some(Point::new(x, y));
    }
    let part = |name: &str, place: f64| table.number(name).or_else(|| table.number(place));
    Some(Point::new(part("x", 1.0)?, part("y", 2.0)?))
}

#[cold]
fn not_a_point(args: Arguments) -> String {
    args.refuse("a point", "a table without numbers as x and y")
}

#[inline]
fn paid<'c>(call: &'c Call, name: &'c str) -> Arguments<'c> {
    call.frame().spend(STEPS_PER_CALL);
    Arguments::of(call, name)
}

fn construct(call: &mut Call) -> CallResult {
    let args = paid(call, "point");
    call.returns(push(match args.get(1) {
        LuaValue::Number(_) if call.count() == 1 => return Err(args.refuse("x and y", "one number")),
        LuaValue::Table(_) | LuaValue::Vector(_) | LuaValue::Handle(_) | LuaValue::Userdata(_) if call.count() == 1 => {
            operand(args, 1)?
        }
        _ => Point::new(args.any_number(1)?, args.any_number(2)?),
    }))
}

#[inline]
fn measure(args: Arguments, between: impl FnOnce(Point, Point) -> f64) -> CallResult {
    let other = match args.call.count() {
        ..=2 => operand(args, 2)?,
        _ => args.call.number(2).map_or_else(|| operand(args, 2), |x| Ok(Point::new(x, args.any_number(3)?)))?,
    };
    args.call.returns(between(operand(args, 1)?, other))
}

fn rotate(args: Arguments) -> CallResult {
    args.call.returns(push(operand(args, 1)?.rotate(args.any_number(2)?)))
}

#[inline]
fn operate(call: &Call, event: &str, name: &str, work: impl FnOnce(Arguments) -> Result<Point, String>) -> CallResult {
    let (frame, left, right) = (call.frame(), call.argument(1), call.argument(2));
    // Luau asks the left operand first, but a script's own class on the right takes precedence, as it would over a
    // plain table.
    let may_decide = match right {
        LuaValue::Table(table) => table.has_own_metatable(),
        other => matches!(other, LuaValue::Userdata(_)),
    };
    if may_decide && right.metamethod(event).with_value(frame, |own| !matches!(own, LuaValue::Nil)) {
        return call.returns(called(right.metamethod(event), (left, right)));
    }
    frame.spend(STEPS_PER_OPERATOR);
    call.returns(push(work(Arguments::of(call, name))?))
}

fn product(args: Arguments) -> Result<Point, String> {
    match (args.call.number(1), args.call.number(2)) {
        (Some(factor), _) => Ok(operand(args, 2)? * factor),
        (_, Some(factor)) => Ok(operand(args, 1)? * factor),
        _ => match (args.get(1), args.get(2)) {
            (LuaValue::Table(_), LuaValue::Table(_)) => {
                Err(args.refuse("a number", "a table; for two points, use a:dot(b)"))
            }
            (LuaValue::Table(_), other) | (other, _) => Err(args.refuse("a number", describe(other))),
        },
    }
}

fn quotient(args: Arguments) -> Result<Point, String> {
    let divisor = args.call.number(2).ok_or_else(|| args.mismatch("a number after it", 2))?;
    Ok(operand(args, 1)? / divisor)
}

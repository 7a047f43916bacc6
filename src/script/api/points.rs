//! Points: plain tables of `x` and `y`, whose metatable gives them arithmetic. None of it needs a turn.

use crate::geometry::Point;
use crate::script::arguments::{Arguments, describe};
use crate::script::vm::{
    Answer, Call, Frame, FromTemplate, Globals, Lend, Native, Push, Table, Value, called, indexed, new_table,
};

/// Luau counts nothing for an operator, so it pays as a function would: for a call and a return.
const STEPS_AN_OPERATOR: usize = 2;
/// Luau has counted the call.
const STEPS_A_CALL: usize = 1;

const OPERATORS: [(&str, Native); 5] = [
    ("__add", Native::new(|call| operate(call, "__add", "a point's +", |it| Ok(operand(it, 1)? + operand(it, 2)?)))),
    ("__sub", Native::new(|call| operate(call, "__sub", "a point's -", |it| Ok(operand(it, 1)? - operand(it, 2)?)))),
    ("__unm", Native::new(|call| operate(call, "__unm", "a point's -", |it| Ok(-operand(it, 1)?)))),
    ("__mul", Native::new(|call| operate(call, "__mul", "a point's *", product))),
    ("__div", Native::new(|call| operate(call, "__div", "a point's /", quotient))),
];

/// Each one's name, its Luau type and its code.
pub(super) const METHODS: [(&str, &str, Native); 4] = [
    ("length", "(self: Point) -> number", Native::new(|call| call.answer(operand(paid(call, "length"), 1)?.length()))),
    ("unit", "(self: Point) -> Point", Native::new(|call| call.answer(push(operand(paid(call, "unit"), 1)?.unit())))),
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
];

/// Gives a machine its points.
pub fn install(frame: Frame) {
    let methods = new_table(0, METHODS.len(), |methods| {
        METHODS.into_iter().for_each(|(name, _, method)| methods.set(name, method.named(name)));
        methods.freeze();
    });
    let metatable = new_table(0, OPERATORS.len() + 1, |metatable| {
        OPERATORS.into_iter().for_each(|(name, operator)| metatable.set(name, operator.named(name)));
        metatable.set("__index", methods);
        metatable.freeze();
    });
    new_table(0, 2, |template| ["x", "y"].into_iter().for_each(|name| template.set(name, 0.0))).lend_table(
        frame,
        |template| {
            metatable.lend_table(frame, |metatable| metatable.attach_to(template));
            template.become_template();
        },
    );
    Globals.lend_table(frame, |globals| globals.set("point", Native::new(construct).named("point")));
}

/// A point as scripts get it.
#[inline]
pub(super) fn push(point: Point) -> impl Push {
    FromTemplate([(c"x", point.x), (c"y", point.y)])
}

/// An argument that is a finite point: two numbers, or one argument with an x and a y.
#[inline]
pub(super) fn read(given: Arguments, at: usize) -> Result<Point, String> {
    let Point { x, y } = match given.get(at) {
        Value::Number(_) if given.call.count() == at => return Err(given.refuse("x and y, or a point", "one number")),
        Value::Number(x) => Point::new(x, given.any_number(at + 1)?),
        Value::Table(table) => held_by(table).ok_or_else(|| not_a_point(given))?,
        Value::Vector(_) | Value::Handle(_) | Value::Object(_) => operand(given, at)?,
        _ => return Err(given.mismatch("x and y, or a point", at)),
    };
    Ok(Point::new(given.finite(x)?, given.finite(y)?))
}

/// As [`read`], for where more arguments follow. It also gives the position of the next.
pub(super) fn read_before_more(given: Arguments, at: usize) -> Result<(Point, usize), String> {
    Ok((read(given, at)?, at + if let Value::Number(_) = given.get(at) { 2 } else { 1 }))
}

/// One value with an x and a y. As with numbers, arithmetic does not mind if they are not finite.
#[inline]
pub(super) fn operand(given: Arguments, at: usize) -> Result<Point, String> {
    let value = given.get(at);
    let field = |name| {
        indexed(value, name).lend(given.frame(), |part| if let Value::Number(part) = part { Some(part) } else { None })
    };
    let shown = || Some(Point::new(field("x")?, field("y")?));
    match value {
        Value::Table(table) => held_by(table).or_else(shown).ok_or_else(|| not_a_point(given)),
        Value::Vector([x, y, _]) => Ok(Point::new(x.into(), y.into())),
        Value::Handle(_) => shown().ok_or_else(|| given.mismatch("a point", at)),
        Value::Object(object) => {
            object.has_metamethod(c"__index").then(shown).flatten().ok_or_else(|| given.mismatch("a point", at))
        }
        _ => Err(given.mismatch("a point", at)),
    }
}

#[inline]
fn held_by(table: Table) -> Option<Point> {
    if let Some([x, y]) = table.numbers([c"x", c"y"]) {
        return Some(Point::new(x, y));
    }
    let part = |name: &str, place: f64| table.number(name).or_else(|| table.number(place));
    Some(Point::new(part("x", 1.0)?, part("y", 2.0)?))
}

#[cold]
fn not_a_point(given: Arguments) -> String {
    given.refuse("a point", "a table without numbers as x and y")
}

#[inline]
fn paid<'c>(call: &'c Call, name: &'c str) -> Arguments<'c> {
    call.frame().spend(STEPS_A_CALL);
    Arguments::of(call, name)
}

fn construct(call: &mut Call) -> Answer {
    let given = paid(call, "point");
    call.answer(push(match given.get(1) {
        Value::Number(_) if call.count() == 1 => return Err(given.refuse("x and y", "one number")),
        Value::Table(_) | Value::Vector(_) | Value::Handle(_) | Value::Object(_) if call.count() == 1 => {
            operand(given, 1)?
        }
        _ => Point::new(given.any_number(1)?, given.any_number(2)?),
    }))
}

#[inline]
fn measure(given: Arguments, between: impl FnOnce(Point, Point) -> f64) -> Answer {
    let other = match given.call.count() {
        ..=2 => operand(given, 2)?,
        _ => given.call.number(2).map_or_else(|| operand(given, 2), |x| Ok(Point::new(x, given.any_number(3)?)))?,
    };
    given.call.answer(between(operand(given, 1)?, other))
}

#[inline]
fn operate(call: &Call, event: &str, name: &str, work: impl FnOnce(Arguments) -> Result<Point, String>) -> Answer {
    let (frame, left, right) = (call.frame(), call.argument(1), call.argument(2));
    // Luau asks the left operand first, but a script's own class on the right decides, as beside any plain table.
    let may_decide = match right {
        Value::Table(table) => table.has_own_metatable(),
        other => matches!(other, Value::Object(_)),
    };
    if may_decide && right.metamethod(event).lend(frame, |own| !matches!(own, Value::Nil)) {
        return call.answer(called(right.metamethod(event), (left, right)));
    }
    frame.spend(STEPS_AN_OPERATOR);
    call.answer(push(work(Arguments::of(call, name))?))
}

fn product(given: Arguments) -> Result<Point, String> {
    match (given.call.number(1), given.call.number(2)) {
        (Some(factor), _) => Ok(operand(given, 2)? * factor),
        (_, Some(factor)) => Ok(operand(given, 1)? * factor),
        _ => match (given.get(1), given.get(2)) {
            (Value::Table(_), Value::Table(_)) => {
                Err(given.refuse("a number", "a table; for two points, use a:dot(b)"))
            }
            (Value::Table(_), other) | (other, _) => Err(given.refuse("a number", describe(other))),
        },
    }
}

fn quotient(given: Arguments) -> Result<Point, String> {
    let divisor = given.call.number(2).ok_or_else(|| given.mismatch("a number after it", 2))?;
    Ok(operand(given, 1)? / divisor)
}

//! The parts of `math` that would differ between platforms or runs.

use crate::script::arguments::Arguments;
use crate::script::vm::{Call, CallResult, Native};

macro_rules! from_libm {
    ($($name:ident($($at:literal),+)),*) => {
        [
            $((stringify!($name), Native::new(|call| {
                call.returns(libm::$name($(Arguments::of(call, stringify!($name)).any_number($at)?),+))
            })),)*
            ("log", Native::new(logarithm)),
        ]
    };
}

/// These replace the system's C library, whose last digits differ between platforms.
pub(super) const PORTABLE: [(&str, Native); 14] = from_libm! {
    sin(1), cos(1), tan(1), asin(1), acos(1), atan(1), sinh(1), cosh(1), tanh(1), exp(1), log10(1),
    atan2(1, 2), pow(1, 2)
};

fn logarithm(call: &mut Call) -> CallResult {
    let args = Arguments::of(call, "log");
    let number = args.any_number(1)?;
    call.returns(match (!args.is_nil(2)).then(|| args.any_number(2)).transpose()? {
        None => libm::log(number),
        Some(2.0) => libm::log2(number),
        Some(10.0) => libm::log10(number),
        Some(base) => libm::log(number) / libm::log(base),
    })
}

/// Implements `math.random`, given a fresh number from 0 up to 1.
#[inline]
pub fn random(call: &Call, fraction: f64) -> CallResult {
    let args = Arguments::of(call, "math.random");
    let (min, max) = match call.count() {
        0 => return call.returns(fraction),
        1 => (1.0, args.number(1)?.trunc()),
        _ => (args.number(1)?.trunc(), args.number(2)?.trunc()),
    };
    if min > max {
        return Err(format!("math.random has no whole number to pick from {min} to {max}"));
    }
    call.returns((min + (fraction * (max - min + 1.0)).floor()).min(max))
}

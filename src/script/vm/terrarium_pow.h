// `build.rs` puts this before each of Luau's files, so that `^` calls the function in `c_library.rs`.

// The system's own declarations come first, and keep their name.
#include <cmath>
#include <math.h>

extern "C" double terrarium_pow(double base, double exponent) noexcept;
#define pow terrarium_pow

// `build.rs` puts this before each of Luau's files.

// Half of the time that Luau takes to build goes on parts that only compile a script, or that are never linked. Each
// part is recognised by the headers that it can see. Only GCC has the pragma.
#if defined(__GNUC__) && !defined(__clang__)
#if __has_include("Luau/Config.h") || defined(LUAJITINLINER_API)
#pragma GCC optimize("O0")
#elif __has_include("Luau/Ast.h") || __has_include("Luau/BytecodeBuilder.h")
#pragma GCC optimize("O1", "fp-contract=off")
#endif
#endif

// `^` calls the function in `c_library.rs`. The system's own declarations come first, and keep their name.
#include <cmath>
#include <math.h>

extern "C" double terrarium_pow(double base, double exponent) noexcept;
#define pow terrarium_pow

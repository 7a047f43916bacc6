//! Builds Luau, so that it gives the same digits on every platform.
//!
//! `mlua-sys` would build it too, but takes flags only from the environment, which a crate that depends on this one
//! does not inherit.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    // Clippy links nothing, and runs its own copy of this script.
    #[cfg(feature = "luau")]
    if !cfg!(clippy) {
        build_luau();
    }
}

#[cfg(feature = "luau")]
fn build_luau() {
    use std::env;
    use std::path::Path;

    const FOLDER: &str = "src/script/vm";
    const HEADER: &str = "luau_prelude.h";

    let setting = |name| env::var(name).unwrap_or_default();
    // Luau's assertions slow every script. A debug build has them all the same.
    let mut flags = vec!["-DNDEBUG"];
    if setting("CARGO_CFG_TARGET_ENV") == "msvc" {
        flags.extend(["/FI", HEADER]);
    } else {
        // On ARM, a multiplication and an addition would be fused, which rounds once in place of twice.
        flags.extend(["-include", HEADER, "-ffp-contract=off"]);
    }
    if setting("CARGO_CFG_TARGET_OS") == "linux" {
        // This lets the compiler inline one of Luau's functions in another.
        flags.push("-fno-semantic-interposition");
    }
    println!("cargo:rerun-if-changed={FOLDER}/{HEADER}");
    // SAFETY: this program has one thread so far.
    unsafe {
        env::set_var("LUAU_CXXFLAGS", format!("{} {}", flags.join(" "), setting("LUAU_CXXFLAGS")));
        env::set_var("LUAU_INCLUDE_DIRS", Path::new(&setting("CARGO_MANIFEST_DIR")).join(FOLDER));
    }
    luau0_src::Build::new().build().print_cargo_metadata();
}

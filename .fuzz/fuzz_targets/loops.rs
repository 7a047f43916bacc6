//! The input is a script. Luau's own compiler judges what the rewrite of its `for` loops makes of it.
#![no_main]

use fastrand::Rng;
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use terrarium::{Behaviours, Simulation, fuzzing};

const WRAPPER: &str = "__wrapper";
/// A grammar, with its choices parted by `|`, in which `S` is a statement and `E` an expression.
const STATEMENTS: &str = "|f()|S S|S;\nS|a = E|a ..= E|do S end|for k in E do S end|for k: typeof(E), v in E, E do S end|\
    for i = E, E do S end|while E do S end|repeat S until E|if E then S end|if E then S elseif E then S else S end|\
    local a: t?|local a: t<u>|a = f<<t>>|local function f() S end|type function t() S end|do return E end|--[[ in ]]|-- do\r";
const EXPRESSIONS: &str = "a|1.|'in'|[[do]]|(E)|{E; [E] = E}|f(E)|f<<t>>(E)|-E|#E|not E|E + E|E .. E|E > E|E ~= E|E // E|\
    E and E|E or E|(E) :: t|`in {(E)} do { E }`|function() S end|function(...) S return ... end|@native function() S end|\
    if E then E else E|if E then E elseif E then E else E";

fn expand(choices: &str, depth: u8, rng: &mut Rng) -> String {
    let allowed = choices.split('|').filter(|choice| depth > 0 || !choice.contains(['S', 'E']));
    let choice = rng.choice(Vec::from_iter(allowed)).unwrap();
    let expanded = choice.chars().map(|mark| match mark {
        'S' => expand(STATEMENTS, rng.u8(depth / 2..depth), rng),
        'E' => format!(" {}", expand(EXPRESSIONS, rng.u8(depth / 2..depth), rng)),
        _ => mark.into(),
    });
    expanded.collect()
}

fn compiles(text: &str) -> bool {
    // SAFETY: the default options hold no pointers.
    let bytecode = unsafe { mlua_sys::luau_compile(text.as_bytes(), Default::default()) };
    // Luau would stop at a NUL, so a script that has one is refused.
    bytecode[0] != 0 && !text.contains('\0')
}

/// The line of each `in` that is a keyword, which is told by the script not compiling with another word there.
fn lines_of_loops(text: &str) -> Vec<usize> {
    let is_in_a_name = |mark: char| mark.is_ascii_alphanumeric() || mark == '_';
    let is_a_keyword = |&at: &usize| {
        let (before, after) = (&text[..at], &text[at + 2..]);
        !before.ends_with(is_in_a_name) && !after.starts_with(is_in_a_name) && !compiles(&[before, after].join("on"))
    };
    text.match_indices("in").map(|(at, _)| at).filter(is_a_keyword).map(|at| line_at(text, at)).collect()
}

fn line_at(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count()
}

fn check_rewrite(text: &str) {
    let Ok(rewritten) = fuzzing::REWRITE_LOOPS(WRAPPER, text) else { return assert!(text.matches('>').count() > 20) };
    assert!(compiles(&rewritten), "it no longer compiles:\n{rewritten}");
    let opening = format!(" {WRAPPER}(");
    let wrapped = Vec::from_iter(rewritten.match_indices(&opening).map(|(at, _)| line_at(&rewritten, at)));
    assert_eq!(wrapped, lines_of_loops(text), "not just the loops are wrapped:\n{rewritten}");
    let [before, after] = [text, &rewritten].map(|text| text.replace(&opening, "").replace(')', ""));
    assert_eq!(before, after, "more has changed than the brackets round each loop");
}

/// Finding the place of the mistake reads the tokens too.
fn check_refusal(text: &str) {
    _ = fuzzing::REWRITE_LOOPS(WRAPPER, text);
    let json = r#"{ "world": { "width": 9, "height": 9 }, "script": "input.luau" }"#;
    let scenario = fuzzing::from_json(json, [("input.luau".to_owned(), text.into())].into()).unwrap();
    assert!(!Simulation::new(&scenario, &Behaviours::new()).unwrap_err().to_string().is_empty());
}

fuzz_target!(|data: &[u8]| -> Corpus {
    match str::from_utf8(data).map(|text| text.trim_start_matches('\u{feff}')) {
        Ok(text) if text.contains(WRAPPER) => {}
        Ok(text) if compiles(text) => {
            check_rewrite(text);
            return Corpus::Keep;
        }
        Ok(text) => check_refusal(text),
        Err(_) => {}
    }
    // Luau's parser is not instrumented, so nothing else would keep the corpus near to what compiles.
    Corpus::Reject
});

// Changes of bytes try the lexer, but seldom make a deep nest that compiles.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = Rng::with_seed(seed.into());
    match rng.bool().then(|| expand("for k in E do S end", 7, &mut rng)).filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});

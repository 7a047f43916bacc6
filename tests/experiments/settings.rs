//! A setting takes the type of its key, and never invents a param.

use serde_json::json;

use crate::bench::Bench;

/// Its script prints the param `extra`, or else the one that `shown` names.
fn with_params() -> Bench {
    let bench = Bench::new();
    bench.write(
        "world.luau",
        r#"-- params.remark
        return { step = function(world)
            local value = world.params.extra
            if value == nil then value = world.params[world.params.shown] end
            if type(value) == "table" then value = value[1] end
            print(`<{type(value)} {value}>`)
        end }"#,
    );
    let params = json!({ "shown": "n", "flag": true, "n": 1, "word": "a", "flags": [true] });
    let ground = json!({ "generate": {} });
    let model =
        json!({ "world": { "width": 90, "height": 60 }, "ground": ground, "params": params, "script": "world.luau" });
    bench.write("model.json", &model.to_string());
    bench
}

#[test]
fn a_value_takes_the_type_of_the_one_that_it_replaces() {
    let bench = with_params();
    for (key, value, expected) in [
        ("flag", "False", "boolean false"),
        ("flag", "\"false\"", "boolean false"),
        ("n", "\"2\"", "number 2"),
        ("n", ".5", "number 0.5"),
        ("word", "007", "string 007"),
        ("word", "false", "string false"),
        ("flags", "[\"FALSE\"]", "boolean false"),
        ("extra", "False", "boolean false"),
        ("extra", "fast", "string fast"),
    ] {
        let (_, said) = bench
            .exits(0, &format!("run model.json --ticks 1 --print --set params.shown={key} --set params.{key}={value}"));
        assert!(said.contains(&format!("<{expected}>")), "{key}={value}: {said}");
    }
}

#[test]
fn a_value_of_another_type_is_refused() {
    let bench = with_params();
    for (values, cause) in [
        ("flag=0,1", "true or false"),
        ("flag=no,yes", "true or false"),
        ("flag=off,on", "true or false"),
        ("n=1,two", "a number"),
        ("n=1,true", "a number"),
        ("n=1,nan", "a number"),
        ("n=500,1,000", "one number or two"),
        ("flags=true", "a list"),
        ("flags=[0]", "true or false"),
        ("extra=off", "unclear"),
        ("extra=NA", "unclear"),
        ("extra=1,two", "different types"),
    ] {
        bench.refuses(&format!("sweep model.json --vary params.{values} --seeds 1 --ticks 1 --out out"), cause);
    }
    bench.refuses("run gate --ticks 0 --set params.shuttle=0", "true or false");
}

#[test]
fn a_param_that_nothing_names_is_refused() {
    let bench = with_params();
    for setting in ["params.zebra=1", "params.remark=1", r#"params={"shown":"n","zebra":1}"#] {
        bench.refuses(&format!("run model.json --ticks 0 --set {setting}"), "neither the scenario nor a script");
    }
    bench.refuses("run world.json --ticks 0 --set species.fox.params.zebra=1", "unknown param");
    bench.refuses("run flock --ticks 0 --set params.align=0", "did you mean \"species.bird.params.align\"");
}

#[test]
fn the_worlds_script_may_add_a_param_under_any_name() {
    let bench = with_params();
    let step = r#"world:set("params.ze" .. "bra", 3) world:record("got", world.params["zeb" .. "ra"])"#;
    bench.write("world.luau", &format!("return {{ step = function(world) {step} end }}"));
    bench.run("sweep model.json --seeds 1 --ticks 2 --strict --out out");
    assert_eq!(bench.column("out/results.csv", "got"), ["3"]);
}

#[test]
fn null_is_the_default_as_in_a_file() {
    let bench = with_params();
    bench.write("null.json", &bench.read("model.json").replace(r#""generate":{}"#, r#""generate":null"#));
    assert_eq!(bench.digest("model.json --ticks 1 --set ground.generate=null"), bench.digest("null.json --ticks 1"));
    let unchanged = "--set rules.sunlight=2 --set rules.sunlight=null --set species.fox.speed=null --set seed=null";
    assert_eq!(bench.digest(&format!("world.json --ticks 5 {unchanged}")), bench.digest("world.json --ticks 5"));
    bench.refuses("run world.json --ticks 0 --set species.fox.kind=null", "species.fox.kind");
}

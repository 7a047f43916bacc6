//! What a script senses, and what comes of its actions.

use terrarium::Point;

use super::*;

/// The walker, with a plant in reach and another further off, kin, a fox in view, a fox behind a wall and a hidden cat.
fn glade() -> Json {
    let mut glade = lone();
    glade["obstacles"] = json!([{ "x": 20, "y": 130, "width": 60, "height": 10 }]);
    glade["species"]["clover"] = json!({ "kind": "plant", "radius": 5 });
    glade["species"]["sheep"] = json!({ "kind": "herbivore", "behaviour": "traveller" });
    glade["species"]["fox"] = json!({ "kind": "carnivore", "behaviour": "traveller" });
    glade["species"]["cat"] = json!({ "kind": "carnivore", "behaviour": "traveller", "camouflage": 0.9 });
    let others = [
        ("clover", 61, 100),
        ("sheep", 50, 70),
        ("clover", 90, 100),
        ("fox", 50, 40),
        ("fox", 50, 155),
        ("cat", 15, 80),
    ];
    let organisms = glade["organisms"].as_array_mut().unwrap();
    organisms.extend(others.map(|(species, x, y)| json!({ "species": species, "at": [x, y] })));
    glade
}

fn alive(mut scenario: Json) -> Json {
    scenario["rules"]["life_cycle"] = json!(true);
    scenario
}

#[test]
fn sight_is_nearest_first_filtered_and_hidden_by_walls_and_camouflage() {
    let body = "for _, filter in { 'any', 'animal', 'food', 'threat', 'kin', 'herbivore', 'clover', 'carcass' } do
            local found = {}
            for _, seen in me:visible(filter) do table.insert(found, `{seen.species}@{seen.distance}`) end
            me.memory[filter] = table.concat(found, ' ')
        end
        local far = me:nearest('plant', function(plant) return not me:can_reach(plant) end)
        assert(far.x == 90 and far.position.y == 100 and far.kind == 'plant' and not far.is_animal)
        assert(me:find(far.id) == far and me:find(nil) == nil and me:find(999) == nil and #me:visible('any', 2) == 2)
        local function is_far(seen) return seen == far end
        assert(#me:visible('Any', is_far) == 1 and #me:visible(nil, is_far, 0) == 0 and #me:visible(nil, nil, 1) == 1)";
    let memory = memory(&run(&glade(), body, 1));
    for (filter, expected) in [
        ("any", "clover@11 sheep@30 clover@40 fox@60"),
        ("animal", "sheep@30 fox@60"),
        ("food", "clover@11 clover@40"),
        ("threat", "fox@60"),
        ("kin", ""),
        ("herbivore", "sheep@30"),
        ("clover", "clover@11 clover@40"),
        ("carcass", ""),
    ] {
        assert_eq!(memory.text(filter), Some(expected), "{filter}");
    }
}

/// A field whose name is written out is read by a short cut, and only of the first organisms that a turn meets.
#[test]
fn every_organism_of_a_throng_equals_itself_and_reads_alike_by_either_spelling() {
    let mut scenario = lone();
    scenario["species"]["walker"]["sight"] = json!(500);
    scenario["species"]["clover"] = json!({ "kind": "plant", "count": 120, "radius": 2 });
    scenario["species"]["sheep"] = json!({ "kind": "herbivore", "count": 30, "radius": 2 });
    let alike = |of: &str, names: &str| -> String {
        names.split(' ').map(|name| format!("assert({of}.{name} == read({of}, '{name}'), '{name}')\n")).collect()
    };
    let body = format!(
        "local function read(of, name) return of[name:lower()] end
        local all, ids, count = me:visible(), {{}}, 0
        for _, seen in all do ids[seen] = seen.id end
        for at, seen in me:visible() do
            assert(seen == all[at] and seen ~= all[at - 1] and ids[seen] == seen.id and type(seen) == 'userdata')
            {}
            count += 1
        end
        {}
        me.memory.count = count",
        alike("seen", "x y id distance energy is_animal is_carcass radius health signal is_adult"),
        alike("me", "x y energy id radius health age is_adult can_breed speed sight tick pursued attacker taken pace"),
    );
    assert_eq!(memory(&run(&scenario, &body, 3)).number("count"), Some(150.0));
}

#[test]
fn it_knows_itself_its_world_and_its_params() {
    let mut scenario = lone();
    scenario["species"]["walker"]["params"] = json!({ "home": [30, 40], "moods": { "calm": true } });
    scenario["organisms"][0]["goal"] = json!([7, 8]);
    let body = "assert(me.species == 'walker' and me.kind == 'herbivore' and me.radius == 5 and me.is_adult)
        assert(me.speed == 2 and me.sight == 100 and me.health == 1 and me.camouflage == 0 and not me.can_breed)
        assert(me.world_size.x == 400 and me.goal.y == 8 and me.params.moods.calm and me.params.missing == nil)
        me.memory.tick = me.tick
        me:move_to(me.params.home)";
    let simulation = run(&scenario, body, 40);
    assert_eq!(walker(&simulation).position(), Point::new(30.0, 40.0));
    assert_eq!(memory(&simulation).number("tick"), Some(39.0));
}

#[test]
fn each_way_of_moving_goes_where_it_says() {
    for (body, x, y) in [
        ("me:move_to(60, 100)", 60.0, 100.0),
        ("me:move_to({ x = 300, y = 100 }):at_speed(0.5)", 55.0, 100.0),
        ("me:steer(vector.create(0, -9))", 50.0, 80.0),
        ("me:flee(0, 100)", 70.0, 100.0),
        ("me:flee(0, 100) me:steer(-1, 0)", 30.0, 100.0),
    ] {
        assert_eq!(walker(&run(&lone(), body, 10)).position(), Point::new(x, y), "{body}");
    }
}

#[test]
fn trails_can_be_read_and_followed() {
    let mut scenario = lone();
    scenario["trails"] = json!({
        "nodes": { "den": [60, 100], "ford": [100, 40], "isle": [300, 100] },
        "links": [{ "from": "den", "to": "ford", "cost": 7 }]
    });
    let body = "local cost, nodes = me.trails:cheapest('den', 'ford')
        assert(cost == 7 and nodes[2] == 'ford' and me.trails:cheapest('den', 'isle') == nil)
        assert(#me.trails:nodes() == 3 and me.trails:position('isle').x == 300)
        me:follow_trails('ford')";
    assert!(walker(&run(&scenario, body, 60)).position().distance(Point::new(100.0, 40.0)) < 5.0);
}

#[test]
fn a_refusal_is_a_value_on_the_next_tick() {
    for (action, expected) in [
        ("me:eat(me:nearest('food'))", "ate nil"),
        ("me:eat(me:visible('food')[2])", "refused out_of_reach"),
        ("me:attack(me:nearest('food'))", "refused not_an_animal"),
        ("me:defend()", "defended nil"),
    ] {
        let body = format!("me.memory.result = `{{me.outcome}} {{me.refusal}}` {action}");
        assert_eq!(memory(&run(&alive(glade()), &body, 2)).text("result"), Some(expected));
    }
}

#[test]
fn it_learns_what_blocked_the_way() {
    let mut scenario = glade();
    scenario["species"]["walker"]["navigation"] = json!("straight");
    let body = |target| format!("me.memory.blocker = me.blocker or me.memory.blocker me:move_to({target})");
    assert_eq!(memory(&run(&scenario, &body("50, 190"), 20)).text("blocker"), Some("terrain"));
    let blocked = run(&scenario, &body("200, 100"), 5);
    let clover = blocked.organisms().find(|organism| organism.position().x == 61.0).unwrap();
    assert_eq!(memory(&blocked).id("blocker"), Some(clover.id()));
}

#[test]
fn a_victim_learns_who_struck_and_sees_its_signal() {
    let mut pair = alive(lone());
    pair["organisms"] = json!([{ "species": "walker", "at": [50, 100] }, { "species": "walker", "at": [90, 100] }]);
    let body = "local other = me:nearest('kin')
        if me.id > other.id then me:move_after(other):attack(other):signal(7):say('grr') end
        local attacker = me:find(me.attacker)
        if attacker then me.memory.signal = attacker.signal end";
    let simulation = run(&pair, body, 30);
    assert_eq!(memory(&simulation).number("signal"), Some(7.0));
    assert!(walker(&simulation).health() < 1.0);
}

#[test]
fn a_child_starts_with_the_memory_that_it_is_handed() {
    let mut scenario = alive(lone());
    scenario["species"]["walker"]["start_energy"] = json!(1);
    let simulation = run(&scenario, "if me.can_breed then me:breed_with({ mother = me.id }) end", 5);
    let [mother, child] = simulation.organisms().collect::<Vec<_>>()[..] else { panic!("there should be one child") };
    assert_eq!(child.memory().id("mother"), Some(mother.id()));
}

#[test]
fn random_numbers_cover_their_range_and_no_more() {
    let body = "for _ = 1, 300 do
            local fraction = math.random()
            assert(fraction >= 0 and fraction < 1)
            me.memory[`{math.random(2)} {math.random(-1, 0)}`] = true
        end";
    let memory = remembered(body);
    assert_eq!(memory.named().map(|(name, _)| name).collect::<Vec<_>>(), ["1 -1", "1 0", "2 -1", "2 0"]);
}

#[test]
fn the_luau_grazer_and_hunter_make_the_same_history_as_the_rust_ones() {
    let in_rust = Scenario::built_in("meadow").unwrap();
    let in_luau = in_rust.with("species.rabbit.behaviour", "grazer.luau").unwrap();
    let in_luau = in_luau.with("species.fox.behaviour", "hunter.luau").unwrap();
    let [in_rust, in_luau] = [in_rust, in_luau].map(|scenario| {
        let simulation = after(700, Simulation::new(&scenario, &Behaviours::new()).unwrap());
        assert!(simulation.census("rabbit").unwrap().deaths(terrarium::Cause::Killed) > 0);
        simulation.organisms().map(|it| (it.position(), it.energy(), it.memory())).collect::<Vec<_>>()
    });
    assert!(in_rust == in_luau, "scenarios/grazer.luau and hunter.luau must follow src/behaviour/built_in");
}

/// Luau that checks each member of these classes against the type file, and how many those are. It needs a local for each class.
pub(super) fn checks_of_members(classes: &[&str]) -> (String, f64) {
    let definitions = include_str!("../../assets/starter/terrarium.d.luau");
    let mut body = "local function check(name, value, declared)
            local shown = if type(value) == 'string' then `\"{value}\"` else type(value)
            local fits = if value == nil then declared:find('%?$')
                elseif type(value) == 'function' then declared:find('^%(self')
                elseif type(value) == 'table' then declared:find(if value.x then '^Point' else '^{')
                elseif type(value) == 'userdata' then declared == 'Trails'
                else not declared:find('->') and (declared:find(shown, 1, true) or declared == type(value))
            assert(fits, `{name} is {shown}, not {declared}`)
            checked += 1
        end\n"
        .to_owned();
    let (mut class, mut members) = ("", 0.0);
    for line in definitions.lines() {
        if let Some(opened) =
            line.trim_start_matches("export ").strip_prefix("type ").and_then(|rest| rest.strip_suffix(" = {"))
        {
            class = opened;
        } else if let Some((name, declared)) = line.strip_prefix('\t').and_then(|member| member.split_once(": "))
            && !name.starts_with("--")
            && classes.contains(&class)
        {
            let (declared, alias) =
                (declared.trim_end_matches(','), format!("export type {} = \"", declared.trim_end_matches(',')));
            let declared = definitions.lines().find(|line| line.starts_with(&alias)).unwrap_or(declared);
            body += &format!("check('{name}', {class}.{name}, '{declared}')\n");
            members += 1.0;
        }
    }
    (format!("local checked = 0 {body}"), members)
}

#[test]
fn every_member_is_what_the_type_file_says() {
    let (checks, members) = checks_of_members(&["Me", "Seen", "Trails", "PointFields"]);
    let mut body = format!(
        "local Me, Seen, Trails, PointFields = me, me:nearest(), me.trails, me.position:unit()
        assert(PointFields:length() + PointFields:dot(me) + PointFields:distance(me) > 0)
        {checks} me.memory.checked = checked "
    );
    body += "for _, place in { me.position, { 1, 2 }, vector.create(1, 2), Seen } do me:move_to(place):steer(place):flee(place) end";
    assert_eq!(memory(&run(&glade(), &body, 1)).number("checked"), Some(members));
}

//! Links between organisms.

use terrarium::Edit;

use super::*;

fn links(world: &Simulation) -> Vec<String> {
    world.links().map(|(one, other, name)| format!("{one}-{other}{}", name.unwrap_or_default())).collect()
}

#[test]
fn the_world_makes_and_removes_links_by_name_and_a_death_ends_them() {
    let setup = r#"local function ids(list) local text = "" for _, one in list do text ..= one.id end return text end
        world:link(1, 4) world:link(4, 1) world:link(1, 3, "kin") world:link(1, 3, "foe") world:link(2, 1, "kin")
        assert(ids(world:linked(1)) == "234" and ids(world:linked(1, "kin")) == "23" and ids(world:linked(3)) == "1")
        world:unlink(3, 1, "foe")
        assert(ids(world:linked(1, "foe")) == "" and ids(world:linked(3)) == "1")
        world:link(2, 3) world:link(2, 3, "kin") world:unlink(3, 2)
        world:remove(4)
        world:link(4, 2)
        assert(ids(world:linked(1)) == "23" and ids(world:linked(4)) == "")"#;
    let scenario = || agents(&[[1.0, 1.0]; 4]);
    let mut world = run_world(scenario(), [setup, ""], "", 2);
    assert_eq!(links(&world), ["1-2kin", "1-3kin"]);
    let (before, second) = (world.clone(), world.links().next().unwrap().1);
    world.apply(&Edit::remove(second)).unwrap();
    assert_eq!((links(&world), links(&before).len()), (vec!["1-3kin".to_owned()], 2));
    assert!(failure_of(scenario(), "world:link(1, 1)").contains("cannot be linked to itself"));
}

#[test]
fn an_animal_links_what_it_sees_and_reads_it_at_any_distance() {
    let mind = r#"local linked = me:linked("pair")[1]
        if me.tick == 0 then me:link(me:nearest("kin"), "pair"):link(me:nearest("kin")) end
        if me.tick == 1 then me:link(linked, "brief"):unlink(linked, "brief") end
        if linked then me.memory.distance = linked.distance me:flee(linked) end"#;
    let world = run_world(in_a_row(lone(), &[190.0, 210.0]), ["", ""], mind, 61);
    assert_eq!(links(&world), ["1-2", "1-2pair"]);
    assert_eq!(memory(&world).number("distance"), Some(20.0 + 59.0 * 4.0));

    let parting = "if me.tick == 0 then me:link(me:nearest('kin')) elseif me.id == 2 then me:die('grief') end";
    assert_eq!(links(&run_world(in_a_row(costless(), &[190.0, 210.0]), ["", ""], parting, 2)), [""; 0]);
}

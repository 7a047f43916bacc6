use super::building::stroke;
use super::*;
use crate::tooling::Paint;
use crate::viewer::autosave::{Autosave, Drafts};
use crate::viewer::platform::{Holder, KeptItem, WorkStore};

impl Rig {
    pub(super) fn autosave(&self) -> Autosave {
        Autosave::new(WorkStore::in_folder(Some(self.path("kept"))))
    }

    pub(super) fn keep(&mut self, autosave: &mut Autosave, drafts: Drafts) {
        autosave.follow(&self.open.frame(), drafts).and_then(|()| autosave.flush()).unwrap();
    }

    /// As another window lists it.
    pub(super) fn kept(&self) -> Vec<KeptItem> {
        let mut store = self.autosave().store;
        store.refresh();
        store.items().to_vec()
    }
}

pub(super) fn reopened(item: &KeptItem) -> Rig {
    let mut rig = field();
    assert_eq!(
        rig.ask(Request::Recover { work: item.work.clone().unwrap(), is_in_a_file: false }).opening,
        1,
        "{}",
        rig.told()
    );
    rig
}

#[test]
fn work_is_listed_until_it_is_saved_given_up_or_thrown_away() {
    let mut rig = field();
    let holders = |rig: &Rig| Vec::from_iter(rig.kept().iter().map(|item| item.holder));
    let mut autosave = rig.autosave();
    rig.keep(&mut autosave, Drafts::new());
    assert_eq!(holders(&rig), []);
    rig.edit(wall());
    rig.keep(&mut autosave, Drafts::new());
    autosave.store.refresh();
    assert_eq!((holders(&rig), autosave.store.items()[0].holder), (vec![Holder::Another], Holder::This));
    let first = rig.kept().remove(0);
    rig.autosave().store.throw_away(&first.id);
    autosave.close(true, None);
    assert_eq!(holders(&rig), [Holder::Nobody]);

    rig.keep(&mut autosave, Drafts::new());
    assert_eq!(holders(&rig).len(), 2);
    autosave.close(false, Some(&first));
    assert_eq!(holders(&rig), [Holder::Another]);
    rig.get(Request::Save(rig.path("a.save")));
    rig.keep(&mut autosave, Drafts::new());
    assert_eq!(holders(&rig), []);

    rig.keep(&mut autosave, [("a.luau".to_owned(), "half a th".to_owned())].into());
    drop(autosave);
    let [item] = &rig.kept()[..] else { panic!() };
    assert_eq!(item.work.as_ref().unwrap().drafts["a.luau"], "half a th");
    let frame = reopened(item).open.frame();
    assert_eq!((frame.scene.terrain.obstacles().len(), frame.unsaved), (1, true));
    rig.get(Request::SaveKept(item.bytes.clone(), rig.path("copy.json")));
    assert_eq!(Scenario::load(rig.path("copy.json")).unwrap().terrain.obstacles().len(), 1);
    assert_eq!(rig.text("a-draft.luau"), "half a th");
    rig.autosave().store.throw_away(&item.id);
    assert_eq!(fs::read_dir(rig.path("kept")).unwrap().count(), 0);
}

#[test]
fn an_offer_that_is_out_of_date_does_not_replace_what_another_window_has_done_since() {
    let mut rig = field();
    rig.edit(wall());
    rig.keep(&mut rig.autosave(), Drafts::new());
    let offered = rig.kept().remove(0);
    for draft in ["one window's", "the other's"] {
        let mut autosave = rig.autosave();
        autosave.close(true, Some(&offered));
        rig.keep(&mut autosave, [("a.luau".to_owned(), draft.to_owned())].into());
    }
    assert_eq!(rig.kept().len(), 2);
}

#[test]
fn work_with_too_little_room_opens_with_as_many_as_fit_and_with_all_once_there_is_room_again() {
    let all_over = |ground: &str| stroke(&[[200.0, 150.0]], 400.0, Paint::Ground(ground.into()));
    let island = vec![all_over("water"), stroke(&[[200.0, 150.0]], 20.0, Paint::Ground("grass".into()))];
    let trees = vec![Edit::set("species.clover.radius", 30)];
    for (edits, mend) in [(island, all_over("grass")), (trees, Edit::set("species.clover.radius", 4))] {
        let mut rig = field();
        rig.get(Request::Change("edits".into(), edits));
        rig.keep(&mut rig.autosave(), Drafts::new());
        let mut next = reopened(&rig.kept()[0]);
        let plants = next.open.frame().scene.plants.len();
        assert!((1..30).contains(&plants) && next.told().contains(&format!("{plants} of the 30 clover")));
        next.edit(mend);
        let scene = next.get(Request::restart()).scene;
        assert_eq!((scene.plants.len(), scene.animals.len()), (30, 8));
    }
}

#[test]
fn the_first_format_still_opens_and_what_cannot_be_read_can_still_be_had() {
    let mut rig = field();
    fs::create_dir(rig.path("kept")).unwrap();
    let first = include_str!("../../../../tests/fixtures/v1-unsaved.json");
    fs::write(rig.path("kept/1.json"), first).unwrap();
    let frame = reopened(&rig.kept()[0]).open.frame();
    assert_eq!((frame.scenario.name(), frame.scene.animals.len(), frame.document.files.texts.len()), ("Pen", 3, 1));

    fs::write(rig.path("kept/1.json"), &first[..90]).unwrap();
    let [item] = &rig.kept()[..] else { panic!() };
    rig.get(Request::SaveKept(item.bytes.clone(), rig.path("raw.json")));
    assert_eq!((item.title(), rig.text("raw.json").as_str()), ("Unreadable work", &first[..90]));
}

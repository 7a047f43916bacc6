use super::*;
use crate::tooling::{Origin, ScenarioChange, Start};
use crate::viewer::input::CreatureAction;
use crate::viewer::platform::WorkStore;
use crate::{Behaviours, Scenario};

struct AppRig {
    app: App,
    context: Context,
    folder: tempfile::TempDir,
}

impl AppRig {
    fn with(name: &str) -> Self {
        let start = Start::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap();
        let session = Session::start(start, Origin { name: name.into(), settings: Vec::new() }, true).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let autosave = Autosave::new(WorkStore::in_folder(Some(folder.path().join("kept"))));
        let app = App::new(
            session,
            autosave,
            CreatureStore::in_folder(Some(folder.path().join("creatures"))),
            Options { until: Some(0), ..Options::default() },
        );
        let context = Context::default();
        theme::install(&context);
        Self { app, context, folder }
    }

    fn show(&mut self, events: Vec<egui::Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 760.0)));
        let input = egui::RawInput { screen_rect, events, ..Default::default() };
        drop(self.context.run(input, |context| drop(self.app.show(context, 1.0))));
    }

    /// Runs frames until the session has answered and any dialog has focus.
    fn settle(&mut self) {
        for _ in 0..4 {
            self.show(Vec::new());
            while self.app.session.is_answering() {
                self.show(Vec::new());
            }
        }
    }

    fn act(&mut self, action: impl Into<UiAction>) {
        self.app.actions.push(action.into());
        self.settle();
    }

    fn press_enter(&mut self) {
        let (key, modifiers) = (egui::Key::Enter, egui::Modifiers::NONE);
        self.show(
            [true, false]
                .map(|pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
                .into(),
        );
        self.settle();
    }

    fn chosen(&self) -> &str {
        &self.app.session.frame.scenario.species[self.app.toolbox.species].name
    }
}

#[test]
fn another_world_opens_on_its_charts_whatever_was_showing() {
    let mut rig = AppRig::with("ants");
    for command in [Command::Use(Tool::Lab), Command::NextAnimal] {
        rig.act(command);
        assert_ne!(rig.app.side_panel.tab, Tab::Charts);
        rig.act(UiAction::Open("ants".into()));
        assert_eq!((rig.app.side_panel.tab, rig.app.toolbox.tool), (Tab::Charts, Tool::Select));
    }
}

#[test]
fn the_tabs_that_edit_stay_out_of_sight_until_one_is_opened() {
    let mut rig = AppRig::with("meadow");
    rig.act(Command::NextAnimal);
    assert!(!rig.app.side_panel.shows_all_tabs);
    rig.act(Command::Make);
    rig.act(Command::NextAnimal);
    assert!(rig.app.side_panel.shows_all_tabs);
}

#[test]
fn a_rename_offers_to_replace_the_strings_in_scripts_and_its_undo_chooses_the_same_species() {
    let mut rig = AppRig::with("moths");
    let mentions = |rig: &AppRig, name| rig.app.session.frame.document.mentions_of(name).len();
    let before = mentions(&rig, "moth");
    rig.act(UiAction::ChangeScenario(ScenarioChange::RenameSpecies {
        from: "moth".into(),
        to: "yak".into(),
        in_mentions: false,
    }));
    assert!(before > 0 && rig.app.dialogs.is_shown());
    rig.press_enter();
    assert_eq!((rig.chosen(), mentions(&rig, "yak")), ("yak", before));
    rig.act(Command::Undo);
    assert_eq!((rig.chosen(), mentions(&rig, "moth")), ("moth", before));
    assert!(format!("{:?}", rig.app.toast).contains("Undid: Renamed moth to yak"));
}

#[test]
fn a_save_says_that_it_lacks_a_draft_with_a_mistake_which_is_kept_and_comes_back() {
    let mut rig = AppRig::with("ants");
    let script = rig.app.session.frame.document.script_names().next().unwrap().to_owned();
    let drafts = Drafts::from([(script.clone(), "return +".to_owned())]);
    rig.app.restore_drafts(drafts.clone());
    rig.act(UiAction::Send(Request::Save(rig.folder.path().join("a.save"))));
    assert!(format!("{:?}", rig.app.toast).contains(&format!("Your changes to {script} have a mistake")));

    let to =
        crate::viewer::input::Destination::World(Request::Open(Origin { name: "ants".into(), settings: Vec::new() }));
    rig.act(UiAction::Leave { to, keeps_edits: true });
    assert!(!rig.app.editor.has_drafts());
    rig.act(Command::KeptWork);
    rig.press_enter();
    assert_eq!(rig.app.editor.drafts(), drafts);
}

#[test]
fn a_kept_animal_outlasts_the_window_and_is_released_in_another_world() {
    let mut rig = AppRig::with("origins");
    let animal = rig.app.session.frame.scene.animals.iter().find(|it| it.species == 2).unwrap().id;
    for _ in 0..2 {
        rig.act(UiAction::Send(Request::Keep(Some(animal), String::new())));
    }
    let mut later = Collection::new(CreatureStore::in_folder(Some(rig.folder.path().join("creatures"))));
    later.refresh();
    let [kept] = later.items() else { panic!("keeping it twice keeps it once") };
    let creature = kept.creature.clone().unwrap();

    rig.press_enter();
    rig.act(UiAction::Open("island".into()));
    rig.act(CreatureAction::Release(None));
    assert_eq!((rig.chosen(), rig.app.session.frame.now.value("rabbit 2")), ("rabbit 2", Some(10.0)));
    assert!(rig.app.toolbox.release.is_none());

    rig.act(CreatureAction::Keep(creature.renamed("Hazel").unwrap(), Some(creature)));
    assert_eq!(
        Vec::from_iter(rig.app.collection.items().iter().map(|it| it.creature.clone().unwrap().name().to_owned())),
        ["Hazel"]
    );
}

#[test]
fn a_dropped_script_shows_its_card_and_a_fault_leads_to_the_moment_before_it() {
    let mut rig = AppRig::with("meadow");
    let path = rig.folder.path().join("vole.luau");
    std::fs::write(&path, "return function(me)\nif me.tick >= 4 then error('oops') end end").unwrap();
    rig.act(UiAction::Open(path));
    rig.press_enter();
    rig.act(CreatureAction::Release(None));
    rig.act(UiAction::Seek(9));
    while rig.app.session.is_busy() {
        rig.show(Vec::new());
    }
    let fault = rig.app.session.frame.log.console.faults[0].clone();
    rig.act(UiAction::ShowFault(fault.clone()));
    while rig.app.session.is_busy() {
        rig.show(Vec::new());
    }
    let frame = &rig.app.session.frame;
    assert_eq!((frame.scene.tick, frame.selected.as_ref().map(|it| it.inspection.id)), (4, Some(fault.animal)));
    assert_eq!((rig.app.side_panel.tab, frame.scenario.name()), (Tab::Script, "Meadow"));
}

use super::*;
use crate::tooling::{Origin, ScenarioChange, Start};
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
        let app = App::new(session, autosave, Options { until: Some(0), ..Options::default() });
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

//! Everything that a key or a button can ask for. One table feeds the keys, the buttons and the help.

use egui::{Event, Key, Modifiers};

use crate::viewer::platform::IS_WEB;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    PlayPause,
    Step,
    StepBack,
    Rewind,
    Slower,
    Faster,
    Restart,
    ZoomIn,
    ZoomOut,
    Fit,
    Regions,
    Panel,
    Tree,
    TextSize,
    FullScreen,
    Help,
    NextAnimal,
    Follow,
    NextReason,
    PreviousReason,
    RemoveSelected,
    Deselect,
    Use(Tool),
    SmallerBrush,
    LargerBrush,
    Undo,
    Redo,
    Make,
    Script,
    Apply,
    Find,
    Console,
    NewWorld,
    Gallery,
    Creatures,
    League,
    Open,
    KeptWork,
    Save,
    SaveAs,
    SaveScenario,
    Screenshot,
    Record,
    #[cfg(target_family = "wasm")]
    Share,
    Quit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Ground,
    Wall,
    Erase,
    Field,
    Place,
    Remove,
    Goal,
    Lab,
}

#[derive(Clone, Copy)]
enum Shortcut {
    /// The character typed, wherever the keyboard's layout puts it.
    Typed(char),
    Plain(Key),
    /// With Ctrl, or Cmd on a Mac.
    Ctrl(Key),
    CtrlShift(Key),
}

pub(crate) struct Binding {
    pub command: Command,
    shortcut: Shortcut,
    pub name: &'static str,
}

const fn bind(command: Command, shortcut: Shortcut, name: &'static str) -> Binding {
    Binding { command, shortcut, name }
}

pub(crate) const GROUPS: [(&str, &[Binding]); 6] = {
    use Command::*;
    use Shortcut::*;
    [
        (
            "Time",
            &[
                bind(PlayPause, Typed(' '), "Pause or play"),
                bind(Step, Typed('.'), "One tick on"),
                bind(StepBack, Typed(','), "One tick back"),
                bind(Rewind, Typed('b'), "Back 150 ticks"),
                bind(Slower, Typed('<'), "Slower"),
                bind(Faster, Typed('>'), "Faster"),
                bind(Restart, Typed('r'), "Restart"),
            ],
        ),
        (
            "Inspect",
            &[
                bind(NextAnimal, Typed('n'), "Select the next animal"),
                bind(Follow, Typed('f'), "Follow"),
                bind(NextReason, Typed('k'), "Next step of the reasoning"),
                bind(PreviousReason, Typed('j'), "Previous step"),
                bind(RemoveSelected, Plain(Key::Delete), "Remove what is selected"),
                bind(Deselect, Plain(Key::Escape), "Deselect"),
            ],
        ),
        (
            "View",
            &[
                bind(ZoomIn, Typed('+'), "Zoom in"),
                bind(ZoomOut, Typed('-'), "Zoom out"),
                bind(Fit, Typed('0'), "Whole world"),
                bind(Regions, Typed('o'), "Regions and waypoints"),
                bind(Panel, Typed('i'), "Side panel"),
                bind(Tree, Typed('z'), "Tree of life"),
                bind(TextSize, Typed('t'), "Next text size"),
                bind(FullScreen, Plain(Key::F11), "Full screen"),
                bind(Help, Typed('?'), "Help"),
            ],
        ),
        (
            "Make",
            &[
                bind(Make, Typed('m'), "Tools and species"),
                bind(Use(Tool::Select), Typed('v'), "Select"),
                bind(Use(Tool::Ground), Typed('d'), "Paint ground"),
                bind(Use(Tool::Wall), Typed('w'), "Build walls"),
                bind(Use(Tool::Erase), Typed('e'), "Erase walls"),
                bind(Use(Tool::Field), Typed('u'), "Paint a field"),
                bind(Use(Tool::Place), Typed('a'), "Add organisms"),
                bind(Use(Tool::Remove), Typed('x'), "Remove organisms"),
                bind(Use(Tool::Goal), Typed('y'), "Set a goal"),
                bind(SmallerBrush, Typed('['), "Smaller brush"),
                bind(LargerBrush, Typed(']'), "Larger brush"),
                bind(Use(Tool::Lab), Typed('l'), "Route lab"),
                bind(Undo, Ctrl(Key::Z), "Undo"),
                bind(Redo, CtrlShift(Key::Z), "Redo"),
            ],
        ),
        (
            "Scripts",
            &[
                bind(Script, Typed('s'), "Script editor"),
                bind(Apply, Ctrl(Key::Enter), "Apply the script"),
                bind(Find, Ctrl(Key::F), "Find in the script"),
                bind(Console, Typed('c'), "Console"),
            ],
        ),
        (
            "File",
            &[
                // A browser keeps Ctrl+N for itself.
                bind(NewWorld, Ctrl(if IS_WEB { Key::B } else { Key::N }), "New world…"),
                bind(Gallery, Typed('g'), "Gallery"),
                bind(Creatures, Typed('q'), "Creatures…"),
                bind(League, Ctrl(Key::U), "League…"),
                bind(Open, Ctrl(Key::O), "Open…"),
                bind(KeptWork, Ctrl(Key::K), "Kept work…"),
                bind(Save, Ctrl(Key::S), "Save"),
                bind(SaveAs, CtrlShift(Key::S), "Save as…"),
                bind(SaveScenario, Ctrl(Key::E), "Save as a scenario…"),
                bind(Screenshot, Typed('p'), "Screenshot"),
                bind(Record, Ctrl(Key::G), "Record a GIF…"),
                #[cfg(target_family = "wasm")]
                bind(Share, Typed('h'), "Share…"),
                #[cfg(not(target_family = "wasm"))]
                bind(Quit, Ctrl(Key::Q), "Quit"),
            ],
        ),
    ]
};

fn bindings() -> impl Iterator<Item = &'static Binding> {
    GROUPS.into_iter().flat_map(|(_, bindings)| bindings)
}

impl Binding {
    pub fn keys(&self) -> String {
        let held = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        match self.shortcut {
            Shortcut::Typed(' ') => "Space".into(),
            Shortcut::Typed(letter) => letter.to_uppercase().collect(),
            Shortcut::Plain(key) => key.name().into(),
            Shortcut::Ctrl(key) => format!("{held}+{}", key.name()),
            Shortcut::CtrlShift(key) => format!("{held}+Shift+{}", key.name()),
        }
    }

    fn matches(&self, event: &Event) -> bool {
        let pressed = |wanted: Key, held: Modifiers| matches!(event, Event::Key { key, pressed: true, modifiers, .. } if *key == wanted && modifiers.matches_exact(held));
        match self.shortcut {
            Shortcut::Typed(letter) => matches!(event, Event::Text(text) if text.to_lowercase().chars().eq([letter])),
            Shortcut::Plain(key) => pressed(key, Modifiers::NONE),
            Shortcut::Ctrl(key) => pressed(key, Modifiers::COMMAND),
            Shortcut::CtrlShift(key) => pressed(key, Modifiers::COMMAND | Modifiers::SHIFT),
        }
    }
}

impl Command {
    pub fn for_event(event: &Event) -> Option<Self> {
        bindings().find(|binding| binding.matches(event)).map(|binding| binding.command)
    }

    /// Whether its shortcut is free in a text field.
    pub fn works_while_typing(self) -> bool {
        let is_held = matches!(self.binding().shortcut, Shortcut::Ctrl(_) | Shortcut::CtrlShift(_));
        self == Self::FullScreen || (is_held && !matches!(self, Self::Undo | Self::Redo))
    }

    /// Whether it only moves through time, or changes what is in view.
    pub fn is_for_watching(self) -> bool {
        let is_about_time = GROUPS[0].1.iter().any(|binding| binding.command == self);
        is_about_time || matches!(self, Self::ZoomIn | Self::ZoomOut | Self::Fit | Self::FullScreen | Self::Deselect)
    }

    fn binding(self) -> &'static Binding {
        bindings().find(|binding| binding.command == self).expect("every command is in the table")
    }

    pub fn name(self) -> &'static str {
        self.binding().name
    }

    pub fn keys(self) -> String {
        self.binding().keys()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_counts_by_what_is_typed_not_by_where_its_key_is() {
        let key = Event::Key {
            key: Key::W,
            physical_key: Some(Key::W),
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        assert_eq!(Command::for_event(&key), None);
        assert_eq!(Command::for_event(&Event::Text("W".into())), Some(Command::Use(Tool::Wall)));
    }

    #[test]
    fn the_guide_lists_every_shortcut_and_none_is_taken_twice() {
        let guide = include_str!("../../../docs/viewer.md");
        let keys = guide.split("\n## ").find(|section| section.starts_with("Keys")).unwrap();
        let table: String = keys.lines().filter(|line| line.starts_with('|')).collect();
        for binding in bindings() {
            assert!(
                table.contains(&format!("`{}`", binding.keys().replace("Cmd", "Ctrl"))),
                "{} is missing",
                binding.name
            );
            assert_eq!(bindings().filter(|other| other.keys() == binding.keys()).count(), 1, "{}", binding.name);
        }
    }
}

//! A script's text in the editor, and its conflicts with the world's and the disk's.

use std::sync::Arc;

use crate::Error;
use crate::viewer::session::Applied;

pub(super) struct Draft {
    pub text: String,
    /// The text that it was made from, or that was last applied.
    base: Arc<str>,
    /// The world's text when last seen.
    known: Arc<str>,
    /// A conflicting change from outside the editor.
    pub theirs: Option<Arc<str>>,
    /// Applied text that has since been replaced from outside.
    pub replaced: Option<String>,
    was_applied: bool,
    pub error: Option<Error>,
}

impl Draft {
    pub fn of(text: &Arc<str>) -> Self {
        let (base, known) = (Arc::clone(text), Arc::clone(text));
        Self { text: text.to_string(), base, known, theirs: None, replaced: None, was_applied: false, error: None }
    }

    pub fn base(&self) -> Arc<str> {
        Arc::clone(&self.base)
    }

    pub fn is_changed(&self) -> bool {
        self.text != *self.base
    }

    /// Call with the world's text on every frame.
    pub fn follow(&mut self, world: &Arc<str>) {
        if std::mem::replace(&mut self.known, Arc::clone(world)) == *world || *world == self.base {
            return;
        }
        if self.is_changed() && self.text != **world {
            self.theirs = Some(Arc::clone(world));
        } else {
            let own = std::mem::replace(self, Self::of(world));
            self.replaced = Some(own.text).filter(|text| own.was_applied && *text != self.text);
        }
    }

    pub fn handle(&mut self, applied: Applied) {
        match applied {
            Applied::Taken(text) => {
                (self.base, self.was_applied) = (text, true);
                (self.theirs, self.replaced, self.error) = (None, None, None);
            }
            Applied::Rejected(error) => self.error = Some(error),
            Applied::Conflict(theirs) => self.theirs = Some(theirs),
        }
    }

    /// Resolves a conflict. Either way, the other text becomes the base.
    pub fn resolve(&mut self, takes_theirs: bool) {
        if let Some(theirs) = self.theirs.take() {
            if takes_theirs {
                self.text = theirs.to_string();
            }
            self.base = theirs;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_from_outside_is_followed_only_where_nothing_is_lost() {
        let mut draft = Draft::of(&"a".into());
        draft.follow(&"b".into());
        assert_eq!((draft.text.as_str(), &draft.replaced), ("b", &None));

        draft.text = "mine".into();
        draft.follow(&"c".into());
        assert_eq!((draft.text.as_str(), draft.theirs.as_deref(), &*draft.base()), ("mine", Some("c"), "b"));
        draft.resolve(false);
        assert_eq!((draft.text.as_str(), &*draft.base()), ("mine", "c"));

        draft.handle(Applied::Taken("mine".into()));
        ["c", "mine", "stale"].into_iter().for_each(|world| draft.follow(&world.into()));
        assert_eq!((draft.text.as_str(), draft.replaced.as_deref()), ("stale", Some("mine")));
    }
}

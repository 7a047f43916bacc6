//! One script as the editor holds it, and how that stands to the world's and the disk's.

use std::sync::Arc;

use crate::Error;
use crate::viewer::session::Applied;

pub(super) struct Draft {
    pub text: String,
    /// The text that it was made from, or that was last applied.
    base: Arc<str>,
    /// The world's, when that was last looked at.
    known: Arc<str>,
    /// What its file, or the world's copy, has changed to while this was being changed too.
    pub theirs: Option<Arc<str>>,
    /// What was applied from here, and has since been replaced from outside.
    pub replaced: Option<String>,
    was_applied: bool,
    pub mistake: Option<Error>,
}

impl Draft {
    pub fn of(text: &Arc<str>) -> Self {
        let (base, known) = (Arc::clone(text), Arc::clone(text));
        Self { text: text.to_string(), base, known, theirs: None, replaced: None, was_applied: false, mistake: None }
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

    pub fn hear(&mut self, applied: Applied) {
        match applied {
            Applied::Taken(text) => {
                (self.base, self.was_applied) = (text, true);
                (self.theirs, self.replaced, self.mistake) = (None, None, None);
            }
            Applied::Mistake(mistake) => self.mistake = Some(mistake),
            Applied::Conflict(theirs) => self.theirs = Some(theirs),
        }
    }

    /// Either way the other text has now been seen, so applying this one may replace it.
    pub fn settle(&mut self, takes_theirs: bool) {
        if let Some(theirs) = self.theirs.take() {
            self.text = if takes_theirs { theirs.to_string() } else { std::mem::take(&mut self.text) };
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
        draft.settle(false);
        assert_eq!((draft.text.as_str(), &*draft.base()), ("mine", "c"));

        draft.hear(Applied::Taken("mine".into()));
        ["c", "mine", "stale"].into_iter().for_each(|world| draft.follow(&world.into()));
        assert_eq!((draft.text.as_str(), draft.replaced.as_deref()), ("stale", Some("mine")));
    }
}

//! A scenario's `organisms`: a list, or the name of a CSV file that holds it.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Changing the list detaches it from its file, so that it is then written out in full.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ListOrFile<Entry> {
    list: Vec<Entry>,
    file: Option<String>,
    /// Each entry's line in the file, once that has been read.
    lines: Option<Arc<[usize]>>,
}

impl<Entry> ListOrFile<Entry> {
    pub fn is_unwritten(&self) -> bool {
        self.list.is_empty() && self.file.is_none()
    }

    pub(super) fn unread_file(&self) -> Option<&str> {
        self.file.as_deref().filter(|_| self.lines.is_none()).map(str::trim)
    }

    /// Stores the entries read from its file, each with its line number.
    pub(super) fn fill(&mut self, entries: Vec<(usize, Entry)>) {
        let (lines, list): (Vec<usize>, _) = entries.into_iter().unzip();
        (self.list, self.lines) = (list, Some(lines.into()));
    }

    /// The file and the line that an entry came from.
    pub(super) fn place_of(&self, index: usize) -> Option<(&str, usize)> {
        Some((self.file.as_deref()?.trim(), *self.lines.as_ref()?.get(index)?))
    }
}

impl<Entry> Default for ListOrFile<Entry> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<Entry> From<Vec<Entry>> for ListOrFile<Entry> {
    fn from(list: Vec<Entry>) -> Self {
        Self { list, file: None, lines: None }
    }
}

impl<Entry> Deref for ListOrFile<Entry> {
    type Target = Vec<Entry>;

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

impl<Entry> DerefMut for ListOrFile<Entry> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        (self.file, self.lines) = (None, None);
        &mut self.list
    }
}

impl<Entry: Serialize> Serialize for ListOrFile<Entry> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        match &self.file {
            Some(file) => file.serialize(out),
            None => self.list.serialize(out),
        }
    }
}

impl<'de, Entry: Deserialize<'de>> Deserialize<'de> for ListOrFile<Entry> {
    fn deserialize<In: Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written<Entry> {
            List(Vec<Entry>),
            File(String),
        }
        Ok(match Written::deserialize(input)? {
            Written::List(list) => list.into(),
            Written::File(file) => Self { file: Some(file), ..Self::default() },
        })
    }
}

impl<Entry: JsonSchema> JsonSchema for ListOrFile<Entry> {
    fn schema_name() -> Cow<'static, str> {
        "ListOrFile".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["array", "string"], "items": (generator.subschema_for::<Entry>()) })
    }
}

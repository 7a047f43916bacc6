//! Converting between Luau's tables and [`Table`]. What would not survive the trip is an error.

use smallvec::SmallVec;

use super::stack::{Item, Stack};
use crate::organism::{DEEPEST_TABLE, ENTRY_BYTES, Key, Table, Value};

/// The most that a script may declare beside its `think`, in bytes.
const LARGEST_DECLARATIONS: u32 = 1 << 20;
/// Beyond this, not every whole number has an `f64` of its own.
const LARGEST_INDEX: f64 = (1u64 << 53) as f64;

pub(super) fn push_table(stack: Stack, table: &Table, frozen: bool) {
    let entries = table.entries();
    let listed = entries.iter().zip(1..).take_while(|&((key, _), place)| *key == Key::Index(place)).count();
    stack.reserve(4);
    stack.push_table(listed, entries.len() - listed);
    for (key, value) in entries {
        push_key(stack, key);
        match value {
            Value::Flag(flag) => stack.push_flag(*flag),
            Value::Number(number) => stack.push_number(*number),
            Value::Text(text) => stack.push_text(text.as_bytes()),
            Value::Table(inner) => push_table(stack, inner, frozen),
        }
        stack.set_keyed(-3);
    }
    if frozen {
        stack.freeze(-1);
    }
}

fn push_key(stack: Stack, key: &Key) {
    match key {
        Key::Index(index) => stack.push_number(*index as f64),
        Key::Name(name) => stack.push_text(name.as_bytes()),
    }
}

/// Whether the table on top is just `table`. Most turns change nothing, and then allocate nothing.
pub(super) fn holds(stack: Stack, table: &Table) -> bool {
    let (top, entries, mut count) = (stack.top(), table.entries(), 0);
    let held = |item: Item| {
        let place = entries.binary_search_by(|(key, _)| match (key, item) {
            (Key::Index(index), Item::Number(number)) => (*index as f64).total_cmp(&number),
            (Key::Name(name), Item::Text(text)) => name.as_bytes().cmp(text),
            (Key::Index(_), _) => std::cmp::Ordering::Less,
            (Key::Name(_), _) => std::cmp::Ordering::Greater,
        });
        place.ok().map(|place| &entries[place].1)
    };
    let compare = || {
        count += 1;
        let is_same = match (held(stack.item(-2)), stack.item(-1)) {
            (Some(Value::Flag(old)), Item::Flag(new)) => *old == new,
            (Some(Value::Number(old)), Item::Number(new)) => old.to_bits() == new.to_bits(),
            (Some(Value::Text(old)), Item::Text(new)) => old.as_bytes() == new,
            (Some(Value::Table(old)), Item::Table) => holds(stack, old),
            _ => false,
        };
        if is_same { Ok(()) } else { Err(String::new()) }
    };
    let matches = !stack.push_metatable(top) && stack.each_entry(top, compare).is_ok();
    stack.pop(stack.top() - top);
    matches && count == entries.len()
}

/// The table on top, which errors call `name`.
pub(super) fn read_memory(stack: Stack, name: &str, limit: u32) -> Result<Table, String> {
    Reader::new(stack, name, limit).table()
}

/// The table on top, as a child's memory. A turn may read many, so they are paid for.
pub(super) fn read_inheritance(stack: Stack, limit: u32) -> Result<Table, String> {
    let mut reader = Reader::new(stack, "the child's memory", limit);
    let table = reader.table();
    stack.spend(if table.is_ok() { reader.bytes } else { limit as usize } / ENTRY_BYTES);
    table
}

/// The table on top, without its functions.
pub(super) fn read_declarations(stack: Stack) -> Result<Table, String> {
    Reader { skips_functions: true, ..Reader::new(stack, "the returned table", LARGEST_DECLARATIONS) }.table()
}

struct Reader<'a> {
    stack: Stack<'a>,
    name: &'a str,
    limit: u32,
    skips_functions: bool,
    bytes: usize,
    /// The tables being read, outermost first, and the keys that lead from one to the next.
    tables: SmallVec<[usize; 4]>,
    keys: SmallVec<[Key; 4]>,
}

impl<'a> Reader<'a> {
    fn new(stack: Stack<'a>, name: &'a str, limit: u32) -> Self {
        Self { stack, name, limit, skips_functions: false, bytes: 0, tables: SmallVec::new(), keys: SmallVec::new() }
    }

    fn table(&mut self) -> Result<Table, String> {
        let (stack, mut entries) = (self.stack, Vec::new());
        if self.tables.contains(&stack.address(-1)) {
            return Err(self.refusal("is a table that holds itself"));
        }
        if self.tables.len() == DEEPEST_TABLE {
            return Err(format!("{} nests more than {DEEPEST_TABLE} tables deep", self.name));
        }
        if stack.push_metatable(-1) {
            if !self.skips_functions {
                return Err(self.refusal("has a metatable, which cannot be kept"));
            }
            stack.pop(1);
        }
        self.tables.push(stack.address(-1));
        stack.each_entry(stack.top(), || {
            if !(self.skips_functions && stack.item(-1) == Item::Function) {
                let key = self.key()?;
                self.keys.push(key);
                let value = self.value()?;
                entries.extend(self.keys.pop().map(|key| (key, value)));
            }
            Ok(())
        })?;
        self.tables.pop();
        entries.shrink_to_fit();
        Ok(Table::from_entries(entries))
    }

    fn key(&mut self) -> Result<Key, String> {
        self.count(ENTRY_BYTES)?;
        match self.stack.item(-2) {
            Item::Text(name) => Ok(Key::Name(self.text(name)?.into())),
            Item::Number(index) if index.fract() == 0.0 && index.abs() <= LARGEST_INDEX => Ok(Key::Index(index as i64)),
            Item::Number(index) => {
                Err(self.refusal(&format!("has the key {index}; keys must be text or whole numbers")))
            }
            other => {
                Err(self.refusal(&format!("has {} as a key; keys must be text or whole numbers", other.describe())))
            }
        }
    }

    fn value(&mut self) -> Result<Value, String> {
        match self.stack.item(-1) {
            Item::Flag(flag) => Ok(Value::Flag(flag)),
            Item::Number(number) if number.is_finite() => Ok(Value::Number(number)),
            Item::Number(number) => Err(self.refusal(&format!("is {number}; numbers must be finite"))),
            Item::Text(text) => self.text(text).map(Value::Text),
            Item::Table => self.table().map(Value::Table),
            Item::Handle => {
                Err(self.refusal("is an organism, which is seen for one tick only; keep its id or position"))
            }
            other => {
                Err(self
                    .refusal(&format!("is {}; only numbers, text, booleans and tables can be kept", other.describe())))
            }
        }
    }

    fn text(&mut self, bytes: &[u8]) -> Result<String, String> {
        self.count(bytes.len())?;
        str::from_utf8(bytes).map(str::to_owned).map_err(|_| self.refusal("has text that is not UTF-8"))
    }

    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > self.limit as usize {
            return Err(format!("{} is over its limit of {} bytes", self.name, self.limit));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, cause: &str) -> String {
        let step = |key: &Key| if let Key::Name(_) = key { format!(".{key}") } else { key.to_string() };
        format!("{}{} {cause}", self.name, self.keys.iter().map(step).collect::<String>())
    }
}

use super::console::{say, table};
use crate::{Behaviours, Error, Scenario};

pub(super) fn list(behaviours: &Behaviours) -> Result<(), Error> {
    let row = |name: &str, description: &str| vec![format!("  {name}"), description.to_owned()];
    let mut rows = vec![vec!["Scenarios".to_owned()]];
    for name in Scenario::built_in_names() {
        rows.push(row(name, Scenario::built_in(name)?.spec.description.as_deref().unwrap_or_default()));
    }
    rows.extend([Vec::new(), vec!["Behaviours".to_owned()]]);
    rows.extend(behaviours.list().map(|(name, description)| row(name, description)));
    say(table(&rows, 2))
}

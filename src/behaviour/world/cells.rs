//! Rules for a field's cells.

use std::sync::Arc;

use super::WorldAccess;
use crate::Error;
use crate::field::{Cell, Field};
use crate::scenario::limits::MAX_AMOUNT;
use crate::words::quoted;

/// An update in progress. It holds a copy of the old field, so that its rule can borrow the world.
pub(crate) struct Update {
    index: usize,
    before: Field,
}

impl Update {
    pub fn cell_count(&self) -> usize {
        self.before.values().len()
    }

    pub fn new_values(&self, mut rule: impl FnMut(Cell) -> Result<f64, String>) -> Result<Vec<f64>, String> {
        let (min, name) = (self.before.rules().min, self.before.name());
        self.before.mapped(|cell| {
            let checked = rule(cell).and_then(|value| match (min..=MAX_AMOUNT).contains(&value) {
                // Adding zero turns -0 into 0.
                true => Ok(value + 0.0),
                false => {
                    Err(format!("it gave {value}, and a cell holds from the field's min of {min} to {MAX_AMOUNT:e}"))
                }
            });
            checked.map_err(|cause| {
                format!("the rule for {} failed in column {}, row {}: {cause}", quoted(name), cell.column, cell.row)
            })
        })
    }
}

impl WorldAccess<'_> {
    /// The field with this name. During an [update](Self::update) of it, it is as it was before.
    pub fn field(&self, name: &str) -> Result<&Field, Error> {
        Ok(&self.context.fields()[self.field_named(name)?])
    }

    /// As [`Field::cell`].
    pub fn cell(&self, field: &str, column: isize, row: isize) -> Result<f64, Error> {
        self.field(field).map(|field| field.cell(column, row))
    }

    /// Sets every cell of a field at once to what `rule` gives for it, except those in walls. The rule may use the
    /// world, but may not change this field.
    ///
    /// ```
    /// use terrarium::{WorldAccess, WorldResult};
    ///
    /// /// Conway's Game of Life.
    /// fn step(world: &mut WorldAccess) -> WorldResult {
    ///     Ok(world.update("alive", |_, cell| f64::from(cell.around == 3.0 || (cell.value, cell.around) == (1.0, 2.0)))?)
    /// }
    /// ```
    pub fn update(&mut self, field: &str, mut rule: impl FnMut(&mut Self, Cell) -> f64) -> Result<(), Error> {
        let update = self.begin_update(field)?;
        let values = update.new_values(|cell| Ok(rule(self, cell))).map_err(Error::refused)?;
        self.end_update(&update, values)
    }

    pub(crate) fn begin_update(&self, field: &str) -> Result<Update, Error> {
        self.field_named(field).map(|index| Update { index, before: self.context.fields()[index].clone() })
    }

    pub(crate) fn end_update(&mut self, update: &Update, values: Vec<f64>) -> Result<(), Error> {
        let field = &mut self.context.fields_mut()[update.index];
        // The update shares the old values, so any change has copied them.
        if !Arc::ptr_eq(field.shared_values(), update.before.shared_values()) {
            let name = quoted(field.name());
            return Err(Error::refused(format!(
                "the rule for {name} changed that field; it should only return the new value"
            )));
        }
        field.replace(values);
        Ok(())
    }
}

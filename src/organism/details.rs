//! What few behaviours ask of an organism. It is looked up where it is stored, so that the snapshot need not copy
//! it for all. None of it changes while animals think.

use hecs::{ViewBorrow, World};

use super::{BodyRef, Genes, Life, Shown, Table, Taken, Tint};

type Parts<'a> = (&'a Life, Option<&'a Genes>, Option<&'a Shown>, Option<&'a Tint>, Option<&'a Taken>);

pub(crate) struct Details<'a>(ViewBorrow<'a, Parts<'static>>);

impl<'a> Details<'a> {
    pub fn new(entities: &'a World) -> Self {
        Self(entities.view())
    }

    #[inline]
    fn of(&self, body: BodyRef) -> Parts<'_> {
        self.0.get(body.entity()).expect("no one is removed while animals think")
    }

    #[inline]
    pub fn life(&self, body: BodyRef) -> &Life {
        self.of(body).0
    }

    /// Empty for a carcass.
    #[inline]
    pub fn genes(&self, body: BodyRef) -> &[f64] {
        self.of(body).1.map_or(&[], |genes| &genes.0)
    }

    #[inline]
    pub fn shown(&self, body: BodyRef) -> &Table {
        static NOTHING: Table = Table::new();
        self.of(body).2.map_or(&NOTHING, |shown| &shown.0)
    }

    #[inline]
    pub fn tint(&self, body: BodyRef) -> Option<[u8; 3]> {
        self.of(body).3.and_then(|tint| tint.0)
    }

    #[inline]
    pub fn taken(&self, body: BodyRef) -> f64 {
        self.of(body).4.map_or(0.0, |taken| taken.0)
    }
}

//! Components that few behaviours ask for. They are read from the entities, so that the snapshot need not copy them for
//! everyone. None of them changes while animals decide.

use hecs::{Entity, ViewBorrow, World};

use super::{
    Ancestry, BodyRef, Brain, Genes, Handle, Id, IdIndex, Life, Links, Motion, Shown, Slot, Table, Taken, Tint, Traits,
};

type Parts<'a> = (
    &'a Life,
    Option<&'a Genes>,
    Option<&'a Shown>,
    Option<&'a Tint>,
    Option<&'a Taken>,
    Option<&'a Traits>,
    Option<&'a Motion>,
    &'a Slot,
);

pub(crate) struct Details<'a> {
    parts: ViewBorrow<'a, Parts<'static>>,
    links: ViewBorrow<'a, &'static Links>,
    ancestries: ViewBorrow<'a, &'static Ancestry>,
    brains: ViewBorrow<'a, &'static Brain>,
    ecs: &'a World,
    index: &'a IdIndex,
}

impl<'a> Details<'a> {
    pub fn new(ecs: &'a World, index: &'a IdIndex) -> Self {
        Self { parts: ecs.view(), links: ecs.view(), ancestries: ecs.view(), brains: ecs.view(), ecs, index }
    }

    pub fn handle_of(&self, id: Id) -> Option<Handle> {
        let (entity, layer) = self.index.get(id, self.ecs)?;
        self.slot_of(entity).map(|slot| Handle { id, layer, slot })
    }

    pub fn slot_of(&self, entity: Entity) -> Option<u32> {
        self.parts.get(entity).map(|(.., &Slot(slot))| slot)
    }

    #[inline]
    fn of(&self, body: BodyRef) -> Parts<'_> {
        self.parts.get(body.entity()).expect("no one is removed while animals decide")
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

    pub fn ancestry(&self, body: BodyRef) -> Option<Ancestry> {
        self.ancestries.get(body.entity()).copied()
    }

    #[inline]
    pub fn brain(&self, body: BodyRef) -> Option<&Brain> {
        self.brains.get(body.entity())
    }

    /// As [`Links::others`].
    pub fn linked(&self, body: BodyRef, name: Option<&str>) -> Vec<Id> {
        self.links.get(body.entity()).map_or_else(Vec::new, |links| links.others(name))
    }

    /// All are 0 for a plant or a carcass.
    #[inline]
    pub fn traits(&self, body: BodyRef) -> Traits {
        self.of(body).5.copied().unwrap_or_default()
    }

    #[inline]
    pub fn motion(&self, body: BodyRef) -> Motion {
        self.of(body).6.copied().unwrap_or(Motion::FIXED)
    }
}

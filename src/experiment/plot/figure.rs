use crate::experiment::Stats;

/// Panels under one legend.
pub(crate) struct Plot {
    pub title: String,
    pub caption: String,
    pub legend_title: String,
    pub columns: usize,
    pub panels: Vec<Panel>,
}

/// With its title. Panels with equal axes share a range.
#[derive(Clone, PartialEq)]
pub(crate) enum XAxis {
    Numbers(String),
    /// The names stand at 0, 1, 2 and so on.
    Names(String, Vec<String>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marks {
    Lines,
    /// For points that have no order.
    Dots,
    /// Of this width.
    Bars(f64),
}

pub(crate) struct Panel {
    pub title: String,
    /// What the vertical axis shows, where the title does not say.
    pub measure: String,
    /// In small print under the title.
    pub note: String,
    pub across: XAxis,
    pub marks: Marks,
    pub from_zero: bool,
    pub curves: Vec<Curve>,
}

pub(crate) struct Curve {
    /// A curve with no label is left out of the legend.
    pub label: String,
    pub colour: [u8; 3],
    /// In the order that they are joined. An empty spread leaves a gap.
    pub points: Vec<(f64, Stats)>,
}

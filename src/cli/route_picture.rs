//! `route --svg`: the terrain, its padded regions and the path.

use crate::tooling::{LoneWalk, LoneWalkStatus, hex};
use crate::words::clipped_for_xml;
use crate::{Point, Rect, Simulation, Terrain};

const SIZE: f64 = 800.0;

const STYLE: &str = "\
.ground{fill:#eef3e2}.region{fill:#f3d9a8}.wall{fill:#6f7276}\
polyline{fill:none;stroke-linejoin:round;stroke-linecap:round}\
.line{stroke:#8a9086;stroke-width:1;stroke-dasharray:4 4}.link{stroke:#b09468;stroke-width:2}\
.arrived{stroke:#1f6fd0;stroke-width:2.5}.failed{stroke:#d0342c;stroke-width:2.5}\
circle{stroke:#20303c;stroke-width:1.5}.start{fill:#20303c}.goal{fill:#fff}\
text{font:13px sans-serif;fill:#20303c;text-anchor:middle}";

/// Drawn in pixels, so that lines and labels have one size whatever the world's.
struct Svg {
    scale: f64,
    svg: String,
}

impl Svg {
    /// `walker` is the cost map and the walker's radius.
    fn of(simulation: &Simulation, walker: Option<(&Terrain, f64)>) -> Self {
        let world = simulation.terrain().bounds();
        let scale = SIZE / world.max.max_norm();
        let Point { x: width, y: height } = world.max * scale;
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.2} {height:.2}"><style>{STYLE}</style>"#
        );
        let mut picture = Self { scale, svg };
        picture.rects("ground", [world]);
        if let Some((terrain, radius)) = walker {
            picture.rects(
                "region",
                world
                    .without(terrain.room_for(radius))
                    .into_iter()
                    .chain(terrain.obstacles().iter().map(|rect| rect.padded(radius))),
            );
        }
        for (kind, of) in (0..).zip(simulation.scenario().ground_types.iter()).skip(1) {
            let rects =
                simulation.shared_ground().map(|ground| ground.rects_of(|known| known == kind)).unwrap_or_default();
            if !rects.is_empty() {
                picture.svg += &format!("\n<g fill=\"{}\" opacity=\"0.55\">", hex(of.colour));
                picture.rects("type", rects);
                picture.svg += "</g>";
            }
        }
        picture.rects("wall", simulation.terrain().obstacles().iter().copied());
        picture
    }

    /// One path for all, so that no seams show between them.
    fn rects(&mut self, class: &str, rects: impl IntoIterator<Item = Rect>) {
        let outline = |rect: Rect| {
            let (min, max) = (rect.min * self.scale, rect.max * self.scale);
            format!("M{:.2} {:.2}H{:.2}V{:.2}H{:.2}z", min.x, min.y, max.x, max.y, min.x)
        };
        let outlines: String = rects.into_iter().map(outline).collect();
        self.svg += &format!("\n<path class=\"{class}\" d=\"{outlines}\"/>");
    }

    fn line(&mut self, class: &str, points: &[Point]) {
        let points: Vec<String> =
            points.iter().map(|&point| point * self.scale).map(|Point { x, y }| format!("{x:.2},{y:.2}")).collect();
        self.svg += &format!("\n<polyline class=\"{class}\" points=\"{}\"/>", points.join(" "));
    }

    fn dot(&mut self, class: &str, at: Point) {
        let Point { x, y } = at * self.scale;
        self.svg += &format!("\n<circle class=\"{class}\" cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"4.5\"/>");
    }

    fn label(&mut self, text: &str, at: Point) {
        let Point { x, y } = at * self.scale;
        let text = clipped_for_xml(text, 60).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.svg += &format!("\n<text x=\"{x:.2}\" y=\"{:.2}\">{text}</text>", y - 9.0);
    }

    fn finish(self) -> String {
        self.svg + "\n</svg>\n"
    }
}

pub(super) fn of_walks<'a>(
    simulation: &Simulation,
    terrain: &Terrain,
    radius: f64,
    walks: impl Iterator<Item = (Point, &'a LoneWalk)>,
) -> String {
    let mut picture = Svg::of(simulation, Some((terrain, radius)));
    for (target, walk) in walks {
        let Some(&start) = walk.path.first() else { continue };
        picture.line("line", &[start, target]);
        picture.line(if walk.status == LoneWalkStatus::Arrived { "arrived" } else { "failed" }, &walk.path);
        picture.dot("start", start);
        picture.dot("goal", target);
    }
    picture.finish()
}

pub(super) fn of_trails(simulation: &Simulation, way: &[&str]) -> String {
    let (mut picture, trails) = (Svg::of(simulation, None), simulation.trails_spec());
    let links = || trails.links.iter().filter_map(|link| trails.ends(link).map(|[from, to]| (from, to, link)));
    links().for_each(|(from, to, _)| picture.line("link", &[from, to]));
    picture.line("arrived", &way.iter().filter_map(|name| trails.node(name)).collect::<Vec<_>>());
    for (from, to, link) in links() {
        let cost = (link.cost.unwrap_or(from.distance(to)) * 10.0).round() / 10.0;
        picture.label(
            &if link.one_way { format!("{cost} to {} only", link.to) } else { cost.to_string() },
            (from + to) * 0.5,
        );
    }
    for (name, &point) in &trails.nodes {
        picture.dot(if way.first() == Some(&name.as_str()) { "start" } else { "goal" }, point);
        picture.label(name, point);
    }
    picture.finish()
}

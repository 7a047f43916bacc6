use terrarium::{Behaviour, Filter, Intent, MoveStatus, Outcome, Point, Seen, Senses, Table};

/// Moving costs energy, so it strolls, and only when it is hungry.
pub struct Idler;

impl Behaviour for Idler {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        if let Some(threat) = senses.nearest(Filter::Threat) {
            return Intent::new().flee(threat.position());
        }
        if senses.can_breed() && !matches!(senses.outcome(), Outcome::Refused(_)) {
            return Intent::new().breed();
        }
        if senses.energy() > 0.9 {
            return Intent::new().say("dozing");
        }
        let stroll = Intent::new().at_speed(0.4 * senses.speed());
        let tempts = |food: &Seen| food.energy() > if senses.pursued() == Some(food.id()) { 0.02 } else { 0.2 };
        if let Some(food) = senses.visible(Filter::Food).find(tempts) {
            return stroll.move_after(&food).eat(&food);
        }
        let heading = memory.point("heading").filter(|_| senses.movement() == MoveStatus::UnderWay);
        let heading = heading.unwrap_or_else(|| Point::from_angle(std::f64::consts::TAU * senses.random()));
        memory.set("heading", heading);
        stroll.steer(heading)
    }

    fn description(&self) -> &str {
        "Dozes when fed, and strolls to food when not"
    }
}

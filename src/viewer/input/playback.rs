use crate::Scenario;

/// Ticks per second at 1×.
const USUAL_PACE: f64 = 30.0;
/// Multiples of that. The last is as fast as the machine goes.
const SPEEDS: [(f64, &str); 9] = [
    (0.1, "0.1×"),
    (0.25, "0.25×"),
    (0.5, "0.5×"),
    (1.0, "1×"),
    (2.0, "2×"),
    (4.0, "4×"),
    (10.0, "10×"),
    (30.0, "30×"),
    (f64::INFINITY, "max"),
];

pub(crate) struct Playback {
    pub is_playing: bool,
    /// Whether the world, rather than the user, stopped play.
    pub was_halted: bool,
    speed: usize,
}

impl Playback {
    /// Paused, at the speed that is nearest to the scenario's.
    pub fn for_scenario(scenario: &Scenario) -> Self {
        let wanted = scenario.spec.playback_speed.unwrap_or(1.0);
        let speed = SPEEDS.windows(2).take_while(|pair| pair[0].0 * pair[1].0 < wanted * wanted).count();
        Self { is_playing: false, was_halted: false, speed }
    }

    /// Ticks a second, or `None` while paused.
    pub fn pace(&self) -> Option<f64> {
        self.is_playing.then_some(USUAL_PACE * SPEEDS[self.speed].0)
    }

    pub fn halt(&mut self) {
        self.was_halted |= std::mem::take(&mut self.is_playing);
    }

    pub fn speed_name(&self) -> &'static str {
        SPEEDS[self.speed].1
    }

    pub fn shift(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }
}

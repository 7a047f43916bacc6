//! Rate-limits scripts' lines in the feed.

/// Lines allowed per topic before the rest are only counted.
const FREE_LINES: u32 = 3;
/// Summaries come after this many ticks, with exponential backoff.
const FIRST_WAIT: u64 = 50;
const WAIT_GROWTH: u64 = 3;
/// Further topics are grouped together.
const MAX_TOPICS: usize = 16;
const OTHER_TOPICS: &str = "Other lines from scripts";

#[derive(Clone, Default)]
pub(super) struct RateLimiter(Vec<Topic>);

#[derive(Clone)]
struct Topic {
    name: String,
    free_lines: u32,
    /// The lines suppressed `since` a tick, and the ticks until their summary.
    held: u64,
    since: u64,
    wait: u64,
}

impl RateLimiter {
    /// Whether a line on `topic` is to be shown now. If not, it is counted.
    pub fn allows(&mut self, topic: &str, tick: u64) -> bool {
        let place = |name: &str| self.0.iter().position(|held| held.name == name);
        let name = if self.0.len() < MAX_TOPICS || place(topic).is_some() { topic } else { OTHER_TOPICS };
        let index = place(name).unwrap_or_else(|| {
            self.0.push(Topic {
                name: name.to_owned(),
                free_lines: FREE_LINES,
                held: 0,
                since: tick,
                wait: FIRST_WAIT,
            });
            self.0.len() - 1
        });
        let topic = &mut self.0[index];
        let is_free = topic.free_lines > 0;
        if is_free {
            topic.free_lines -= 1;
        } else {
            topic.held += 1;
        }
        is_free
    }

    /// The counts that are due at the end of `tick`, or all of them if it `is_last`.
    pub fn summaries(&mut self, tick: u64, is_last: bool) -> Vec<String> {
        let mut lines = Vec::new();
        self.0.retain_mut(|topic| {
            if tick < topic.since + topic.wait && !is_last {
                return true;
            }
            let held = std::mem::take(&mut topic.held);
            if held > 0 {
                lines.push(format!("{}: {held} more since tick {}", topic.name, topic.since));
            }
            (topic.since, topic.wait) = (tick, topic.wait.saturating_mul(WAIT_GROWTH));
            held > 0
        });
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_counted_in_a_few_lines_and_a_rare_line_is_always_shown() {
        let (mut rate_limiter, mut shown, mut summaries) = (RateLimiter::default(), [0, 0], Vec::new());
        for tick in 1..=1000 {
            shown[0] += u32::from(rate_limiter.allows("flood", tick));
            shown[1] += u32::from(tick % 20 == 0 && rate_limiter.allows("rare", tick));
            summaries.extend(rate_limiter.summaries(tick, tick == 1000));
        }
        assert_eq!(shown, [3, 50]);
        let counts = [(48, 1), (150, 51), (450, 201), (349, 651)];
        assert_eq!(summaries, counts.map(|(held, since)| format!("flood: {held} more since tick {since}")));
    }
}

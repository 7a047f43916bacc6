//! The simulation thread's loop: when to tick, and when to hand over a frame.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::host::Host;
use super::{Frame, Mailbox, Request};

/// How often files are looked at.
const FILE_POLL: Duration = Duration::from_millis(200);
/// Ticks that are later than this are not made up for.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

pub(super) struct Runner {
    host: Host,
    requests: Receiver<Request>,
    mailbox: Arc<Mailbox>,
    answered: u64,
    /// The time between ticks; `None` while paused.
    period: Option<Duration>,
    next_tick: Instant,
    next_poll: Instant,
    ticked: Instant,
    /// How long the last tick's movement is shown over.
    glide: Duration,
}

impl Runner {
    pub fn new(host: Host, requests: Receiver<Request>, mailbox: Arc<Mailbox>) -> Self {
        let now = Instant::now();
        Self {
            host,
            requests,
            mailbox,
            answered: 0,
            period: None,
            next_tick: now,
            next_poll: now,
            ticked: now,
            glide: Duration::ZERO,
        }
    }

    /// Returns once the window has gone.
    pub fn run(mut self) {
        let mut has_news = false;
        loop {
            match self.requests.recv_timeout(self.wait()) {
                Ok(first) => {
                    let requests: Vec<_> = [first].into_iter().chain(self.requests.try_iter()).collect();
                    requests.into_iter().for_each(|request| self.answer(request));
                    has_news = true;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            has_news |= self.poll_files() | self.tick();
            // While more ticks are coming, a frame that nobody has time to take is not worth making.
            let is_wanted = (self.period.is_none() && !self.host.is_seeking()) || self.mailbox.lock().is_none();
            if has_news && is_wanted {
                let frame =
                    Frame { answered: self.answered, ticked: self.ticked, period: self.glide, ..self.host.frame() };
                *self.mailbox.lock() = Some(frame);
                has_news = false;
            }
        }
    }

    fn wait(&self) -> Duration {
        let until = if self.period.is_some() { self.next_poll.min(self.next_tick) } else { self.next_poll };
        if self.host.is_seeking() { Duration::ZERO } else { until.saturating_duration_since(Instant::now()) }
    }

    fn answer(&mut self, request: Request) {
        self.answered += 1;
        if let Request::Pace(pace) = request {
            (self.period, self.next_tick) = (pace.map(|pace| Duration::from_secs_f64(1.0 / pace)), Instant::now());
        }
        self.host.answer(request);
    }

    fn poll_files(&mut self) -> bool {
        let is_due = Instant::now() >= self.next_poll;
        if is_due {
            self.next_poll = Instant::now() + FILE_POLL;
        }
        is_due && self.host.follow_files()
    }

    fn tick(&mut self) -> bool {
        let now = Instant::now();
        if self.host.is_seeking() {
            self.glide = Duration::ZERO;
        } else if let Some(period) = self.period.filter(|_| now >= self.next_tick) {
            self.next_tick = (self.next_tick + period).max(now.checked_sub(LONGEST_CATCH_UP).unwrap_or(now));
            self.glide = period;
        } else {
            return false;
        }
        self.host.step();
        self.ticked = Instant::now();
        if !self.glide.is_zero() {
            self.glide = self.glide.max(self.ticked - now);
        }
        true
    }
}

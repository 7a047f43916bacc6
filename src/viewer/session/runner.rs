//! The session's loop, a slice at a time: when to answer, when to tick, and when to hand over a frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::frame::{Frame, Mailbox};
use super::messages::Request;
use super::open_world::OpenWorld;
use crate::viewer::platform::{Instant, Task, report_paused};

const FILE_POLL: Duration = Duration::from_millis(200);
/// The limit on catching up with late ticks.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);

pub(super) struct Runner {
    open: OpenWorld,
    requests: VecDeque<Request>,
    mailbox: Arc<Mailbox>,
    answered: u64,
    /// Whether anything has happened since the last frame.
    has_update: bool,
    /// The time between ticks; `None` while paused.
    period: Option<Duration>,
    next_tick: Instant,
    next_poll: Instant,
    ticked: Instant,
    /// How long the last tick's movement is shown over.
    tween: Duration,
}

impl Task for Runner {
    type Message = Request;

    fn receive(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// Runs at most one tick.
    fn work(&mut self) -> Duration {
        self.answer_requests();
        self.has_update |= self.poll_files() | self.tick();
        self.publish_frame();
        self.wait()
    }
}

impl Runner {
    pub fn new(open: OpenWorld, mailbox: Arc<Mailbox>) -> Self {
        let now = Instant::now();
        Self {
            open,
            requests: VecDeque::new(),
            mailbox,
            answered: 0,
            has_update: false,
            period: None,
            next_tick: now,
            next_poll: now,
            ticked: now,
            tween: Duration::ZERO,
        }
    }

    /// Stops at a request that must wait for a seek.
    fn answer_requests(&mut self) {
        while let Some(request) = self.requests.pop_front_if(|next| !(next.is_for_one_tick() && self.open.is_seeking()))
        {
            self.answer(request);
            self.has_update = true;
        }
    }

    fn publish_frame(&mut self) {
        let is_paused = self.period.is_none() && !self.open.is_seeking();
        if self.has_update {
            report_paused(is_paused.then(|| self.open.world()));
        }
        // While more ticks are coming, a frame that nobody has time to take is not worth making.
        if self.has_update && (is_paused || self.mailbox.lock().is_none()) {
            let mut frame =
                Frame { answered: self.answered, ticked: self.ticked, period: self.tween, ..self.open.frame() };
            if let Some(sky) = frame.scenario.spec.sky.filter(|_| !is_paused) {
                let seconds = |ticks: Option<u64>| ticks.unwrap_or(0) as f64 * self.tween.as_secs_f64();
                frame.scene.sky.calm(seconds(sky.day), seconds(sky.year));
            }
            *self.mailbox.lock() = Some(frame);
            self.has_update = false;
        }
    }

    fn wait(&self) -> Duration {
        let until = if self.period.is_some() { self.next_poll.min(self.next_tick) } else { self.next_poll };
        let is_behind = self.open.is_seeking() || !self.requests.is_empty();
        if is_behind { Duration::ZERO } else { until.saturating_duration_since(Instant::now()) }
    }

    fn answer(&mut self, request: Request) {
        self.answered += 1;
        if let Request::Pace(pace) = request {
            (self.period, self.next_tick) = (pace.map(|pace| Duration::from_secs_f64(1.0 / pace)), Instant::now());
        }
        self.open.answer(request);
    }

    fn poll_files(&mut self) -> bool {
        // A waiting request is meant for this world, not for one that is reloaded meanwhile.
        let is_due = self.requests.is_empty() && Instant::now() >= self.next_poll;
        if is_due {
            self.next_poll = Instant::now() + FILE_POLL;
        }
        is_due && self.open.reload_changed_files()
    }

    fn tick(&mut self) -> bool {
        let now = Instant::now();
        if self.open.is_seeking() {
            self.tween = Duration::ZERO;
        } else if let Some(period) = self.period.filter(|_| now >= self.next_tick) {
            self.next_tick = (self.next_tick + period).max(now.checked_sub(LONGEST_CATCH_UP).unwrap_or(now));
            self.tween = period;
        } else {
            return false;
        }
        if !self.open.step() {
            self.period = None;
        }
        self.ticked = Instant::now();
        if !self.tween.is_zero() {
            self.tween = self.tween.max(self.ticked - now);
        }
        true
    }
}

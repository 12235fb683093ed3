//! Faults drawn from a seed.
//!
//! A request's fate depends on the seed, its route, and how many requests took that route before it. So the second
//! `POST /volumes` meets the same fault whichever provider sends it, though they poll differently.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use tetra_harness::{Fault, Gate, Recorded};

use crate::checks::{foreign_404s, maintenance_page};
use crate::gateway::{is_preamble, may_write};

/// The share of writes that a storm spoils. Reads are many, and are spoiled a third as often.
const INTENSITIES: [f64; 3] = [0.25, 0.45, 0.65];
/// An outage lasts for so many requests, which is longer than most commands go on.
const OUTAGE: u32 = 60;

/// What the run itself must do while a request is held. A command meets at most one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    CtrlC,
    Kill,
    /// The create never arrives, and someone else makes an object just like it.
    Rival,
}

pub struct Blow {
    pub story: String,
    /// Whether it leaves no doubt about any write, and ends by itself.
    pub is_passing: bool,
}

#[derive(Default)]
pub struct Storm {
    /// While others use the proxies.
    pub is_paused: bool,
    pub is_creating: bool,
    pub blows: Vec<Blow>,
    /// Open the gate when the event has been carried out.
    pub due: Option<(Event, Gate)>,
    seed: u64,
    intensity: f64,
    event: Option<Event>,
    /// A status that so many more requests get, and whether that counts as passing.
    lasting: (u16, u32, bool),
    /// Each lands after so many more requests.
    late: Vec<(u32, Gate)>,
    traffic: BTreeMap<String, u32>,
}

impl Storm {
    pub fn new(seed: u64) -> Self {
        let mut dice = dice(seed, "storm");
        let intensity = INTENSITIES[dice.usize(..INTENSITIES.len())];
        let event = [Event::CtrlC, Event::Kill, Event::Rival].get(dice.usize(..6)).copied();
        Self { seed, intensity, event, ..Self::default() }
    }

    pub fn land_what_is_late(&mut self) {
        self.late.drain(..).for_each(|(_, gate)| gate.open());
    }

    pub fn draw(&mut self, request: &Recorded) -> Option<Fault> {
        if self.is_paused {
            return None;
        }
        self.late.iter_mut().for_each(|(left, _)| *left -= 1);
        self.late.extract_if(.., |(left, _)| *left == 0).for_each(|(_, gate)| gate.open());

        let is_id = |part: &str| part.contains(|letter: char| letter.is_ascii_digit() || ":-".contains(letter));
        let route: Vec<_> = request.path.split('/').map(|part| if is_id(part) { "*" } else { part }).collect();
        let route = format!("{} {}", request.method, route.join("/"));
        let is_write = may_write(request) && !is_preamble(request);
        if let (status, left @ 1.., is_passing) = self.lasting {
            self.lasting.1 = left - 1;
            // Only the first of them is told.
            let is_passing = is_passing && (!is_write || status == 429);
            self.blows.last_mut().into_iter().for_each(|blow| blow.is_passing &= is_passing);
            return Some(Fault::status(status));
        }
        let number = self.traffic.entry(route.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = format!("{route} #{number}");
        let mut dice = dice(self.seed, &name);
        let weight = if is_write && !request.is_grpc() { 1.0 } else { 1.0 / 3.0 };
        let (is_eventful, strikes) = (dice.f64() < 0.5 * weight, dice.f64() < self.intensity * weight);
        let is_create = self.is_creating && is_write && request.method == "POST";
        let (what, fault, is_passing) = match self.event.take_if(|it| is_eventful && (*it != Event::Rival || is_create))
        {
            Some(event) => self.hold(event, &mut dice),
            None if strikes => self.pick(&mut dice, is_write, is_create),
            None => return None,
        };
        self.blows.push(Blow { story: format!("{name}: {what}"), is_passing });
        Some(fault)
    }

    fn hold(&mut self, event: Event, dice: &mut Rng) -> (String, Fault, bool) {
        let gate = Gate::default();
        self.due = Some((event, gate.clone()));
        match event {
            Event::Rival => ("503, and a rival makes a look-alike".into(), Fault::Lost(503, gate), false),
            _ if dice.bool() => (format!("{event:?} before the server acts"), Fault::HoldBefore(gate), false),
            _ => (format!("{event:?} after the server acts"), Fault::HoldAfter(gate), false),
        }
    }

    fn pick(&mut self, dice: &mut Rng, is_write: bool, is_create: bool) -> (String, Fault, bool) {
        let is_read = !is_write;
        let (what, fault, is_passing) = match dice.u8(..56) {
            0..4 => ("429", Fault::answer(429, &[("retry-after", "1")], ""), true),
            4..6 => ("500 before the server acts", Fault::status(500), false),
            6..11 => ("502 to 504 before the server acts", Fault::status(dice.u16(502..=504)), is_read),
            11..13 => ("500 after the server acts", Fault::StatusAfter(500), false),
            13..17 => ("502 to 504 after the server acts", Fault::StatusAfter(dice.u16(502..=504)), is_read),
            17..21 => ("reset before the server acts", Fault::ResetBefore, is_read),
            21..26 => ("reset after the server acts", Fault::ResetAfter, is_read),
            26..29 => ("truncated reply", Fault::Truncate, is_read),
            29..32 => ("slow reply", Fault::Delay(Duration::from_millis(dice.u64(100..500))), true),
            32..34 => ("401", Fault::status(401), false),
            34..38 => ("maintenance page", maintenance_page(), false),
            38..42 => ("a gateway's 404", foreign_404s()[dice.usize(..2)].clone(), false),
            42..48 if is_create => {
                let gate = Gate::default();
                self.late.push((dice.u32(1..12), gate.clone()));
                ("504, and the create lands later", Fault::Late(504, gate), false)
            }
            42..55 => {
                let status = [503, 429][dice.usize(..2)];
                self.lasting = (status, dice.u32(7..12), true);
                let what = if status == 503 { "a long storm of 503" } else { "a long storm of 429" };
                (what, Fault::status(status), is_read || status == 429)
            }
            _ => {
                self.lasting = (503, OUTAGE, false);
                ("the server acts, then stays down", Fault::ResetAfter, false)
            }
        };
        (what.into(), fault, is_passing)
    }
}

/// Mixes by hand, because the standard library's hash may change from one release to the next.
fn dice(seed: u64, subject: &str) -> Rng {
    let mix = |state: u64, byte: u8| Rng::with_seed(state ^ u64::from(byte)).u64(..);
    Rng::with_seed(subject.bytes().fold(Rng::with_seed(seed).u64(..), mix))
}

//! Faults drawn from a seed.
//!
//! A request's fate depends on the seed, its route, and how many requests took that route before it. So the second
//! `POST /volumes` meets the same fault however requests interleave, and whichever provider sends it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::HeaderMap;
use bytes::Bytes;
use fastrand::Rng;

use super::{Exchange, Fault, Gate, Recorded};

const TOKEN_HEADERS: [&str; 3] = ["x-auth-token", "authorization", "x-ovh-consumer"];
/// The share of writes that a storm spoils. Reads are many, and are spoiled a third as often.
const INTENSITIES: [f64; 3] = [0.15, 0.3, 0.5];
/// One storm in this many may hold a request for Ctrl-C.
const STORMS_PER_INTERRUPTION: u8 = 3;

/// Decides what the proxies that follow it do. It is calm until [`Self::storm`]. Clones are the same schedule.
#[derive(Clone, Default)]
pub struct Schedule(Arc<Mutex<Weather>>);

#[derive(Default)]
struct Weather {
    storm: Option<Storm>,
    editor: Option<Editor>,
    tokens: BTreeSet<String>,
    script: Option<Script>,
    exchanges: Option<Vec<Exchange>>,
    /// Each request on its way to a server holds a clone.
    deliveries: Arc<()>,
}

type Script = Box<dyn FnMut(&Recorded) -> Option<Fault> + Send>;
type Editor = Box<dyn FnMut(&str) -> Option<String> + Send>;

#[derive(Default)]
struct Storm {
    seed: u64,
    intensity: f64,
    interruption: Option<Gate>,
    is_down: bool,
    expired: BTreeSet<String>,
    traffic: BTreeMap<String, u32>,
    struck: Vec<String>,
}

impl Schedule {
    /// One that keeps [`Self::exchanges`].
    pub fn recording() -> Self {
        Self(Arc::new(Mutex::new(Weather { exchanges: Some(Vec::new()), ..Weather::default() })))
    }

    /// What HTTP servers have answered, in order, without the first `skipped`.
    pub fn exchanges(&self, skipped: usize) -> Vec<Exchange> {
        self.0.lock().unwrap().exchanges.iter().flatten().skip(skipped).cloned().collect()
    }

    /// Whether no request is on its way to an HTTP server.
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0.lock().unwrap().deliveries) == 1
    }

    /// Lets `script` decide the fate of each request, until [`Self::calm`].
    pub fn script(&self, script: impl FnMut(&Recorded) -> Option<Fault> + Send + 'static) {
        self.0.lock().unwrap().script = Some(Box::new(script));
    }

    /// Starts spoiling requests. If one arrives at the returned gate, press Ctrl-C and then open the gate.
    pub fn storm(&self, seed: u64) -> Gate {
        let (mut dice, gate) = (dice(seed, "storm"), Gate::default());
        let intensity = INTENSITIES[dice.usize(..INTENSITIES.len())];
        let interruption = (dice.u8(..STORMS_PER_INTERRUPTION) == 0).then(|| gate.clone());
        self.0.lock().unwrap().storm = Some(Storm { seed, intensity, interruption, ..Storm::default() });
        gate
    }

    /// Starts showing the body of each HTTP reply to `editor`, which may give another in its place.
    pub fn edit_replies(&self, editor: impl FnMut(&str) -> Option<String> + Send + 'static) {
        self.0.lock().unwrap().editor = Some(Box::new(editor));
    }

    /// Ends the storm and any editing, and tells in words each fault that the storm drew.
    pub fn calm(&self) -> Vec<String> {
        let mut weather = self.0.lock().unwrap();
        (weather.editor, weather.script) = (None, None);
        weather.storm.take().map(|storm| storm.struck).unwrap_or_default()
    }

    /// Every token that has passed in an HTTP request.
    pub fn tokens(&self) -> BTreeSet<String> {
        self.0.lock().unwrap().tokens.clone()
    }

    pub(super) fn on_its_way(&self) -> Arc<()> {
        self.0.lock().unwrap().deliveries.clone()
    }

    pub(super) fn note(&self, exchange: Exchange) {
        if let Some(exchanges) = &mut self.0.lock().unwrap().exchanges {
            exchanges.push(exchange);
        }
    }

    pub(super) fn decide(&self, request: &Recorded) -> Option<Fault> {
        let drawn = match request.is_grpc() {
            true => self.for_grpc(),
            false => self.for_http(&request.method, &request.path, &request.headers),
        };
        drawn.or_else(|| self.0.lock().unwrap().script.as_mut()?(request))
    }

    fn for_http(&self, method: &str, path: &str, headers: &HeaderMap) -> Option<Fault> {
        let token = TOKEN_HEADERS.iter().find_map(|name| headers.get(*name)?.to_str().ok()?.split(' ').next_back());
        let is_id = |segment: &str| segment.contains(|c: char| c.is_ascii_digit() || c == ':');
        let route: Vec<_> = path.split('/').map(|segment| if is_id(segment) { "*" } else { segment }).collect();
        let mut weather = self.0.lock().unwrap();
        weather.tokens.extend(token.filter(|token| !token.is_empty()).map(str::to_owned));
        let is_write = !matches!(method, "GET" | "HEAD");
        weather.storm.as_mut()?.draw(&format!("{method} {}", route.join("/")), is_write, token)
    }

    pub(super) fn edited(&self, body: Bytes) -> Bytes {
        let edit = |editor: &mut Editor| editor(str::from_utf8(&body).ok()?);
        self.0.lock().unwrap().editor.as_mut().and_then(edit).map_or(body, Bytes::from)
    }

    /// HTTP/2 compresses the method's name, so all calls take one route.
    fn for_grpc(&self) -> Option<Fault> {
        self.0.lock().unwrap().storm.as_mut()?.draw("call", false, None)
    }
}

impl Storm {
    fn draw(&mut self, route: &str, is_write: bool, token: Option<&str>) -> Option<Fault> {
        if self.is_down {
            return Some(Fault::status(503));
        }
        if token.is_some_and(|token| self.expired.contains(token)) {
            return Some(Fault::status(401));
        }
        let number = self.traffic.entry(route.into()).and_modify(|count| *count += 1).or_insert(1);
        let request = format!("{route} #{number}");
        let mut dice = dice(self.seed, &request);
        let weight = if is_write { 1.0 } else { 1.0 / 3.0 };
        let (interrupts, strikes) = (dice.f64() < 0.25 * weight, dice.f64() < self.intensity * weight);
        let (name, fault) = match self.interruption.take_if(|_| interrupts) {
            Some(gate) if dice.bool() => ("Ctrl-C before the server acts", Fault::HoldBefore(gate)),
            Some(gate) => ("Ctrl-C after the server acts", Fault::HoldAfter(gate)),
            None if strikes => self.pick(&mut dice, token),
            None => return None,
        };
        self.struck.push(format!("{request}: {name}"));
        Some(fault)
    }

    fn pick(&mut self, dice: &mut Rng, token: Option<&str>) -> (&'static str, Fault) {
        match dice.u8(..40) {
            0..5 => ("429", Fault::answer(429, &[("retry-after", "1")], "")),
            5..7 => ("500 before the server acts", Fault::status(500)),
            7..12 => ("502 to 504 before the server acts", Fault::status(dice.u16(502..=504))),
            12..14 => ("500 after the server acts", Fault::StatusAfter(500)),
            14..18 => ("502 to 504 after the server acts", Fault::StatusAfter(dice.u16(502..=504))),
            18..23 => ("reset before the server acts", Fault::ResetBefore),
            23..29 => ("reset after the server acts", Fault::ResetAfter),
            29..33 => ("truncated reply", Fault::Truncate),
            33..37 => ("slow reply", Fault::Delay(Duration::from_millis(dice.u64(200..1500)))),
            37..39 => {
                self.expired.extend(token.map(str::to_owned));
                ("expired token", Fault::status(401))
            }
            _ => {
                self.is_down = true;
                ("the server acts, then stays down", Fault::ResetAfter)
            }
        }
    }
}

/// Mixes by hand, because the standard library's hash may change from one release to the next.
fn dice(seed: u64, subject: &str) -> Rng {
    let mix = |state: u64, byte: u8| Rng::with_seed(state ^ u64::from(byte)).u64(..);
    Rng::with_seed(subject.bytes().fold(Rng::with_seed(seed).u64(..), mix))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults(seed: u64, paths: [&str; 2]) -> BTreeSet<String> {
        let schedule = Schedule::default();
        schedule.storm(seed);
        for path in paths.into_iter().flat_map(|path| [path; 8]) {
            schedule.for_http("PUT", path, &HeaderMap::new());
        }
        schedule.calm().into_iter().collect()
    }

    #[test]
    fn the_seed_decides_and_neither_order_nor_ids_do() {
        let drawn = faults(1, ["/ports/a1", "/volumes/b2"]);
        assert_eq!(drawn, faults(1, ["/volumes/c3", "/ports/d4"]));
        assert_ne!(drawn, faults(2, ["/ports/a1", "/volumes/b2"]));
    }
}

//! One script and one record for all the proxies in front of a system.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use super::{Exchange, Fault, Recorded};

const TOKEN_HEADERS: [&str; 3] = ["x-auth-token", "authorization", "x-ovh-consumer"];

/// Decides what the proxies that follow it do. It is calm until it gets a script. Clones are the same schedule.
#[derive(Clone, Default)]
pub struct Schedule(Arc<Mutex<Weather>>);

#[derive(Default)]
struct Weather {
    editor: Option<Editor>,
    tokens: BTreeSet<String>,
    script: Option<Script>,
    exchanges: Option<Vec<Exchange>>,
    /// Each request on its way to a server holds a clone.
    deliveries: Arc<()>,
}

type Script = Box<dyn FnMut(&Recorded) -> Option<Fault> + Send>;
type Editor = Box<dyn FnMut(&str) -> Option<String> + Send>;

impl Schedule {
    /// One that keeps [`Self::exchanges`].
    pub fn recording() -> Self {
        Self(Arc::new(Mutex::new(Weather { exchanges: Some(Vec::new()), ..Weather::default() })))
    }

    /// What HTTP servers have answered, in order, without the first `skipped`.
    pub fn exchanges(&self, skipped: usize) -> Vec<Exchange> {
        self.0.lock().unwrap().exchanges.iter().flatten().skip(skipped).cloned().collect()
    }

    /// How many [`Self::exchanges`] there have been.
    pub fn count(&self) -> usize {
        self.0.lock().unwrap().exchanges.as_ref().map_or(0, Vec::len)
    }

    /// Whether no request is on its way to an HTTP server.
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0.lock().unwrap().deliveries) == 1
    }

    /// Lets `script` decide the fate of each request, until [`Self::calm`].
    pub fn script(&self, script: impl FnMut(&Recorded) -> Option<Fault> + Send + 'static) {
        self.0.lock().unwrap().script = Some(Box::new(script));
    }

    /// Starts showing the body of each HTTP reply to `editor`, which may give another in its place.
    pub fn edit_replies(&self, editor: impl FnMut(&str) -> Option<String> + Send + 'static) {
        self.0.lock().unwrap().editor = Some(Box::new(editor));
    }

    /// Ends the script and any editing.
    pub fn calm(&self) {
        let mut weather = self.0.lock().unwrap();
        (weather.editor, weather.script) = (None, None);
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
        let token = TOKEN_HEADERS.iter().find_map(|name| request.header(name)?.split(' ').next_back());
        let mut weather = self.0.lock().unwrap();
        weather.tokens.extend(token.filter(|token| !token.is_empty()).map(str::to_owned));
        weather.script.as_mut()?(request)
    }

    pub(super) fn edited(&self, body: Bytes) -> Bytes {
        let edit = |editor: &mut Editor| editor(str::from_utf8(&body).ok()?);
        self.0.lock().unwrap().editor.as_mut().and_then(edit).map_or(body, Bytes::from)
    }
}

//! Refreshing a zone, which is what hands its changed records to the name servers.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::Locked;
use crate::clients::ovh::Collection;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::lock;

const ZONES: Flat = Flat::new("domain/zone", "name");
/// A refresh waits at least this long for further changes to begin.
const GATHERING: Duration = Duration::from_millis(100);
/// A change that takes longer no longer holds back the others, and gets a refresh of its own.
const LONGEST_GATHERING: Duration = Duration::from_secs(3);

static LEDGERS: Mutex<BTreeMap<String, Arc<Ledger>>> = Mutex::new(BTreeMap::new());

/// The changes that this process makes to one zone.
#[derive(Default)]
struct Ledger {
    under_way: AtomicUsize,
    ended: AtomicU64,
    /// How many had ended when the last successful refresh was sent.
    published: AtomicU64,
}

struct UnderWay<'a>(&'a Ledger);

impl<'a> UnderWay<'a> {
    fn begin(ledger: &'a Ledger) -> Self {
        ledger.under_way.fetch_add(1, SeqCst);
        Self(ledger)
    }

    /// Gives the change its number.
    fn end(self) -> u64 {
        self.0.ended.fetch_add(1, SeqCst) + 1
    }
}

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        self.0.under_way.fetch_sub(1, SeqCst);
    }
}

/// The zone that an object is in.
pub struct Zone {
    name: String,
    zones: Collection,
}

impl Zone {
    pub fn of(object: &impl Model, call: &Call) -> Result<Self> {
        Ok(Self { name: object.to_value().get("zone").as_id_part(), zones: ZONES.of(object, call)?.objects })
    }

    /// Makes a change, and returns once a refresh has followed it. Changes that are under way together share one.
    pub async fn publish(self, change: impl Future<Output = Result<()>>) -> Result<()> {
        let ledger = Arc::clone(LEDGERS.locked().entry(self.name.clone()).or_default());
        let under_way = UnderWay::begin(&ledger);
        let changed = change.await;
        // After any other failure the change may have been made, and then no later plan would show it.
        if changed.as_ref().is_err_and(|error| matches!(error.cause.status, Some(400..500))) {
            return changed;
        }
        let refreshed = self.refresh(&ledger, under_way.end()).await.map_err(|error| {
            error.with_hint(format!(
                "The change is stored, but is not served until the zone is refreshed. Change any of its records, or \
                 send `POST /domain/zone/{}/refresh`.",
                self.name
            ))
        });
        changed.and(refreshed.map_err(Error::from))
    }

    async fn refresh(&self, ledger: &Ledger, change: u64) -> transport::Result<()> {
        let _turn = lock::exclusive("refresh", &self.name).await?;
        if ledger.published.load(SeqCst) >= change {
            return Ok(());
        }
        let began = Instant::now();
        operation::pause(GATHERING).await?;
        while ledger.under_way.load(SeqCst) > 0 && began.elapsed() < LONGEST_GATHERING {
            operation::pause(GATHERING).await?;
        }
        let (covered, route) = (ledger.ended.load(SeqCst), [self.name.as_str(), "refresh"]);
        let send = || self.zones.write(Method::POST, &route, &Json::Null);
        wait::while_busy("the zone to be refreshed", |error| error.is(ErrorKind::ReplyLost), send).await?;
        ledger.published.store(covered, SeqCst);
        Ok(())
    }
}

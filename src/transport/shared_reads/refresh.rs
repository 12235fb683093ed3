//! The reads of a refresh, and how long what they have learnt is kept.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::listing::{Listing, Step};
use super::{Hints, Source};
use crate::Locked;
use crate::transport::Result;
use crate::transport::operation::unless_stopped;

/// A list lasts while reads keep coming. If it aged instead, a slow refresh would start it over and never reach its end.
const LONGEST_IDLE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Listings(Mutex<HashMap<String, Kept>>);

struct Kept {
    last_read: Instant,
    listing: Arc<Mutex<Listing>>,
}

impl Listings {
    pub async fn get(&self, source: &dyn Source, id: &str, hints: Option<Arc<dyn Hints>>) -> Result<Value> {
        let key = source.key();
        hints.iter().for_each(|hints| hints.note(&key, id));
        let listing = self.listing(key, source);
        listing.locked().note_read(id, hints.as_deref());
        loop {
            let step = listing.locked().step(id);
            match step {
                Step::Found(object) => return Ok(object),
                Step::Wait(landed) => unless_stopped(landed.cancelled()).await?,
                Step::Get => return source.one(id).await.inspect(|object| listing.locked().keep(id, object)),
            }
        }
    }

    /// Loads what readers of the ids beside `id` would otherwise wait for.
    pub async fn load(&self, source: &dyn Source, id: &str, hints: &dyn Hints) -> Result<()> {
        let listing = self.listing(source.key(), source);
        listing.locked().note_read(id, Some(hints));
        loop {
            let Some(landed) = listing.locked().step_ahead(id) else { return Ok(()) };
            unless_stopped(landed.cancelled()).await?;
        }
    }

    pub fn clear(&self) {
        self.0.locked().clear();
    }

    fn listing(&self, key: String, source: &dyn Source) -> Arc<Mutex<Listing>> {
        let fresh = || Kept { last_read: Instant::now(), listing: Listing::new(source.as_list()) };
        let mut all = self.0.locked();
        let kept = all.entry(key).or_insert_with(fresh);
        if kept.last_read.elapsed() > LONGEST_IDLE {
            *kept = fresh();
        }
        kept.last_read = Instant::now();
        kept.listing.clone()
    }
}

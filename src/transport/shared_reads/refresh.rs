//! Lists that are kept for the length of a refresh.
//!
//! Nobody tells a provider how many objects a refresh will read, or how many the project holds. So
//! listing is paid for out of the reads seen so far: it never costs more than they would have cost
//! as GETs, and a large refresh soon makes no GET at all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;

use super::{Source, id_of, locked};

/// About this many listed objects take a server as long as one GET.
const OBJECTS_PER_GET: usize = 25;
const PAGE_SIZE: usize = 250;
/// A collection that is read less often than this is not worth a page.
const FEWEST_READS: usize = 3;
/// A list lasts while reads keep coming. If it aged instead, a slow refresh would start it over and never reach its end.
const LONGEST_IDLE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Listings(Mutex<Account>);

#[derive(Default)]
struct Account {
    by_source: HashMap<String, (Instant, Arc<tokio::sync::Mutex<Listing>>)>,
    /// Both in listed objects.
    earned: usize,
    spent: usize,
}

#[derive(Default)]
struct Listing {
    /// As text, which takes a tenth of the memory of a parsed object.
    objects: HashMap<String, Box<str>>,
    cursor: Option<String>,
    has_ended: bool,
    reads: usize,
}

impl Listings {
    /// Only a refresh's first read earns, so that ten objects never cause a list however many reads each needs.
    pub async fn find(&self, source: &dyn Source, id: &str, earns: bool) -> Option<Value> {
        let listing = self.listing(source.key(), earns);
        // Held while a page loads, so that concurrent reads wait for it.
        let mut listing = listing.lock().await;
        listing.reads += 1;
        while !listing.objects.contains_key(id)
            && !listing.has_ended
            && listing.reads >= FEWEST_READS
            && self.pay_for_page()
        {
            let page = source.page(listing.cursor.as_deref(), PAGE_SIZE).await;
            let (objects, next) = page.map(|page| (page.objects, page.next)).unwrap_or_default();
            self.refund(PAGE_SIZE.saturating_sub(objects.len() + OBJECTS_PER_GET));
            listing.objects.extend(objects.iter().filter_map(|it| Some((id_of(it)?, it.to_string().into()))));
            listing.has_ended = next.is_none();
            listing.cursor = next;
        }
        serde_json::from_str(listing.objects.get(id)?).ok()
    }

    pub fn clear(&self) {
        *locked(&self.0) = Account::default();
    }

    fn listing(&self, key: String, earns: bool) -> Arc<tokio::sync::Mutex<Listing>> {
        let mut account = locked(&self.0);
        account.earned += if earns { OBJECTS_PER_GET } else { 0 };
        let (last_read, listing) = account.by_source.entry(key).or_insert_with(|| (Instant::now(), Arc::default()));
        if last_read.elapsed() > LONGEST_IDLE {
            *listing = Arc::default();
        }
        *last_read = Instant::now();
        listing.clone()
    }

    fn pay_for_page(&self) -> bool {
        let mut account = locked(&self.0);
        let can_pay = account.spent + PAGE_SIZE < account.earned;
        account.spent += if can_pay { PAGE_SIZE } else { 0 };
        can_pay
    }

    fn refund(&self, objects: usize) {
        let mut account = locked(&self.0);
        account.spent = account.spent.saturating_sub(objects);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_outlasts_a_long_refresh_but_not_a_long_pause() {
        let listings = Listings::default();
        let first = listings.listing("ports".into(), true);
        let is_kept_after = |pause: Duration| {
            locked(&listings.0).by_source.get_mut("ports").unwrap().0 -= pause;
            Arc::ptr_eq(&first, &listings.listing("ports".into(), true))
        };
        assert!((0..4).all(|_| is_kept_after(LONGEST_IDLE / 2)));
        assert!(!is_kept_after(LONGEST_IDLE * 2));
    }
}

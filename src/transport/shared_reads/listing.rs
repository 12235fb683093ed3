//! What a refresh has learnt of one collection, and the lists of it that are on their way.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use serde_json::Value;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::demand::{BATCHES_AT_ONCE, Demand, ONE_ROUND};
use super::pages::Pages;
use super::{Access, Hints, List, Unparsed, by_id, parse, unparse};
use crate::Locked;
use crate::transport::operation;

/// After this, a list is given up and its readers send GETs.
const PATIENCE: Duration = Duration::from_secs(60);

pub enum Step {
    Found(Value),
    /// Look again once this is cancelled.
    Wait(CancellationToken),
    Get,
}

pub struct Listing {
    this: Weak<Mutex<Self>>,
    list: Arc<dyn List>,
    objects: HashMap<String, Unparsed>,
    demand: Demand,
    pages: Pages,
    page: Option<Flight>,
    /// Each with the ids that it asks for, in order.
    batches: Vec<(Vec<String>, Flight)>,
    refuses_batches: bool,
}

/// A request with a task of its own, so that it neither holds up the reader who caused it nor ends with that read.
struct Flight {
    landed: CancellationToken,
    _task: AbortOnDropHandle<()>,
}

impl Listing {
    pub fn new(list: Arc<dyn List>) -> Arc<Mutex<Self>> {
        Arc::new_cyclic(|this| {
            let (objects, demand, pages, page, batches, refuses_batches) = Default::default();
            Mutex::new(Self { this: this.clone(), list, objects, demand, pages, page, batches, refuses_batches })
        })
    }

    pub fn note_read(&mut self, id: &str, hints: Option<&dyn Hints>) {
        if self.demand.note_read(id, hints) {
            self.pages.note_unexpected(id);
        }
    }

    pub fn step(&mut self, id: &str) -> Step {
        if let Some(object) = self.objects.get(id) {
            return parse(object).map_or(Step::Get, Step::Found);
        }
        if let Some(landed) = self.batch_with(id).or_else(|| self.awaited_page()) {
            return Step::Wait(landed);
        }
        self.demand.close(id);
        Step::Get
    }

    /// For a caller that wants no object. It does not search a list that has proved to be mostly other people's.
    pub fn step_ahead(&mut self, id: &str) -> Option<CancellationToken> {
        self.batch_with(id);
        let next = self.pages.next(self.list.access(), &self.demand);
        if let Some(next) = next.filter(|next| next.is_awaited || !self.pages.has_begun()) {
            self.ask_for_page(next.size);
        }
        let mut flights = self.batches.iter().map(|(_, flight)| flight).chain(&self.page);
        flights.find(|flight| flight.is_under_way()).map(|flight| flight.landed.clone())
    }

    /// Keeps what a GET gave, for an object that many resources read. A small refresh keeps nothing.
    pub fn keep(&mut self, id: &str, object: &Value) {
        if self.demand.reads() > ONE_ROUND {
            self.objects.extend(unparse(object).map(|object| (id.to_owned(), object)));
        }
    }

    /// Also asks ahead for the ids that other readers are going to want.
    fn batch_with(&mut self, id: &str) -> Option<CancellationToken> {
        if self.list.access() != Access::ByIds || self.demand.expected() <= ONE_ROUND || self.refuses_batches {
            return None;
        }
        self.batches.retain(|(_, flight)| flight.is_under_way());
        while self.demand.is_open(id) || self.demand.open() > 0 && self.batches.len() < BATCHES_AT_ONCE {
            let ids = self.demand.take_batch(id);
            let (list, wanted) = (self.list.clone(), ids.clone());
            let flight = self.launch(async move { list.some(&wanted).await }, |listing, objects| match objects {
                Ok(objects) => listing.objects.extend(by_id(objects)),
                Err(_) => listing.refuses_batches = true,
            });
            self.batches.push((ids, flight));
        }
        let has_it = |ids: &[String]| ids.binary_search_by(|other| other.as_str().cmp(id)).is_ok();
        self.batches.iter().find(|(ids, _)| has_it(ids)).map(|(_, flight)| flight.landed.clone())
    }

    /// Starts the next page if one is due, whether or not it is worth waiting for.
    fn awaited_page(&mut self) -> Option<CancellationToken> {
        let next = self.pages.next(self.list.access(), &self.demand)?;
        self.ask_for_page(next.size);
        self.page.as_ref().filter(|_| next.is_awaited).map(|flight| flight.landed.clone())
    }

    fn ask_for_page(&mut self, size: usize) {
        if !self.page.as_ref().is_some_and(Flight::is_under_way) {
            let (list, cursor) = (self.list.clone(), self.pages.cursor.clone());
            let page = async move { list.page(cursor.as_deref(), size).await };
            self.page = Some(self.launch(page, |listing, page| {
                let (objects, next) = page.map(|page| (page.objects, page.next)).unwrap_or_default();
                listing.add_page(objects, next);
            }));
        }
    }

    fn add_page(&mut self, objects: Vec<Unparsed>, next: Option<String>) {
        let objects: Vec<_> = by_id(objects).collect();
        objects.iter().for_each(|(id, _)| self.demand.close(id));
        self.pages.add(objects.iter().map(|(id, _)| id.clone()).collect(), next, &self.demand);
        self.objects.extend(objects);
    }

    fn launch<T: Send + 'static>(
        &self,
        request: impl Future<Output = T> + Send + 'static,
        land: fn(&mut Self, T),
    ) -> Flight {
        let (this, landed) = (self.this.clone(), CancellationToken::new());
        let landing = landed.clone().drop_guard();
        let task = tokio::spawn(async move {
            let outcome = operation::within(PATIENCE, request).await;
            if let Some(listing) = this.upgrade() {
                let mut listing = listing.locked();
                land(&mut listing, outcome);
                drop(landing);
            }
        });
        Flight { landed, _task: AbortOnDropHandle::new(task) }
    }
}

impl Flight {
    fn is_under_way(&self) -> bool {
        !self.landed.is_cancelled()
    }
}

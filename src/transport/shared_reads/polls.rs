//! Joins the polls that reach one collection in the same instant. `wait` sees to it that they do.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::{Access, Source, Unparsed, by_id, parse};
use crate::Locked;
use crate::transport::pace::{self, Sharing};

const GATHERING: Duration = Duration::from_millis(3);
/// On a busy machine, polls that are due together arrive further apart.
const GATHERING_OF_CROWD: Duration = Duration::from_millis(25);
const SMALLEST_BATCH: usize = 3;
/// How long polls go singly after a list that served fewer than two of them.
const REST: Duration = Duration::from_secs(30);
/// An object that has not been polled for this long is no longer waited for.
const LONGEST_SILENCE: Duration = Duration::from_secs(25);

#[derive(Default)]
pub struct Batches(Mutex<HashMap<String, Queue>>);

#[derive(Default)]
struct Queue {
    ids: Vec<String>,
    answer: Arc<OnceCell<Answer>>,
    last_polled: HashMap<String, Instant>,
    rests_until: Option<Instant>,
}

#[derive(Default)]
struct Answer {
    objects: HashMap<String, Unparsed>,
    /// How many objects the list was sent for. 0 if none was sent.
    asked: usize,
}

impl Batches {
    pub async fn find(&self, source: &dyn Source, id: &str) -> Option<Value> {
        let (answer, has_company) = {
            let mut queues = self.0.locked();
            let queue = queues.entry(source.key()).or_default();
            if queue.rests_until.is_some_and(|until| Instant::now() < until) {
                return None;
            }
            queue.ids.push(id.to_owned());
            queue.last_polled.retain(|_, polled| polled.elapsed() < LONGEST_SILENCE);
            queue.last_polled.insert(id.to_owned(), Instant::now());
            (queue.answer.clone(), queue.last_polled.len() >= SMALLEST_BATCH)
        };
        let answer = answer.get_or_init(|| self.ask(source)).await;
        let object = answer.objects.get(id).and_then(|object| parse(object));
        pace::note_sharing(Sharing { has_company, sharers: answer.asked, was_served: object.is_some() });
        object
    }

    /// The queue is closed before the request is sent, so nobody gets a reply that is older than their question.
    async fn ask(&self, source: &dyn Source) -> Answer {
        tokio::time::sleep(GATHERING).await;
        if self.with_queue(source, |queue| queue.last_polled.len() >= SMALLEST_BATCH) {
            tokio::time::sleep(GATHERING_OF_CROWD).await;
        }
        let (mut ids, awaited) = self.with_queue(source, |queue| {
            queue.answer = Arc::default();
            (std::mem::take(&mut queue.ids), queue.last_polled.keys().cloned().collect())
        });
        ids.sort();
        ids.dedup();
        if ids.len() < SMALLEST_BATCH {
            return Answer::default();
        }
        // A page must be long enough to reach past the objects of the waits that do not poll just now.
        let list = source.as_list();
        let wanted = if list.access() == Access::ByIds { &ids } else { &awaited };
        let listed = by_id(list.some(wanted).await.unwrap_or_default());
        let objects: HashMap<_, _> = listed.filter(|(id, _)| ids.binary_search(id).is_ok()).collect();
        if objects.len() < 2 {
            self.with_queue(source, |queue| queue.rests_until = Some(Instant::now() + REST));
        }
        Answer { objects, asked: ids.len() }
    }

    fn with_queue<T>(&self, source: &dyn Source, change: impl FnOnce(&mut Queue) -> T) -> T {
        change(self.0.locked().entry(source.key()).or_default())
    }
}

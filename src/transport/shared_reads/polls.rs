//! Joins the polls that reach one collection in the same instant. `wait` sees to it that they do.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::{Source, id_of, locked};

const GATHERING: Duration = Duration::from_millis(3);
const SMALLEST_BATCH: usize = 3;
/// How long polls go singly after a list that served fewer than two of them.
const REST: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Batches(Mutex<HashMap<String, Queue>>);

#[derive(Default)]
struct Queue {
    ids: Vec<String>,
    answer: Arc<OnceCell<HashMap<String, Value>>>,
    rests_until: Option<Instant>,
}

impl Batches {
    pub async fn find(&self, source: &dyn Source, id: &str) -> Option<Value> {
        let answer = {
            let mut queues = locked(&self.0);
            let queue = queues.entry(source.key()).or_default();
            if queue.rests_until.is_some_and(|until| Instant::now() < until) {
                return None;
            }
            queue.ids.push(id.to_owned());
            queue.answer.clone()
        };
        answer.get_or_init(|| self.ask(source)).await.get(id).cloned()
    }

    /// The queue is closed before the request is sent, so nobody gets a reply that is older than their question.
    async fn ask(&self, source: &dyn Source) -> HashMap<String, Value> {
        tokio::time::sleep(GATHERING).await;
        let mut ids = locked(&self.0).remove(&source.key()).unwrap_or_default().ids;
        ids.sort();
        ids.dedup();
        if ids.len() < SMALLEST_BATCH {
            return HashMap::new();
        }
        let listed = source.some(&ids).await.unwrap_or_default().into_iter().filter_map(|it| Some((id_of(&it)?, it)));
        let found: HashMap<_, _> = listed.filter(|(id, _)| ids.binary_search(id).is_ok()).collect();
        if found.len() < 2 {
            locked(&self.0).entry(source.key()).or_default().rests_until = Some(Instant::now() + REST);
        }
        found
    }
}

//! The tasks with which a product answers its writes.

use serde_json::{Value, json};

use super::world::{Ask, World, escape, merge};
use super::{Key, Table};

pub struct Tasks {
    /// Their collection. Each `*` stands for what the write's own does.
    pub pattern: &'static str,
    pub key: Key,
    /// The field that holds the status, and its values while running, when done and after a failure.
    pub status: (&'static str, [&'static str; 3]),
    /// The field that says why it failed, if the product has one.
    pub message: Option<&'static str>,
    /// Whether a task that is done is dropped.
    pub vanishes: bool,
    /// The other fields, as a template.
    pub shows: fn() -> Value,
}

impl Table {
    /// Lets these tasks be read.
    pub fn tasks(&mut self, tasks: &Tasks) {
        self.collection(tasks.pattern, tasks.key);
    }
}

impl World {
    /// Starts a task, and gives it. Unless a fault makes it fail, `work` runs when it ends, and gives fields to add.
    pub fn start(
        &mut self,
        tasks: &'static Tasks,
        ask: &Ask,
        work: impl FnOnce(&mut Self) -> Value + Send + 'static,
    ) -> Value {
        let (field, [running, done, failed]) = tasks.status;
        let mut task = ask.fill(&(tasks.shows)());
        task[field] = running.into();
        let id = tasks.key.assign(self, &mut task);
        let collection = ask.wild.iter().fold(tasks.pattern.to_owned(), |path, it| path.replacen('*', &escape(it), 1));
        let address = format!("{collection}/{id}");
        self.keep(&address, task.clone());
        self.later(move |world, failure| {
            let mut ending = json!({ field: if failure.is_some() { failed } else { done } });
            match (failure, tasks.message) {
                (Some(message), Some(place)) => ending[place] = message.into(),
                (Some(_), None) => {}
                (None, _) => {
                    merge(&mut ending, &work(world));
                    if tasks.vanishes {
                        world.remove(&address);
                    }
                }
            }
            world.merge(&address, &ending);
        });
        task
    }
}

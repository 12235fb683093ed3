use std::sync::atomic::AtomicUsize;

use futures_util::future::join_all;
use serde_json::json;

use super::*;
use crate::transport::{Error, ErrorKind};

/// Holds the objects "0" to `size - 1`, each showing how many writes there have been.
#[derive(Default)]
struct Project {
    size: usize,
    refuses_lists: bool,
    writes: AtomicUsize,
    gets: AtomicUsize,
    lists: AtomicUsize,
}

impl Project {
    fn of(size: usize) -> Self {
        Self { size, ..Self::default() }
    }

    fn object(&self, number: usize) -> Value {
        json!({"id": number.to_string(), "writes": self.writes.load(Ordering::Relaxed)})
    }

    fn gets_and_lists(&self) -> (usize, usize) {
        (self.gets.load(Ordering::Relaxed), self.lists.load(Ordering::Relaxed))
    }

    async fn refresh(&self, reads: &SharedReads, numbers: impl Iterator<Item = usize>) {
        for number in numbers {
            assert_eq!(refreshing(reads.get(self, &number.to_string())).await.unwrap(), self.object(number));
        }
    }
}

#[async_trait]
impl Source for Project {
    fn key(&self) -> String {
        "things".into()
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.gets.fetch_add(1, Ordering::Relaxed);
        let number = id.parse().ok().filter(|number| *number < self.size);
        number.map(|number| self.object(number)).ok_or_else(|| Error::new(ErrorKind::NotFound, id))
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page> {
        self.lists.fetch_add(1, Ordering::Relaxed);
        if self.refuses_lists {
            return Err(Error::new(ErrorKind::Forbidden, "no lists"));
        }
        let start = cursor.map_or(0, |cursor| cursor.parse().unwrap());
        let end = self.size.min(start + size);
        Ok(Page {
            objects: (start..end).map(|it| self.object(it)).collect(),
            next: (end < self.size).then(|| end.to_string()),
        })
    }
}

#[tokio::test]
async fn a_large_refresh_is_answered_from_a_few_pages() {
    let project = Project::of(500);
    project.refresh(&SharedReads::default(), (0..500).rev()).await;
    assert_eq!(project.gets_and_lists(), (20, 2));
}

#[tokio::test]
async fn ten_objects_cost_ten_gets_in_a_project_of_any_size() {
    let project = Project::of(10_000);
    project.refresh(&SharedReads::default(), 0..10).await;
    assert_eq!(project.gets_and_lists(), (10, 0));
}

#[tokio::test]
async fn a_write_ends_the_list_and_absence_is_confirmed() {
    let (project, reads) = (Project::of(50), SharedReads::default());
    project.refresh(&reads, 0..20).await;
    assert!(refreshing(reads.get(&project, "50")).await.unwrap_err().is(ErrorKind::NotFound));
    assert_eq!(project.gets_and_lists(), (11, 1));

    project.writes.fetch_add(1, Ordering::Relaxed);
    assert_eq!(reads.get(&project, "1").await.unwrap()["writes"], 1, "only a refresh may use the list");
    reads.listings.clear();
    project.refresh(&reads, 0..20).await;
}

#[tokio::test]
async fn a_refused_list_is_not_asked_for_again() {
    let project = Project { refuses_lists: true, ..Project::of(50) };
    project.refresh(&SharedReads::default(), 0..50).await;
    assert_eq!(project.gets_and_lists(), (50, 1));
}

#[tokio::test]
async fn simultaneous_polls_share_one_list() {
    let (project, reads) = (Project::of(100), SharedReads::default());
    let ids = ["0", "1", "2", "3", "99"];
    let objects = join_all(ids.map(|id| polling(reads.get(&project, id)))).await;
    assert!(objects.into_iter().zip(ids).all(|(object, id)| object.unwrap()["id"] == id));
    assert_eq!(project.gets_and_lists(), (1, 1));
}

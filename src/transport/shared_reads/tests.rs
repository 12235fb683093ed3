//! Requests and waiting time, on a paused clock, against a server with latency and a cost for each listed object.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::*;
use crate::transport::pace::{self, Pace};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, operation};

const LATENCY: Duration = Duration::from_millis(50);
const PER_OBJECT: Duration = Duration::from_millis(1);

/// Holds the objects "0" to `size - 1`, each showing how many writes there have been.
#[derive(Clone)]
struct Project {
    size: usize,
    access: Access,
    refuses_lists: bool,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    writes: AtomicUsize,
    gets: AtomicUsize,
    lists: AtomicUsize,
    listed: AtomicUsize,
}

struct Stack(Arc<BTreeSet<String>>);

impl Hints for Stack {
    fn companions(&self, id: &str) -> Option<Arc<BTreeSet<String>>> {
        self.0.contains(id).then(|| self.0.clone())
    }

    fn note(&self, _key: &str, _id: &str) {}
}

fn stack(numbers: &[usize]) -> Arc<dyn Hints> {
    Arc::new(Stack(Arc::new(numbers.iter().map(usize::to_string).collect())))
}

/// `count` numbers spread evenly below `size`, in no order.
fn spread(count: usize, size: usize) -> Vec<usize> {
    let mut numbers: Vec<_> = (0..count).map(|it| it * (size / count)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut numbers);
    numbers
}

/// How long GETs alone take.
fn by_gets(count: u32) -> Duration {
    (LATENCY + PER_OBJECT) * count.div_ceil(10)
}

impl Project {
    fn of(size: usize, access: Access) -> Self {
        Self { size, access, refuses_lists: false, counts: Arc::default() }
    }

    fn object(&self, number: usize) -> Value {
        json!({"id": number.to_string(), "writes": self.counts.writes.load(Relaxed)})
    }

    fn find(&self, id: &str) -> Option<usize> {
        id.parse().ok().filter(|number| *number < self.size)
    }

    fn gets_and_lists(&self) -> (usize, usize) {
        (self.counts.gets.load(Relaxed), self.counts.lists.load(Relaxed))
    }

    fn requests(&self) -> usize {
        self.gets_and_lists().0 + self.gets_and_lists().1
    }

    async fn answer(&self, numbers: Vec<usize>, next: Option<String>) -> Result<Page<Unparsed>> {
        self.counts.lists.fetch_add(1, Relaxed);
        self.counts.listed.fetch_add(numbers.len(), Relaxed);
        sleep(LATENCY + PER_OBJECT * u32::try_from(numbers.len()).unwrap()).await;
        if self.refuses_lists {
            return Err(Error::new(ErrorKind::Forbidden, "no lists"));
        }
        Ok(Page { objects: numbers.into_iter().map(|it| self.object(it)).collect(), next }.unparsed())
    }

    /// Reads ten at a time, as the CLIs do, and gives the time that it took.
    async fn refresh_with(&self, reads: &SharedReads, numbers: &[usize], hints: &[usize]) -> Duration {
        let started = Instant::now();
        let read = |&number: &usize| async move {
            match refreshing(reads.get(self, &number.to_string())).await {
                Ok(object) => assert_eq!(object, self.object(number)),
                Err(error) => assert!(error.is(ErrorKind::NotFound) && number >= self.size),
            }
        };
        hinted(stack(hints), stream::iter(numbers).for_each_concurrent(10, read)).await;
        started.elapsed()
    }

    async fn refresh(&self, numbers: &[usize], is_hinted: bool) -> Duration {
        self.refresh_with(&SharedReads::default(), numbers, if is_hinted { numbers } else { &[] }).await
    }
}

#[async_trait]
impl Source for Project {
    fn key(&self) -> String {
        "things".into()
    }

    async fn one(&self, id: &str) -> Result<Value> {
        self.counts.gets.fetch_add(1, Relaxed);
        sleep(LATENCY + PER_OBJECT).await;
        self.find(id).map(|number| self.object(number)).ok_or_else(|| Error::new(ErrorKind::NotFound, id))
    }

    fn as_list(&self) -> Arc<dyn List> {
        Arc::new(self.clone())
    }
}

#[async_trait]
impl List for Project {
    fn access(&self) -> Access {
        self.access
    }

    async fn page(&self, cursor: Option<&str>, size: usize) -> Result<Page<Unparsed>> {
        let start = cursor.map_or(0, |cursor| cursor.parse().unwrap());
        let end = self.size.min(start + size);
        self.answer((start..end).collect(), (end < self.size).then(|| end.to_string())).await
    }

    async fn some(&self, ids: &[String]) -> Result<Vec<Unparsed>> {
        let page = match self.access {
            Access::ByIds => self.answer(ids.iter().filter_map(|id| self.find(id)).collect(), None).await,
            _ => self.page(None, ids.len() * 3).await,
        };
        Ok(page?.objects)
    }
}

#[tokio::test(start_paused = true)]
async fn a_filter_fetches_just_the_expected_objects_in_one_round() {
    for (count, lists) in [(20, 2usize), (200, 6), (5000, 50)] {
        let project = Project::of(20_000, Access::ByIds);
        let time = project.refresh(&spread(count, 20_000), true).await;
        assert_eq!((project.gets_and_lists(), project.counts.listed.load(Relaxed)), ((0, lists), count));
        assert!(time <= (LATENCY + PER_OBJECT * 101) * u32::try_from(lists.div_ceil(6)).unwrap(), "{count}: {time:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn nobody_waits_for_pages_of_other_peoples_objects() {
    for (access, is_hinted) in [(Access::Pages, true), (Access::Pages, false), (Access::ByIds, false)] {
        for count in [20, 200, 500] {
            let project = Project::of(20_000, access);
            let time = project.refresh(&spread(count, 20_000), is_hinted).await;
            assert!(time <= by_gets(count.try_into().unwrap()) + PER_OBJECT * 50, "{count}, {is_hinted}: {time:?}");
            assert!(project.counts.listed.load(Relaxed) <= 100 + 5 * count, "{count}, {is_hinted}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_project_of_ones_own_is_read_in_pages() {
    for (count, is_hinted, most) in [(500, true, 25), (5000, true, 45), (500, false, 60), (5000, false, 300)] {
        let project = Project::of(count, Access::Pages);
        let time = project.refresh(&spread(count, count), is_hinted).await;
        assert!(project.requests() <= most, "{count}, {is_hinted}: {:?}", project.gets_and_lists());
        assert!(time < by_gets(count.try_into().unwrap()) / 3, "{count}, {is_hinted}: {time:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_scout_loads_what_readers_would_wait_for_and_searches_no_crowd() {
    for (size, access, is_loaded) in
        [(700, Access::Pages, true), (14_000, Access::ByIds, true), (14_000, Access::Pages, false)]
    {
        let (project, reads, numbers) = (Project::of(size, access), SharedReads::default(), spread(700, size));
        hinted(stack(&numbers), scouting(reads.get(&project, "0"))).await.unwrap_err();
        let requests = project.gets_and_lists();
        assert!(requests.0 == 0 && (is_loaded || requests.1 == 1), "{requests:?}");
        assert_eq!(project.refresh_with(&reads, &numbers, &numbers).await.is_zero(), is_loaded);
    }
}

#[tokio::test(start_paused = true)]
async fn ten_objects_cost_ten_gets_unless_the_list_is_short() {
    for (access, requests) in [(Access::ByIds, (10, 0)), (Access::Pages, (10, 0)), (Access::Short, (0, 1))] {
        let project = Project::of(10, access);
        project.refresh(&spread(10, 10), true).await;
        assert_eq!(project.gets_and_lists(), requests);
    }
}

#[tokio::test(start_paused = true)]
async fn an_object_that_many_resources_read_is_fetched_for_the_first_few() {
    let project = Project::of(20_000, Access::ByIds);
    project.refresh(&[7; 500], false).await;
    assert!(project.requests() <= 20 && project.gets_and_lists().1 == 0);
}

#[tokio::test(start_paused = true)]
async fn what_a_list_lacks_gets_its_own_get_and_wrong_hints_change_nothing() {
    let (project, numbers) = (Project::of(50, Access::ByIds), Vec::from_iter(0..53));
    project.refresh_with(&SharedReads::default(), &numbers, &Vec::from_iter(2..90)).await;
    assert_eq!(project.gets_and_lists().0, 5);
}

#[tokio::test(start_paused = true)]
async fn only_a_refresh_uses_a_list_and_only_until_a_write_or_a_long_pause() {
    let (project, reads, numbers) = (Project::of(50, Access::ByIds), SharedReads::default(), spread(50, 50));
    for _ in 0..4 {
        project.refresh_with(&reads, &numbers, &numbers).await;
        sleep(Duration::from_secs(30)).await;
    }
    assert_eq!(project.gets_and_lists(), (0, 5));

    project.counts.writes.fetch_add(1, Relaxed);
    assert_eq!(reads.get(&project, "1").await.unwrap()["writes"], 1);
    reads.listings.clear();
    project.refresh_with(&reads, &numbers, &numbers).await;

    project.counts.writes.fetch_add(1, Relaxed);
    sleep(Duration::from_secs(61)).await;
    project.refresh_with(&reads, &numbers, &numbers).await;
}

#[tokio::test(start_paused = true)]
async fn a_refused_list_is_not_asked_for_again() {
    for (access, lists) in [(Access::Pages, 1), (Access::ByIds, 10)] {
        let project = Project { refuses_lists: true, ..Project::of(2000, access) };
        project.refresh(&spread(2000, 2000), true).await;
        assert!(project.gets_and_lists().0 == 2000 && project.gets_and_lists().1 <= lists + 6);
    }
}

#[tokio::test(start_paused = true)]
async fn simultaneous_polls_share_one_list() {
    let (project, reads) = (Project::of(100, Access::Pages), SharedReads::default());
    let ids = ["0", "1", "2", "3", "99"];
    let objects = join_all(ids.map(|id| polling(reads.get(&project, id)))).await;
    assert!(objects.into_iter().zip(ids).all(|(object, id)| object.unwrap()["id"] == id));
    assert_eq!(project.gets_and_lists(), (1, 1));
}

#[tokio::test(start_paused = true)]
async fn a_crowd_of_waits_shares_lists_and_soon_gives_up_those_that_do_not_serve() {
    const PACE: Pace = Pace { first: &[1.2, 3.0, 9.0, 19.0, 29.0, 39.0], then_every: 10.0 };
    // Alone, each would send seven. From 10,000 on, the objects are not among the newest.
    for (count, first, most) in [(50, 0, 120), (10, 0, 45), (3, 0, 21), (50, 10_000, 360), (3, 10_000, 23)] {
        let (project, reads) = (&Project::of(20_000, Access::Pages), &SharedReads::default());
        let build = |number: u32| async move {
            sleep(Duration::from_millis(20) * number).await;
            let started = Instant::now();
            pace::set(Some(&PACE));
            pace::note_under_way();
            let poll = || async move {
                let is_built = started.elapsed() > Duration::from_secs(45);
                reads.get(project, &(first + number).to_string()).await?;
                Ok(if is_built { Progress::Done(()) } else { Progress::Pending(String::new()) })
            };
            wait::until("it", poll).await.unwrap();
        };
        join_all((0..count).map(|number| operation::run(CancellationToken::new(), build(number)))).await;
        assert!(project.requests() <= most, "{count} from {first}: {:?}", project.gets_and_lists());
    }
}

//! When to read the next page of a list that cannot be filtered, and whether readers should wait for it.
//!
//! Nobody says how much of the list is other people's, so each page is judged by the one before. Until one has shown
//! that the list pays, pages load beside the GETs and hold nobody up.

use std::collections::BTreeSet;

use super::Access;
use super::demand::{Demand, ONE_ROUND};

/// About this many listed objects take a server as long as one GET.
const OBJECTS_PER_GET: usize = 25;
const LARGEST_PAGE: usize = 250;
/// Enough to tell how dense the expected objects are, and about as quick as a GET.
const SAMPLE: usize = 20;
/// Without hints, only the few ids read so far can be recognised, which takes a larger sample.
const BLIND_SAMPLE: usize = 100;
/// Fewer objects than this are not worth a page.
const FEWEST_WANTED: usize = 3;
/// The search for expected objects ends after this many others for each of them.
const OTHERS_PER_EXPECTED: usize = 4;

pub struct NextPage {
    pub size: usize,
    pub is_awaited: bool,
}

#[derive(Default)]
pub struct Pages {
    pub cursor: Option<String>,
    has_ended: bool,
    listed: usize,
    listed_expected: usize,
    latest: BTreeSet<String>,
    latest_expected: usize,
    latest_unexpected: usize,
}

impl Pages {
    pub fn add(&mut self, ids: BTreeSet<String>, next: Option<String>, demand: &Demand) {
        self.latest_expected = ids.iter().filter(|id| demand.is_expected(id)).count();
        self.latest_unexpected = ids.iter().filter(|id| demand.was_unexpected(id)).count();
        self.listed += ids.len();
        self.listed_expected += self.latest_expected;
        // Pages that bring nothing new might never end.
        self.has_ended = next.is_none() || ids.is_subset(&self.latest);
        (self.latest, self.cursor) = (ids, next);
    }

    pub fn has_begun(&self) -> bool {
        self.listed > 0
    }

    pub fn note_unexpected(&mut self, id: &str) {
        self.latest_unexpected += usize::from(self.latest.contains(id));
    }

    pub fn next(&self, access: Access, demand: &Demand) -> Option<NextPage> {
        if self.has_ended {
            return None;
        }
        self.for_expected(access, demand).or_else(|| self.for_unexpected(demand))
    }

    fn for_expected(&self, access: Access, demand: &Demand) -> Option<NextPage> {
        let is_worth_it = match access {
            Access::ByIds => false,
            Access::Pages => demand.expected() > ONE_ROUND,
            Access::Short => true,
        };
        let (size, is_awaited) = if !is_worth_it || demand.open() < FEWEST_WANTED {
            return None;
        } else if self.listed == 0 && access == Access::Short {
            (BLIND_SAMPLE, true)
        } else if self.listed == 0 {
            // After two rounds of GETs it is all but there.
            (SAMPLE, demand.reads() > 2 * ONE_ROUND)
        } else if self.latest_expected * 2 >= self.latest.len() {
            (demand.open() * self.latest.len() / self.latest_expected + SAMPLE, true)
        } else if self.listed - self.listed_expected < demand.expected() * OTHERS_PER_EXPECTED {
            (demand.expected(), false)
        } else {
            return None;
        };
        Some(NextPage { size: size.clamp(SAMPLE, LARGEST_PAGE), is_awaited })
    }

    /// A page has paid if it cost the server less than the GETs for those of its objects that were read so far.
    fn for_unexpected(&self, demand: &Demand) -> Option<NextPage> {
        let (size, is_awaited) = if demand.unexpected() <= ONE_ROUND {
            return None;
        } else if self.listed == 0 {
            (BLIND_SAMPLE, false)
        } else if self.latest_unexpected * OBJECTS_PER_GET >= self.latest.len() {
            (LARGEST_PAGE, true)
        } else if self.listed <= BLIND_SAMPLE && demand.unexpected() > 2 * ONE_ROUND {
            (LARGEST_PAGE, false)
        } else {
            return None;
        };
        Some(NextPage { size, is_awaited })
    }
}

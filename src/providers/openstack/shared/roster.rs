//! Lists that an API changes item by item, through calls of their own.

use super::prelude::*;
use crate::transport::http::Request;
use crate::transport::json::items;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Add,
    Remove,
}

impl Step {
    /// How most of the calls' names begin.
    pub fn verb(self) -> &'static str {
        if self == Self::Add { "add" } else { "remove" }
    }
}

pub struct Roster {
    /// Its key, in an update and in the live object.
    pub list: &'static str,
    pub same: fn(&Json, &Json) -> bool,
    pub order: [Step; 2],
    pub requests: Requests,
}

/// The requests that take a step with some items, for the object with this id.
pub type Requests = fn(&Collection, &str, Step, &[&Json]) -> transport::Result<Vec<Request>>;

impl Roster {
    /// Items are compared literally, and the old ones go first.
    pub const fn new(list: &'static str, requests: Requests) -> Self {
        Self { list, same: Json::eq, order: [Step::Remove, Step::Add], requests }
    }

    fn lacking<'a>(&self, these: &'a Json, among: &Json) -> Vec<&'a Json> {
        items(these).iter().filter(|item| !items(among).iter().any(|other| (self.same)(item, other))).collect()
    }
}

/// What brings the lists of a live object to those of an update.
pub struct Changes(Vec<Request>);

impl Changes {
    /// Takes the lists out of `body`.
    pub fn take(
        rosters: &[Roster],
        all: &Collection,
        id: &str,
        live: &Json,
        body: &mut Json,
    ) -> transport::Result<Self> {
        let mut requests = Vec::new();
        for roster in rosters {
            let Some(wanted) = body.as_object_mut().and_then(|fields| fields.remove(roster.list)) else { continue };
            for step in roster.order {
                let items = match step {
                    Step::Add => roster.lacking(&wanted, &live[roster.list]),
                    Step::Remove => roster.lacking(&live[roster.list], &wanted),
                };
                if !items.is_empty() {
                    requests.extend((roster.requests)(all, id, step, &items)?);
                }
            }
        }
        Ok(Self(requests))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each would be refused a second time. After a lost reply, the engine reads the object and starts over.
    pub async fn send(self, all: &Collection) -> transport::Result<()> {
        for request in self.0 {
            all.service().send(request.repeatable(false)).await?.json::<Json>()?;
        }
        Ok(())
    }
}

//! Heat, for the engine. A stack's address holds its name, and Heat redirects a GET that has only the id.

use std::time::Duration;

use async_trait::async_trait;

use crate::engine::{Refusal, Remote};
use crate::providers::openstack::shared::dialect::Refined;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::{Method, StatusCode};
use crate::transport::json::text;

/// How long an accepted update may take to show. Times are in seconds, so one that follows another at once never does.
const TIME_TO_BEGIN: Duration = Duration::from_secs(5);

pub const STACKS: Refined =
    Refined(Kind::new(ServiceType::Orchestration, "stacks", "stack", "stacks"), |all, _| Box::new(Stacks(all)));

struct Stacks(Collection);

fn failure(stack: &Json) -> transport::Error {
    let (status, reason) = (text(&stack["stack_status"]), text(&stack["stack_status_reason"]));
    transport::Error::new(ErrorKind::Other, format!("Heat reports the status {status}: {reason}"))
}

#[async_trait]
impl Remote for Stacks {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.0)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let stack = self.0.get(id).await?;
        if stack["stack_status"] == "DELETE_COMPLETE" {
            return Err(transport::Error::new(ErrorKind::NotFound, format!("the stack {id} is deleted")));
        }
        Ok(time::with_go_zeros(stack, &["updated_time"]))
    }

    /// The list has only a summary of each.
    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let mut stacks = Vec::new();
        for summary in self.0.list(&Vec::from_iter(query.iter().map(|(_, name)| ("name", name)))).await? {
            stacks.extend(self.get(text(&summary["id"])).await.or_absent()?);
        }
        Ok(stacks)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.0.call(self.0.request(Method::POST, &[])?.json(body)).await
    }

    async fn update(&self, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        let request = self.0.request(Method::PUT, &[text(&live["stack_name"]), id])?.json(&body).repeatable(false);
        self.0.service().send_expecting(StatusCode::ACCEPTED, request).await?;
        let deadline = tokio::time::Instant::now() + TIME_TO_BEGIN;
        let poll = || async {
            let stack = self.get(id).await?;
            let has_begun = ["stack_status", "updated_time"].iter().any(|key| stack[key] != live[key]);
            let is_over = has_begun || tokio::time::Instant::now() > deadline;
            Ok(if is_over { Progress::Done(stack) } else { Progress::Pending("not begun".into()) })
        };
        wait::until("Heat to begin the update", poll).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        let live = self.get(id).await?;
        if live["stack_status"] == "DELETE_IN_PROGRESS" {
            return Ok(());
        }
        let request = self.0.request(Method::DELETE, &[text(&live["stack_name"]), id])?;
        self.0.service().send_expecting(StatusCode::NO_CONTENT, request).await.map(drop)
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        if error.code.as_deref() == Some("ActionInProgress") { Refusal::Busy } else { Refusal::Final }
    }

    fn created_at<'a>(&self, stack: &'a Json) -> Option<&'a str> {
        stack["creation_time"].as_str()
    }

    /// A completed rollback is a failure too: the stack is not what was asked for.
    fn progress(&self, stack: &Json) -> transport::Result<Progress<()>> {
        match text(&stack["stack_status"]) {
            status if status.ends_with("_FAILED") || status == "ROLLBACK_COMPLETE" => Err(failure(stack)),
            status if status.ends_with("_COMPLETE") && status != "INIT_COMPLETE" => Ok(Progress::Done(())),
            status => Ok(Progress::Pending(status.to_owned())),
        }
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.gone_unless(id, &|stack| (stack["stack_status"] == "DELETE_FAILED").then(|| failure(stack))).await
    }
}

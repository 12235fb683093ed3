//! DNS zones, what a domain's registry is told, and mailboxes.

mod delegation;
mod dnssec;
mod dynhost;
mod mailbox;
mod publishing;
mod record;
mod redirection;
mod zone_import;

use std::time::Duration;

use super::flat::Opened;
use super::prelude::*;
use crate::engine::Remote;
use crate::transport::http::Method;

/// How long an object whose create was accepted may still be unknown to a read.
const LONGEST_ABSENCE: Duration = Duration::from_mins(1);

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<record::Record>().resource::<redirection::Redirection>();
    registry.resource::<dnssec::Dnssec>().resource::<zone_import::ZoneImport>();
    registry.resource::<dynhost::Login>().resource::<dynhost::Record>();
    registry.resource::<delegation::DsRecords>().resource::<delegation::NameServers>();
    registry.resource::<mailbox::Mailbox>();
    registry.data_source::<record::RecordLookup>().data_source::<record::RecordList>();
    registry.data_source::<dnssec::DnssecLookup>();
    registry.data_source::<mailbox::MailboxLookup>().data_source::<mailbox::MailboxList>();
}

async fn appeared(objects: &Opened, id: &str) -> transport::Result<()> {
    let goal = format!("the {} to appear", objects.noun());
    let reading = wait::while_busy(&goal, |error| error.is(ErrorKind::NotFound), || objects.get(id));
    operation::at_most(LONGEST_ABSENCE, reading).await.map(drop)
}

async fn change_password(objects: Opened, id: &str, password: &Field<String>) -> Result<()> {
    let body = json!({ "password": password.text() });
    objects.objects.write(Method::POST, &[id, "changePassword"], &body).await.map(drop).at("password")
}

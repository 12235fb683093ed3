//! `etcd_synchronized_key_prefixes`.

use super::prefix::{Live, Writer};
use super::synchronization::{self, Gap, RECURRENCE_MEMBER, Schedule, Synchronization, synchronizing};
use super::{Cx, json_id};
use crate::clients::etcd::Client;
use crate::framework::prelude::*;
use crate::planning::etcd::ranges;

const ID_MEMBERS: [&str; 2] = ["SourcePrefix", "DestinationPrefix"];

/// Makes the keys under one prefix an exact copy of those under another. Leases are not copied,
/// and destroying the resource leaves the copy.
#[derive(Model)]
pub struct SynchronizedKeyPrefixes {
    /// Both prefixes, as JSON.
    id: Field<String>,
    /// The prefix to copy from. It is read at one revision.
    #[tf(required, non_empty, replace)]
    source_prefix: Field<String>,
    /// The prefix to copy to. Keys there that the source lacks are deleted.
    #[tf(required, non_empty, replace)]
    destination_prefix: Field<String>,
    #[tf(flatten)]
    schedule: Schedule,
}

impl Resource for SynchronizedKeyPrefixes {
    type Client = Client;
    const ABOUT: About = About::resource(
        "etcd_synchronized_key_prefixes",
        Upstream::Sdk,
        Loses::Nothing,
        "index/SynchronizedKeyPrefixes",
    )
    .deleted_first()
    .import_id(r#"{"SourcePrefix":"SOURCE","DestinationPrefix":"DESTINATION"}"#)
    .immutable();

    synchronizing!();

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if let (Some(from), Some(to)) = (self.source_prefix.non_empty(), self.destination_prefix.non_empty())
            && ranges::overlap(from, to)
        {
            let problem = format!(
                "The prefixes {from:?} and {to:?} overlap, so the copy can change or delete its own source. \
                 Neither should start with the other."
            );
            diagnostics.warn("destination_prefix", "Two prefixes overlap", problem);
        }
    }

    fn import(&mut self) -> Result<()> {
        let id = json_id::Decoded::new(self.id.text(), ID_MEMBERS, &[RECURRENCE_MEMBER])?;
        [self.source_prefix, self.destination_prefix] = ID_MEMBERS.map(|member| id.get(member));
        self.schedule = Schedule::imported(id.get(RECURRENCE_MEMBER.0));
        self.identify()
    }
}

impl Synchronization for SynchronizedKeyPrefixes {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn is_located(&self) -> bool {
        self.source_prefix.is_known() && self.destination_prefix.is_known()
    }

    fn identify(&mut self) -> Result<()> {
        self.id.set(json_id::encode(ID_MEMBERS, [self.source_prefix.text(), self.destination_prefix.text()]));
        Ok(())
    }

    async fn gap(&self, client: &Client) -> Result<Gap> {
        let source = Live::read(client, self.source_prefix.text()).await?;
        Gap::under(client, self.destination_prefix.text(), &source.contents).await
    }

    async fn copy(&self, cx: &Cx) -> Result<()> {
        let source = Live::read(&cx.client, self.source_prefix.text()).await?;
        Writer::new(cx, self.destination_prefix.text()).write(&source.contents, Some(source.revision)).await?;
        Ok(())
    }
}

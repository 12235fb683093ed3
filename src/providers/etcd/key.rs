//! `etcd_key`, the resource.

use sha2::{Digest, Sha256};

use super::payload::Payload;
use super::prefix::{MOST_REREADS, SEEN, delete_seen, note_read, note_write};
use super::wording::changed_by_others;
use super::{Cx, client_before_create, takeover};
use crate::clients::etcd::{Client, KeyRange, KeyValue, Operation};
use crate::framework::prelude::*;

/// Private: the value is write-only, even while drift has cleared its version from state, or was imported and may be.
const CONCEALED: &str = "concealed";
/// Private: the digest of the value that upstream wrote, while the key holds another. Upstream never reads a key back,
/// so stacks seed keys that an application then sets. State holds no value meanwhile, as a plan would print it.
const SEED: &str = "seed";

/// One key and its value.
#[derive(Model)]
#[tf(exactly_one_of = ["value", "value_base64"])]
pub struct Key {
    /// The key.
    id: Field<String>,
    /// The key's full name.
    #[tf(required, non_empty, replace)]
    key: Field<String>,
    #[tf(flatten, with = (["value"], Attribute::write_only_twin))]
    payload: Payload,
    /// Change this number to write `value_wo` again.
    #[tf(optional, exact, unreadable)]
    value_wo_version: Field<i64>,
    /// Whether destroying the resource deletes the key. Turn it off to hand the key to another owner.
    #[tf(default = true, keep_stored_null, unreadable)]
    clear_on_deletion: Field<bool>,
}

impl Resource for Key {
    type Client = Client;
    const ABOUT: About = About::resource("etcd_key", Upstream::Sdk, Loses::Nothing, "index/Key")
        .deleted_first()
        .import_id("KEY")
        .holds(Holds::Key);

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(key) = self.key.get() {
            let mut overwrites = false;
            if let Some(client) = client_before_create(plan).await
                && let Ok(Some(entry)) = client.get(key).await
            {
                let secret = plan.config().get("value_wo").as_str().map(Vec::from);
                overwrites = self.payload.bytes().or(secret) != Some(entry.value);
            }
            if overwrites {
                let detail = format!("The key {key:?} already holds another value, which this plan overwrites.");
                plan.loses("key", "An existing etcd key will be overwritten", detail);
            }
            takeover::note_warning(plan, key, overwrites);
        }
        let keeps_key = plan.prior.as_ref().is_some_and(|prior| prior.key == self.key);
        if keeps_key && self.payload.bytes().is_some_and(|value| plan.recall(SEED) == Some(digest(&value))) {
            let what = format!(
                "Something else has set the key {:?} since upstream wrote it. Upstream never notices that, and tetra \
                 puts the configured value back. To leave the key as it is, give the resource \
                 `lifecycle {{ ignore_changes = [value] }}`.",
                self.key.text()
            );
            // Not at `value`, whose line the CLI would quote.
            plan.require_acceptance("key", what);
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Cx) {
        if cx.is_imported() && self.clear_on_deletion.is_true() {
            let detail = format!(
                "This plan deletes the imported key {:?}. To keep it, apply `clear_on_deletion = false` first.",
                self.id.text()
            );
            cx.loses("", "An imported etcd key will be deleted", detail);
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let existing = read(&cx.client, self.key.text()).await?;
        let is_new = existing.is_none();
        let other = existing.as_ref().filter(|entry| self.payload.bytes().as_ref() != Some(&entry.value));
        takeover::check::<Self>(cx, self.key.text(), other.map(|_| format!("the value of {:?}", self.key.text())))?;
        let written = self.write(cx, existing, None).await;
        if written.as_ref().err().is_none_or(|error| is_new && error.is(ErrorKind::ReplyLost)) {
            self.id = self.key.clone();
        }
        written
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let Some(entry) = read(&cx.client, self.id.text()).await? else { return Ok(Presence::Gone) };
        self.key = self.id.clone();
        if cx.may_be_write_only() {
            cx.remember(CONCEALED, true);
        }
        if self.value_wo_version.is_null() && cx.recall(CONCEALED) != Some(true) {
            self.show(&entry.value, cx);
        } else if cx.recall(SEEN).is_some_and(|seen: i64| seen != entry.mod_revision) {
            // State must not hold even a hash of the secret, so any outside write counts as drift.
            self.value_wo_version = Field::Null;
        }
        note_read(cx, entry.mod_revision);
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        if self.payload.bytes() == prior.payload.bytes() {
            cx.remember(CONCEALED, self.value_wo_version.is_known());
            return Ok(());
        }
        self.write(cx, read(&cx.client, self.key.text()).await?, cx.recall(SEEN)).await
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        if self.clear_on_deletion.is_true() {
            delete_seen(cx, &KeyRange::single(self.id.text()), &format!("{:?}", self.id.text())).await?;
        }
        Ok(())
    }
}

impl Key {
    fn show(&mut self, live: &[u8], cx: &Cx) {
        let stored = self.payload.bytes().filter(|_| cx.is_inherited());
        match stored.map(|value| digest(&value)).or_else(|| cx.recall(SEED)) {
            Some(seed) if seed != digest(live) => {
                cx.remember(SEED, seed);
                self.payload = Payload::blank();
            }
            _ => {
                cx.forget(SEED);
                self.payload = Payload::showing(live, Some(&self.payload));
            }
        }
    }

    /// Refuses to overwrite what was written after `seen`, which defaults to the revision of `live`.
    async fn write(&self, cx: &Cx, mut live: Option<KeyValue>, mut seen: Option<i64>) -> Result<()> {
        let (key, value) = (self.key.text(), self.payload.required_bytes()?);
        for _ in 0..MOST_REREADS {
            let written_at = live.as_ref().map_or(0, |entry| entry.mod_revision);
            let is_unseen = written_at > *seen.get_or_insert(written_at);
            // A key with a lease is rewritten even so, or it would expire.
            let revision = if live.is_some_and(|entry| entry.value == value && entry.lease == 0) {
                Some(written_at)
            } else if is_unseen {
                break;
            } else {
                let put = vec![Operation::put(key.into(), value.clone())];
                let committed = cx.client.commit(&KeyRange::single(key), written_at, put).await;
                committed.map_err(|error| error.context(format!("writing {key:?}")))?
            };
            if let Some(revision) = revision {
                note_write(cx, revision);
                cx.forget(SEED);
                cx.remember(CONCEALED, self.value_wo_version.is_known());
                return Ok(());
            }
            // The write may have been ours, so a failure to check leaves it in doubt.
            live = read(&cx.client, key).await.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?;
        }
        Err(changed_by_others(&format!("{key:?}")).into())
    }
}

fn digest(value: &[u8]) -> String {
    hex::encode(Sha256::digest(value))
}

pub async fn read(client: &Client, key: &str) -> transport::Result<Option<KeyValue>> {
    client.get(key).await.map_err(|error| error.context(format!("reading {key:?}")))
}

/// Finds keys.
#[derive(Model)]
pub struct KeyFilter {
    /// Only keys that start with this. By default, all.
    #[tf(optional)]
    prefix: Field<String>,
}

impl Listable for Key {
    type Filter = KeyFilter;

    async fn list(filter: KeyFilter, cx: &Cx) -> Result<Vec<Self>> {
        let names = cx.client.names(&KeyRange::prefix(filter.prefix.text())).await?;
        // A name that is not text cannot be written in a configuration.
        let names = names.into_iter().filter_map(|name| String::from_utf8(name).ok());
        Ok(names.map(|name| Self { id: name.into(), ..Self::blank() }).collect())
    }
}

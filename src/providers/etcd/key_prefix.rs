//! `etcd_key_prefix`.

use std::collections::{BTreeMap, BTreeSet};

use super::payload::Payload;
use super::prefix::{Live, SEEN, Writer, delete_seen};
use super::wording::{sample, warn_of_loss};
use super::{Cx, client_before_create};
use crate::clients::etcd::{Client, KeyRange};
use crate::framework::Call;
use crate::framework::prelude::*;
use crate::planning::etcd::diff::Contents;

/// Private: the keys that a refresh put into state, but that this resource never wrote.
const STRAYS: &str = "strays";

/// All the keys under a prefix. Any key there that is not configured is deleted.
#[derive(Model)]
pub struct KeyPrefix {
    /// The prefix.
    id: Field<String>,
    /// What every key starts with. No separator is added to it.
    #[tf(required, non_empty, replace)]
    prefix: Field<String>,
    /// One block for each key.
    #[tf(required, block, set)]
    keys: Field<Vec<Entry>>,
    /// Whether destroying the resource deletes everything under the prefix.
    #[tf(default = true)]
    clear_on_deletion: Field<bool>,
}

/// A key and its value.
#[derive(Model)]
#[tf(exactly_one_of = ["value", "value_base64"])]
struct Entry {
    /// The key's name after the prefix.
    #[tf(required, non_empty)]
    key: Field<String>,
    #[tf(flatten)]
    payload: Payload,
}

impl Resource for KeyPrefix {
    type Client = Client;
    const ABOUT: About = About::resource("etcd_key_prefix", Upstream::Sdk, Loses::Nothing, "index/KeyPrefix")
        .deleted_first()
        .import_id("PREFIX");

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut values = BTreeMap::new();
        for entry in self.keys.items() {
            if let (Some(key), Some(value)) = (entry.key.get(), entry.payload.bytes())
                && *values.entry(key).or_insert_with(|| value.clone()) != value
            {
                diagnostics.invalid("keys", format!("The key {key:?} is given twice, with different values."));
            }
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prefix) = self.prefix.get() else { return Ok(()) };
        let planned = self.payloads();
        if let Some(client) = client_before_create(plan).await
            && let Ok(live) = Live::read(client, prefix).await
        {
            let is_kept =
                |key: &[u8], value: &Vec<u8>| planned.get(key).and_then(|it| it.bytes()).as_ref() == Some(value);
            let lost = live.contents.iter().filter(|(key, value)| !is_kept(key, value)).map(|(key, _)| key);
            self.warn_of_strays(plan, "Creating the prefix deletes or overwrites", lost.collect());
        } else if plan.prior.as_ref().is_some_and(|prior| prior.prefix == self.prefix) {
            let lost = strays(plan).into_iter().filter(|key| !planned.contains_key(key.as_bytes()));
            self.warn_of_strays(plan, "Updating the prefix deletes", lost.collect());
        }
        Ok(())
    }

    async fn plan_removal(&self, cx: &Cx) {
        if self.clear_on_deletion.is_true() {
            self.warn_of_strays(cx, "`clear_on_deletion` deletes", strays(cx).into_iter().collect());
        }
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let mut writer = Writer::new(cx, self.prefix.text());
        let written = writer.write(&self.contents()?, None).await;
        if written.is_ok() || writer.may_have_written() {
            self.id = self.prefix.clone();
        }
        cx.remember(SEEN, written?);
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let live = Live::read(&cx.client, self.id.text()).await?;
        let (known, old_strays) = (self.payloads(), strays(cx));
        let (mut entries, mut strays) = (Vec::new(), Vec::new());
        for (key, value) in &live.contents {
            let (prior, key) = (known.get(key.as_slice()).copied(), String::from_utf8_lossy(key).into_owned());
            if prior.is_none() || old_strays.contains(&key) {
                strays.push(key.clone());
            }
            entries.push(Entry { key: key.into(), payload: Payload::showing(value, prior) });
        }
        self.prefix = self.id.clone();
        self.keys.set(entries);
        cx.remember(SEEN, live.last_written());
        cx.remember(STRAYS, strays);
        Ok(Presence::Present)
    }

    async fn update(&mut self, _: &Self, cx: &Cx) -> Result<()> {
        cx.remember(SEEN, Writer::new(cx, self.prefix.text()).write(&self.contents()?, cx.recall(SEEN)).await?);
        cx.forget(STRAYS);
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        if self.clear_on_deletion.is_true() {
            // Never the empty prefix, which would mean every key.
            let prefix = self.id.non_empty().ok_or_else(|| Error::new("the state holds no prefix"))?;
            delete_seen(cx, &KeyRange::prefix(prefix), &format!("keys under {prefix:?}")).await?;
        }
        Ok(())
    }
}

impl KeyPrefix {
    /// By key, leaving out keys whose name is still unknown.
    fn payloads(&self) -> BTreeMap<&[u8], &Payload> {
        self.keys.items().iter().filter_map(|entry| Some((entry.key.get()?.as_bytes(), &entry.payload))).collect()
    }

    fn contents(&self) -> Result<Contents> {
        self.payloads().into_iter().map(|(key, payload)| Ok((key.to_vec(), payload.required_bytes()?))).collect()
    }

    fn warn_of_strays(&self, call: &Call, action: &str, keys: Vec<impl AsRef<[u8]>>) {
        if !keys.is_empty() {
            warn_of_loss(call, "prefix", action, &sample(self.prefix.text(), keys.len(), keys));
        }
    }
}

fn strays(call: &Call) -> BTreeSet<String> {
    call.recall(STRAYS).unwrap_or_default()
}

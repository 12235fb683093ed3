//! `etcd_key_prefix`.

use std::collections::{BTreeMap, BTreeSet};

use super::payload::Payload;
use super::prefix::{Live, SEEN, Writer, delete_seen, note_read, note_write};
use super::wording::{sample, warn_of_loss};
use super::{Cx, client_before_create, takeover};
use crate::clients::etcd::{Client, KeyRange};
use crate::framework::prelude::*;
use crate::framework::{Call, Part};
use crate::planning::etcd::diff::Contents;

/// Private: the keys that a refresh put into state, but that this resource never wrote.
const STRAYS: &str = "strays";

/// All the keys under a prefix. Any key there that is not configured is deleted.
#[derive(Model)]
#[tf(at_least_one_of = ["keys", "values"])]
pub struct KeyPrefix {
    /// The prefix.
    id: Field<String>,
    /// What every key starts with. No separator is added to it.
    #[tf(required, non_empty, replace)]
    prefix: Field<String>,
    /// One block for each key.
    #[tf(optional, block, set)]
    keys: Field<Vec<Entry>>,
    /// Text values by their key's name after the prefix, in the place of `keys` blocks or beside them. The CLIs plan
    /// hundreds of keys far faster this way.
    #[tf(optional, addition, nullable)]
    values: Field<Map>,
    /// Whether destroying the resource deletes everything under the prefix.
    #[tf(default = true, unreadable)]
    clear_on_deletion: Field<bool>,
}

/// A key and its value.
#[derive(Clone, Model)]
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
        .import_id("PREFIX")
        .holds(Holds::Prefix);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        for (key, entries) in self.entries() {
            let values: BTreeSet<_> = entries.iter().filter_map(|entry| entry.payload.bytes()).collect();
            if self.is_mapped(key) {
                let key = String::from_utf8_lossy(key);
                diagnostics
                    .invalid("prefix", format!("The key {key:?} is in `values` and in a `keys` block. Remove one."));
            } else if values.len() > 1 {
                let detail = format!(
                    "The key {:?} is given twice, with different values. It keeps either one that it holds, and \
                     otherwise gets the one that sorts last. Remove one.",
                    String::from_utf8_lossy(key)
                );
                diagnostics.warn("prefix", "A key has two values", detail);
            }
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prefix) = self.prefix.get() else { return Ok(()) };
        let mut overwritten = None;
        if let Some(client) = client_before_create(plan).await
            && let Ok(live) = Live::read(client, prefix).await
        {
            overwritten = self.overwritten(&live);
        }
        takeover::note_warning(plan, prefix, overwritten.is_some());
        if let Some(names) = overwritten {
            warn_of_loss(plan, "prefix", "Creating the prefix deletes or overwrites", &names);
        } else if plan.prior.as_ref().is_some_and(|prior| prior.prefix == self.prefix) {
            let planned = self.choices();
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
        let live = Live::read(&cx.client, self.prefix.text()).await?;
        takeover::check::<Self>(cx, self.prefix.text(), self.overwritten(&live))?;
        let mut writer = Writer::new(cx, self.prefix.text());
        let written = writer.write(&self.contents(&live.contents)?, Some(live.revision)).await;
        if written.is_ok() || writer.may_have_written() {
            self.id = self.prefix.clone();
        }
        note_write(cx, written?);
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let live = Live::read(&cx.client, self.id.text()).await?;
        let (known, old_strays, prefers_map) = (self.entries(), strays(cx), self.prefers_map(cx));
        // State loses `values` once no configuration names it, and then only the revision knows our keys.
        let seen: Option<i64> = cx.recall(SEEN).filter(|_| known.is_empty() && self.values.is_null());
        let (mut entries, mut values, mut strays) = (Vec::new(), Map::new(), Vec::new());
        for (key, value) in &live.contents {
            let (prior, is_mapped) = (known.get(key.as_slice()).map_or(&[][..], Vec::as_slice), self.is_mapped(key));
            let is_new = prior.is_empty() && !is_mapped && live.written_at.get(key).copied() > seen;
            let key = String::from_utf8_lossy(key).into_owned();
            if is_new || old_strays.contains(&key) {
                strays.push(key.clone());
            }
            if let Some(text) = str::from_utf8(value).ok().filter(|_| prefers_map && prior.is_empty()) {
                values.insert(key, text.to_owned());
            } else if prior.len() > 1 && prior.iter().any(|entry| entry.payload.bytes().as_ref() == Some(value)) {
                entries.extend(prior.iter().copied().cloned());
            } else {
                let payload = Payload::showing(value, prior.first().map(|entry| &entry.payload));
                entries.push(Entry { key: key.into(), payload });
            }
        }
        if prefers_map {
            self.values.set(values);
        }
        self.prefix = self.id.clone();
        self.keys.set(entries);
        note_read(cx, live.last_written());
        cx.remember(STRAYS, strays);
        Ok(Presence::Present)
    }

    async fn update(&mut self, _: &Self, cx: &Cx) -> Result<()> {
        let (prefix, has_choice) = (self.prefix.text(), self.choices().values().any(|values| values.len() > 1));
        let held = if has_choice { Live::read(&cx.client, prefix).await?.contents } else { Contents::new() };
        note_write(cx, Writer::new(cx, prefix).write(&self.contents(&held)?, cx.recall(SEEN)).await?);
        cx.forget(STRAYS);
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        if self.clear_on_deletion.is_true() {
            // Never the empty prefix, which would mean every key.
            let prefix = self.id.non_empty().ok_or_else(|| Error::new("the state holds no prefix"))?;
            let range = |it: &Part| if it.is_prefix { KeyRange::prefix(&it.name) } else { KeyRange::single(&it.name) };
            for range in KeyRange::prefix(prefix).without(cx.spared().iter().map(range).collect()) {
                delete_seen(cx, &range, &format!("keys under {prefix:?}")).await?;
            }
        }
        Ok(())
    }
}

impl KeyPrefix {
    /// The blocks by key, leaving out those whose name is still unknown. Upstream lets a key be given twice.
    fn entries(&self) -> BTreeMap<&[u8], Vec<&Entry>> {
        let mut by_key = BTreeMap::<_, Vec<_>>::new();
        for entry in self.keys.items().iter().filter(|entry| entry.key.is_known()) {
            by_key.entry(entry.key.text().as_bytes()).or_default().push(entry);
        }
        by_key
    }

    fn is_mapped(&self, key: &[u8]) -> bool {
        self.values.get().zip(str::from_utf8(key).ok()).is_some_and(|(values, key)| values.contains_key(key))
    }

    /// Whether a key that has no block is shown in `values`.
    fn prefers_map(&self, cx: &Cx) -> bool {
        let is_used = |argument| cx.may_be_configured(Self::ABOUT.name, argument);
        self.values.is_known() || cx.is_importing() && is_used("values") && !is_used("keys")
    }

    /// The values that each key may have, as far as they are known.
    fn choices(&self) -> BTreeMap<&[u8], Vec<Vec<u8>>> {
        let mapped = self.values.get().into_iter().flatten();
        let mut choices: BTreeMap<_, _> =
            mapped.map(|(key, text)| (key.as_bytes(), vec![text.clone().into()])).collect();
        for (key, entries) in self.entries() {
            choices.entry(key).or_default().extend(entries.iter().filter_map(|entry| entry.payload.bytes()));
        }
        choices
    }

    fn contents(&self, held: &Contents) -> Result<Contents> {
        let choose = |(key, values): (&[u8], Vec<Vec<u8>>)| {
            let kept = held.get(key).filter(|value| values.contains(value)).cloned();
            let value = kept.or_else(|| values.into_iter().max());
            Ok((key.to_vec(), value.ok_or_else(|| Error::new("a key's value is missing"))?))
        };
        self.choices().into_iter().map(choose).collect()
    }

    /// Names the keys that a create would delete or overwrite.
    fn overwritten(&self, live: &Live) -> Option<String> {
        let planned = self.choices();
        let is_kept = |key: &[u8], value: &Vec<u8>| planned.get(key).is_some_and(|values| values.contains(value));
        let lost: Vec<_> =
            live.contents.iter().filter(|(key, value)| !is_kept(key, value)).map(|(key, _)| key).collect();
        (!lost.is_empty()).then(|| sample(self.prefix.text(), lost.len(), lost))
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

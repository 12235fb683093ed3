//! `etcd_role`.

use std::collections::{BTreeMap, BTreeSet};

use super::key_range::Bounds;
use super::wording::{changed_by_others, warn_of_adoption};
use super::{Cx, client_before_create, may_have_happened, takeover};
use crate::clients::etcd::{Access, Client, Grant, KeyRange};
use crate::framework::prelude::*;
use crate::planning::etcd::ranges::UNBOUNDED;

const ACCESS_NAMES: [(&str, Access); 3] =
    [("read", Access::Read), ("write", Access::Write), ("readwrite", Access::ReadWrite)];

/// A role, with all its permissions.
#[derive(Model)]
pub struct Role {
    /// The role's name.
    id: Field<String>,
    /// The name by which users are given the role.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// One block for each range of keys. Permissions that are not listed are revoked.
    #[tf(block, set)]
    permissions: Field<Vec<Permission>>,
}

/// Access to a key or a range of keys.
#[derive(Clone, Model)]
struct Permission {
    /// What the role may do with the keys. `write` does not include reading.
    #[tf(default = "write", one_of = ACCESS_NAMES.map(|(name, _)| name))]
    permission: Field<String>,
    /// The key, or the first key of the range.
    #[tf(required, check = check::text(first_key))]
    key: Field<String>,
    /// The key at which the range ends, itself excluded. `"\u0000"` means no upper bound. Leave it
    /// out, or repeat `key`, to grant `key` alone.
    #[tf(optional, non_empty)]
    range_end: Field<String>,
}

fn first_key(key: &str) -> Result<(), String> {
    let advice = r#"must not be empty. To grant every key, set both `key` and `range_end` to "\u0000""#;
    if key.is_empty() { Err(advice.to_owned()) } else { Ok(()) }
}

impl Permission {
    /// Upstream documents an end that equals the key as "this key alone". To etcd that range is empty: 3.4 stores it
    /// and grants nothing, and later releases refuse it.
    fn repeats_key(&self) -> bool {
        self.key == self.range_end && self.key.text() != UNBOUNDED
    }

    /// `None` while any part is unknown.
    fn grant(&self) -> Option<Grant> {
        let mut grant = self.as_written()?;
        if self.repeats_key() {
            grant.range.end.clear();
        }
        Some(grant)
    }

    /// An empty range that upstream stored counts, so that switching gives nobody access.
    fn is_met_by(&self, held: &Grant) -> bool {
        [self.grant(), self.as_written()].iter().flatten().any(|grant| grant == held)
    }

    fn as_written(&self) -> Option<Grant> {
        let (_, access) = ACCESS_NAMES.into_iter().find(|(name, _)| *name == self.permission.text())?;
        let range = KeyRange::new(self.key.get()?.as_str(), self.range_end.text());
        (!self.range_end.is_unknown()).then_some(Grant { range, access })
    }

    fn showing(grant: &Grant) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let name =
            ACCESS_NAMES.into_iter().find(|(_, access)| *access == grant.access).map(|(name, _)| name.to_owned());
        Self {
            permission: name.into(),
            key: text(&grant.range.start).into(),
            range_end: Some(text(&grant.range.end)).filter(|end| !end.is_empty()).into(),
        }
    }
}

impl Resource for Role {
    type Client = Client;
    const ABOUT: About =
        About::resource("etcd_role", Upstream::Sdk, Loses::Nothing, "index/Role").deleted_first().import_id("NAME");

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut granted = BTreeMap::new();
        for permission in self.permissions.items() {
            if !permission.repeats_key() {
                let (key, range_end) = (permission.key.clone(), permission.range_end.clone());
                Bounds { key, range_end }.validate("permissions", diagnostics);
            }
            if let Some(Grant { range, access }) = permission.grant()
                && *granted.entry(range).or_insert(access) != access
            {
                let key = permission.key.text();
                let problem = format!("The range at {key:?} has two different permissions. Give it one: `readwrite`.");
                diagnostics.invalid("permissions", problem);
            }
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(name) = self.name.get() else { return Ok(()) };
        let exists = match client_before_create(plan).await {
            Some(client) => matches!(client.role_grants(name).await, Ok(Some(_))),
            None => false,
        };
        if exists {
            warn_of_adoption(plan, "name", "role", name);
        }
        takeover::note_warning(plan, name, exists);
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        let held = cx.client.role_grants(self.name.text()).await?;
        let revokes =
            held.as_ref().is_some_and(|held| !self.hides_grants(held) && !held.iter().all(|grant| self.wants(grant)));
        let overwritten = revokes.then(|| format!("the permissions of the role {:?}", self.name.text()));
        takeover::check::<Self>(cx, self.name.text(), overwritten)?;
        // A role that was there before gets its id last: a failure would taint it, and so delete it.
        if held.is_none() {
            let added = cx.client.add_role(self.name.text()).await;
            if may_have_happened(&added) {
                self.id = self.name.clone();
            }
            added?;
        }
        self.set_grants(&cx.client, held.unwrap_or_default()).await.at("permissions")?;
        self.id = self.name.clone();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let Some(mut held) = cx.client.role_grants(self.id.text()).await? else { return Ok(Presence::Gone) };
        self.name = self.id.clone();
        if !self.hides_grants(&held) {
            held.sort();
            held.dedup();
            let stored = self.permissions.items();
            let met = stored.iter().filter(|it| held.iter().any(|grant| it.is_met_by(grant))).cloned();
            let others = held.iter().filter(|grant| !stored.iter().any(|it| it.is_met_by(grant)));
            self.permissions = Field::Known(met.chain(others.map(Permission::showing)).collect());
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        let held = cx.client.role_grants(self.name.text()).await?.unwrap_or_default();
        let was_added = |grant: &Grant| !prior.wants(grant) && !self.wants(grant);
        let was_revoked = |it: &Permission| {
            it.grant().is_some_and(|grant| prior.wants(&grant)) && !held.iter().any(|grant| it.is_met_by(grant))
        };
        if !self.hides_grants(&held) && (held.iter().any(was_added) || self.permissions.items().iter().any(was_revoked))
        {
            return Err(changed_by_others(&format!("the permissions of the role {:?}", self.name.text())).into());
        }
        self.set_grants(&cx.client, held).await.at("permissions")
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(cx.client.delete_role(self.id.text()).await?)
    }
}

impl Role {
    fn wants(&self, grant: &Grant) -> bool {
        self.permissions.items().iter().any(|permission| permission.is_met_by(grant))
    }

    /// Since 3.5, etcd shows one built-in grant for `root` in place of those that it stores.
    fn hides_grants(&self, held: &[Grant]) -> bool {
        self.name.text() == "root" && matches!(held, [only] if only.range.start.is_empty())
    }

    async fn set_grants(&self, client: &Client, held: Vec<Grant>) -> transport::Result<()> {
        let role = self.name.text();
        let mut surplus: BTreeMap<KeyRange, Vec<Access>> = BTreeMap::new();
        if !self.hides_grants(&held) {
            held.into_iter().for_each(|grant| surplus.entry(grant.range).or_default().push(grant.access));
        }
        let is_held = |grant: &Grant| surplus.get(&grant.range).is_some_and(|held| *held == [grant.access]);
        let choose = |permission: &Permission| permission.as_written().filter(is_held).or_else(|| permission.grant());
        for grant in self.permissions.items().iter().filter_map(choose).collect::<BTreeSet<_>>() {
            match surplus.remove(&grant.range) {
                Some(held) if held == [grant.access] => continue,
                // Where two ranges share a start, etcd adds a second entry instead of changing the first.
                Some(_) => client.revoke(role, &grant.range).await?,
                None => {}
            }
            client.grant(role, &grant).await?;
        }
        // Last, so that moving a range's bounds never takes away access that both versions give.
        for range in surplus.keys() {
            client.revoke(role, range).await?;
        }
        Ok(())
    }
}

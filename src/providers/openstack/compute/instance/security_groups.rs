//! `security_groups`, which an instance may share with the owners of its ports.

use super::Instance;
use crate::clients::openstack::neutron;
use crate::clients::openstack::nova::{self, Details, Server};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::json::text;

/// Private state: the instance was created with `security_groups = []`, to which Nova answers with the default group.
pub const LEFT_TO_NOVA: &str = "groups_left_to_nova";
/// Private state: the instance names groups and is given a port, whose other groups are its owner's business.
const SHARED: &str = "groups_shared";
/// Private state: the names of the groups that the given ports had before the instance named them.
const PORTS_OWN: &str = "groups_of_ports";

fn shown(details: &Details) -> Vec<&str> {
    let groups = details.json["security_groups"].as_array().into_iter().flatten();
    groups.filter_map(|group| group["name"].as_str()).collect()
}

/// For each configured `network`, whether it gives a port.
fn gives_port(cx: &Cx) -> impl Iterator<Item = bool> {
    cx.config().get("network").items().iter().map(|network| !network.get("port").is_empty())
}

fn is_shared(cx: &Cx) -> bool {
    !cx.config().get("security_groups").is_empty() && gives_port(cx).any(|is_given| is_given)
}

impl Instance {
    /// Nova tells names only. A group that state has by its id keeps that spelling.
    pub(super) async fn take_security_groups(&mut self, details: &Details, cx: &Cx) -> Result<()> {
        let spellings = self.group_spellings(cx).await?;
        let mut names = shown(details);
        if cx.recall(SHARED) == Some(true) {
            names.retain(|name| spellings.contains_key(*name));
        }
        let spelt = names.into_iter().map(|name| spellings.get(name).map_or(name, String::as_str).to_owned());
        self.security_groups.set(spelt.collect::<Vec<_>>());
        Ok(())
    }

    /// At boot, Nova puts the groups only on ports that it makes itself.
    pub(super) async fn put_groups_on_given_ports(&self, server: &Server, built: &Details, cx: &Cx) {
        if !is_shared(cx) {
            return;
        }
        cx.remember(SHARED, true);
        let add = async {
            let (wanted, present) = (self.group_spellings(cx).await?, shown(built));
            let (own, missing): (Map, Map) = wanted.into_iter().partition(|(name, _)| present.contains(&name.as_str()));
            remember_own(own.into_keys().collect(), cx);
            for group in missing.values() {
                add(server, group).await?;
            }
            Ok::<(), Error>(())
        };
        // The instance is sound, so it is not tainted. The next plan shows what is missing.
        if let Err(error) = add.await {
            cx.warn("security_groups", "The instance's ports lack a security group", error.cause.to_string());
        }
    }

    /// Adds before it removes, so that traffic which both groups allow is never cut.
    pub(super) async fn change_security_groups(
        &self,
        prior: &Self,
        server: &Server,
        now: &Details,
        cx: &Cx,
    ) -> Result<()> {
        if self.security_groups != prior.security_groups {
            let (wanted, before) = (self.group_spellings(cx).await?, prior.group_spellings(cx).await?);
            // A name and an id may be two spellings of one group. Two ids are two groups, even of one name.
            let is_in = |others: &Map, name: &String, entry: &String| {
                others.get(name).is_some_and(|other| other == entry || other == name || entry == name)
            };
            let mut own: Vec<String> = cx.recall(PORTS_OWN).unwrap_or_default();
            for (name, group) in wanted.iter().filter(|(name, entry)| !is_in(&before, name, entry)) {
                own.retain(|it| it != name);
                if shown(now).contains(&name.as_str()) && !before.contains_key(name) {
                    own.push(name.clone());
                }
                match add(server, group).await {
                    // The interfaces that this update goes on to attach get the groups then.
                    Err(refusal)
                        if refusal.message.contains("on any ports") && self.has_other_interfaces(prior, cx) => {}
                    added => added?,
                }
            }
            for (name, group) in before.iter().filter(|(name, entry)| !is_in(&wanted, name, entry)) {
                if own.contains(name) {
                    let detail = "The port had it before the instance named it. To remove it, change the port.";
                    cx.warn("security_groups", format!("The group {name:?} stays on the instance's port"), detail);
                } else {
                    nova::unless_missing(
                        server.post("action", &json!({"removeSecurityGroup": {"name": group}})).await,
                    )?;
                }
            }
            own.retain(|name| wanted.contains_key(name));
            remember_own(own, cx);
            cx.forget(LEFT_TO_NOVA);
        }
        if is_shared(cx) {
            cx.remember(SHARED, true)
        } else {
            cx.forget(SHARED)
        }
        Ok(())
    }

    /// None if the configuration leaves the groups to Nova. Of several with one name, the project's own is meant.
    pub(super) async fn configured_group_ids(&self, server: &Server, cx: &Cx) -> Result<Vec<String>> {
        if cx.config().get("security_groups").is_empty() {
            return Ok(Vec::new());
        }
        let (groups, owner) =
            (self.collection_of(cx, neutron::SECURITY_GROUPS).await?, server.show().await?.json["tenant_id"].take());
        let mut ids = Vec::new();
        for (name, entry) in self.group_spellings(cx).await? {
            let query = vec![(if name == entry { "name" } else { "id" }.to_owned(), entry.clone())];
            let mut found = groups.list(&query).await?;
            if found.iter().any(|group| group["project_id"] == owner) {
                found.retain(|group| group["project_id"] == owner);
            }
            // A group without a name is shown by its id.
            let is_id = found.is_empty() && uuid::Uuid::try_parse(&entry).is_ok();
            ids.push(if is_id {
                entry
            } else {
                text(&exactly_one(neutron::SECURITY_GROUPS, found, &query)?["id"]).to_owned()
            });
        }
        Ok(ids)
    }

    /// The entries of `security_groups`, each under its group's name.
    async fn group_spellings(&self, cx: &Cx) -> Result<Map> {
        let mut spellings = Map::new();
        for entry in self.security_groups.items() {
            let mut group = None;
            if uuid::Uuid::try_parse(entry).is_ok() {
                group = self.collection_of(cx, neutron::SECURITY_GROUPS).await?.get(entry).await.or_absent()?;
            }
            // Nova shows the id of a group that has no name.
            let name = group.as_ref().and_then(|group| group["name"].as_str()).filter(|name| !name.is_empty());
            spellings.insert(name.unwrap_or(entry).to_owned(), entry.clone());
        }
        Ok(spellings)
    }
}

/// Nova removes a group from all ports or from none, so this holds only where it made none of them.
fn remember_own(names: Vec<String>, cx: &Cx) {
    if is_shared(cx) && gives_port(cx).all(|is_given| is_given) && !names.is_empty() {
        cx.remember(PORTS_OWN, names);
    } else {
        cx.forget(PORTS_OWN);
    }
}

async fn add(server: &Server, group: &str) -> transport::Result<()> {
    match server.post("action", &json!({"addSecurityGroup": {"name": group}})).await {
        // Some of the ports have it already, or our first request did arrive.
        Err(refusal) if refusal.message.contains("Duplicate items") => Ok(()),
        other => other,
    }
}

//! Finding what holds a node template or a cloud credential.

use async_trait::async_trait;

use super::cluster_v2::CLUSTERS;
use crate::clients::rancher2::norman::{NODE_POOLS, NODE_TEMPLATES, NODES};
use crate::clients::rancher2::steve::LOCAL;
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::engine::{Holder, Holders, refers};
use crate::transport::json::text;

pub const OF_TEMPLATE: &[&dyn Holders] = &[&Users(&NODE_POOLS, "nodeTemplateId"), &Users(&NODES, "nodeTemplateId")];
pub const OF_CREDENTIAL: &[&dyn Holders] = &[&Users(&NODE_TEMPLATES, "cloudCredentialId"), &Clusters];

/// Norman objects with the held one's id in this field.
struct Users(&'static Type, &'static str);

#[async_trait]
impl Holders for Users {
    async fn of(&self, object: &Value, call: &Call) -> Result<Vec<Holder>> {
        let filter = [(self.1.to_owned(), object.get("id").as_id_part())];
        let users = call.connected::<Client>()?.objects(self.0).list(&filter).await?;
        let holder = |user: &Json| {
            let removal = user["state"].as_str().filter(|state| *state == "removing");
            Holder::new(self.0.noun, text(&user["id"]), text(&user["name"])).passing(removal)
        };
        Ok(users.iter().map(holder).collect())
    }
}

/// The provisioning clusters that use a credential.
struct Clusters;

#[async_trait]
impl Holders for Clusters {
    async fn of(&self, credential: &Value, call: &Call) -> Result<Vec<Holder>> {
        let id = credential.get("id").as_id_part();
        let places = ["spec.cloudCredentialSecretName", "spec.rkeConfig.machinePools.cloudCredentialSecretName"];
        let clusters = call.connected::<Client>()?.steve(LOCAL, &CLUSTERS).list().await?;
        let holder = |cluster: &Json| {
            let removal = cluster["metadata"]["deletionTimestamp"].is_string().then_some("removing");
            Holder::new("cluster", text(&cluster["id"]), "").passing(removal)
        };
        Ok(clusters.iter().filter(|it| places.iter().any(|path| refers(it, path, &id))).map(holder).collect())
    }
}

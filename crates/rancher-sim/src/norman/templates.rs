//! RKE1's node templates, and the pools that are made from them.

use serde_json::{Value, json};

use super::{Removal, Type, activate_later, body, require_reference};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, Release, World};

const TEMPLATE_FIELDS: &str = "name description authCertificateAuthority authKey cloudCredentialId engineEnv:map \
    engineInsecureRegistry:list engineInstallURL=https://releases.rancher.com/install-docker/28.1.sh engineLabel:map \
    engineOpt:map engineRegistryMirror:list engineStorageDriver nodeTaints:any useInternalIpAddress:flag=true \
    labels:map annotations:map";
const POOL_FIELDS: &str = "name clusterId hostnamePrefix nodeTemplateId quantity:number=1 \
    deleteNotReadyAfterSecs:number drainBeforeDelete:flag controlPlane:flag etcd:flag worker:flag nodeTaints:any \
    labels:map annotations:map";

pub(super) static NODE_TEMPLATE: Type = Type {
    until: Release::V2_11,
    fixed: &["useInternalIpAddress"],
    maps: &["serverLabels"],
    admit: admit_template,
    name: |of, _| format!("cattle-global-nt:{}", of.generated_name()),
    created: |world, template| {
        activate_later(world, Kind::NodeTemplate, template);
        world.change_later(1, Kind::NodeTemplate, text(&template["id"]), |template| {
            template["annotations"]["ownerBindingsCreated"] = "true".into();
        });
    },
    deleted: |world, template| {
        if world.all(Kind::NodePool).any(|pool| pool["nodeTemplateId"] == template["id"]) {
            return Err(Reply::not_allowed("Template is in use by a node pool."));
        }
        if world.held.contains(text(&template["id"])) {
            return Err(Reply::not_allowed("Template is in use by a node."));
        }
        Ok(Removal::Lingering)
    },
    ..Type::new(Kind::NodeTemplate, "nodeTemplate", TEMPLATE_FIELDS)
};

pub(super) static NODE_POOL: Type = Type {
    required: &["clusterId", "hostnamePrefix", "nodeTemplateId"],
    fixed: &["clusterId", "name"],
    admit: |world, sent, _| {
        require_reference(world, sent, "clusterId", Kind::Cluster)?;
        require_reference(world, sent, "nodeTemplateId", Kind::NodeTemplate)
    },
    name: |of, pool| format!("{}:{}", text(&pool["clusterId"]), of.given_name(pool)),
    created: |world, pool| activate_later(world, Kind::NodePool, pool),
    deleted: |_, _| Ok(Removal::Lingering),
    ..Type::new(Kind::NodePool, "nodePool", POOL_FIELDS)
};

/// Runs on what was sent, not on the merged object: so every PUT of a template must repeat its config.
fn admit_template(world: &World, sent: &mut Value, _: Option<&Value>) -> Outcome<()> {
    let config = body::config_name(sent)?;
    if sent[&config] == json!({}) {
        return Err(body::no_config());
    }
    let driver = config.trim_end_matches("Config");
    sent["driver"] = driver.into();
    strip_credential(world, driver, sent)
}

/// A template does not store the fields that its credential supplies.
fn strip_credential(world: &World, driver: &str, template: &mut Value) -> Outcome<()> {
    let id = text(&template["cloudCredentialId"]);
    if id.is_empty() {
        return Ok(());
    }
    let credential =
        world.get(Kind::CloudCredential, id).ok_or_else(|| Reply::not_found("cloud credential not found"))?;
    let supplied = &credential[format!("{driver}credentialConfig")];
    if let Some(config) = template[format!("{driver}Config")].as_object_mut() {
        config.retain(|name, _| supplied.get(name).is_none());
    }
    Ok(())
}

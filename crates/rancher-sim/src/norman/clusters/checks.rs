//! What Rancher refuses of a cluster.

use serde_json::Value;

use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

pub(super) fn admit(world: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    check_endpoint(&sent["localClusterAuthEndpoint"], stored)?;
    if let Some(stored) = stored {
        check_upgrade(sent, stored)?;
    }
    check_hosted(world, sent, stored.is_none())?;
    check_name(world, text(&sent["name"]), stored)?;
    if sent["enableNetworkPolicy"] == true && (sent["k3sConfig"].is_object() || sent["rke2Config"].is_object()) {
        if stored.is_some() {
            return Err(Reply::error(
                422,
                "InvalidOption",
                "enableNetworkPolicy should be false for k3s or rke2 clusters",
            ));
        }
        sent["enableNetworkPolicy"] = false.into();
    }
    Ok(())
}

/// Even an update must repeat the name.
fn check_name(world: &World, name: &str, stored: Option<&Value>) -> Outcome<()> {
    let is_rival = |other: &Value| {
        let is_another = stored.is_none_or(|stored| stored["id"] != other["id"]);
        is_another && other["state"] != "removing" && text(&other["name"]).eq_ignore_ascii_case(name)
    };
    if name.is_empty() {
        Err(Reply::invalid_field("MissingRequired", "Cluster name"))
    } else if !name.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-') {
        Err(Reply::invalid_field("InvalidFormat", "name"))
    } else if world.all(Kind::Cluster).any(is_rival) {
        Err(Reply::invalid_field("NotUnique", "Cluster name"))
    } else {
        Ok(())
    }
}

fn check_endpoint(endpoint: &Value, stored: Option<&Value>) -> Outcome<()> {
    if endpoint["enabled"] != true {
        return Ok(());
    }
    if !stored.is_some_and(|cluster| matches!(text(&cluster["driver"]), "" | "imported" | "k3s" | "rke2")) {
        return Err(Reply::error(422, "InvalidState", "Can only enable LocalClusterAuthEndpoint with RKE2, or K3s"));
    }
    if !text(&endpoint["caCerts"]).is_empty() && text(&endpoint["fqdn"]).is_empty() {
        return Err(Reply::error(422, "MissingRequired", "CACerts defined but FQDN is not defined"));
    }
    Ok(())
}

fn check_upgrade(sent: &Value, stored: &Value) -> Outcome<()> {
    for key in ["k3sConfig", "rke2Config"].into_iter().filter(|key| sent[key].is_object()) {
        let has_version = !text(&sent[key]["kubernetesVersion"]).is_empty();
        if has_version && key == "k3sConfig" && stored[key].is_null() {
            return Err(invalid("k3sConfig cannot be changed from nil"));
        }
        if !has_version || stored["version"].is_null() {
            return Err(Reply::error(409, "Conflict", "k3s version upgrade is not ready, try again later"));
        }
    }
    Ok(())
}

fn check_hosted(world: &World, sent: &Value, is_new: bool) -> Outcome<()> {
    let services = [
        ("aksConfig", "azureCredentialSecret"),
        ("eksConfig", "amazonCredentialSecret"),
        ("gkeConfig", "googleCredentialSecret"),
    ];
    for (key, credential) in services.into_iter().filter(|(key, _)| sent[key].is_object()) {
        let config = &sent[key];
        if world.get(Kind::CloudCredential, text(&config[credential])).is_none() {
            return Err(Reply::not_found("error accessing cloud credential"));
        }
        if is_new && config["imported"] == true {
            continue;
        }
        let lacks_subnets = config["subnets"].as_array().is_none_or(Vec::is_empty);
        let has_groups = config["securityGroups"].as_array().is_some_and(|groups| !groups.is_empty());
        let privacy = &config["privateClusterConfig"];
        let faults = [
            (config["kubernetesVersion"] == "", "cluster kubernetes version cannot be empty string"),
            (config["nodePools"].as_array().is_some_and(Vec::is_empty), "must have at least one node pool"),
            (
                config["publicAccess"] == false && config["privateAccess"] == false,
                "public access, private access, or both must be enabled",
            ),
            (is_new && has_groups && lacks_subnets, "subnets must be provided if security groups are provided"),
            (
                is_new && privacy["enablePrivateEndpoint"] == true && privacy["enablePrivateNodes"] != true,
                "private endpoint requires private nodes",
            ),
            (
                is_new && key == "gkeConfig" && text(&config["region"]).is_empty() && text(&config["zone"]).is_empty(),
                "must provide region or zone",
            ),
        ];
        if let Some((_, message)) = faults.into_iter().find(|(applies, _)| *applies) {
            return Err(invalid(message));
        }
    }
    Ok(())
}

fn invalid(message: &str) -> Reply {
    Reply::error(422, "InvalidBodyContent", message)
}

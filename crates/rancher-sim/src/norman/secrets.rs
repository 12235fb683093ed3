//! Kubernetes secrets, which Norman shows as three types, each for a whole project or for one namespace.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use super::{Scope, Type};
use crate::exchange::{Outcome, Reply, text};
use crate::world::{Kind, World};

const OPAQUE: &str = "name namespaceId description data:map labels:map annotations:map";
const TLS: &str = "name namespaceId description certs key labels:map annotations:map";
/// The registries are one JSON text in the secret, so a PUT replaces them all.
const DOCKER: &str = "name namespaceId description registries:any labels:map annotations:map";

pub(super) static SECRET: Type = secret(Kind::Secret, "secret", OPAQUE);
pub(super) static CERTIFICATE: Type = secret(Kind::Certificate, "certificate", TLS);
pub(super) static DOCKER_CREDENTIAL: Type = secret(Kind::DockerCredential, "dockerCredential", DOCKER);
pub(super) static NAMESPACED_SECRET: Type = namespaced(Kind::NamespacedSecret, "namespacedSecret", OPAQUE);
pub(super) static NAMESPACED_CERTIFICATE: Type = namespaced(Kind::NamespacedCertificate, "namespacedCertificate", TLS);
pub(super) static NAMESPACED_DOCKER_CREDENTIAL: Type =
    namespaced(Kind::NamespacedDockerCredential, "namespacedDockerCredential", DOCKER);

fn kinds() -> impl Iterator<Item = Kind> {
    super::TYPES.iter().filter(|of| of.scope == Scope::Project).map(|of| of.kind)
}

const fn secret(kind: Kind, id: &'static str, fields: &'static str) -> Type {
    Type {
        scope: Scope::Project,
        required: &["name"],
        fixed: &["name", "namespaceId"],
        passwords: &["key"],
        admit,
        name: |_, secret| id_of(secret),
        shown: |_, secret| hide_passwords(secret),
        ..Type::new(kind, id, fields)
    }
}

const fn namespaced(kind: Kind, id: &'static str, fields: &'static str) -> Type {
    Type { required: &["name", "namespaceId"], ..secret(kind, id, fields) }
}

/// A project's own secrets are in the namespace that backs it.
fn id_of(secret: &Value) -> String {
    match text(&secret["namespaceId"]) {
        "" => format!("{}:{}", text(&secret["projectId"]).replace(':', "-"), text(&secret["name"])),
        namespace => format!("{namespace}:{}", text(&secret["name"])),
    }
}

fn admit(world: &World, sent: &mut Value, stored: Option<&Value>) -> Outcome<()> {
    let mut data = sent["data"].as_object().into_iter().flatten();
    if data.any(|(_, value)| BASE64_STANDARD.decode(text(value).replace('\n', "")).is_err()) {
        return Err(Reply::error(400, "BadRequest", "illegal base64 data"));
    }
    // Rancher goes on to check that the two belong together.
    let (certs, key) = (text(&sent["certs"]), text(&sent["key"]));
    if !(certs.is_empty() || key.is_empty() || certs.contains("CERTIFICATE-----") && key.contains("KEY-----")) {
        return Err(Reply::invalid_field("InvalidBodyContent", "certs"));
    }
    if stored.is_some() {
        return Ok(());
    }
    let cluster = text(&sent["projectId"]).split(':').next().unwrap_or_default();
    match text(&sent["namespaceId"]) {
        "" if world.get(Kind::Project, text(&sent["projectId"])).is_none() => {
            return Err(Reply::invalid_field("InvalidReference", "projectId"));
        }
        name if !name.is_empty() && world.get(Kind::Namespace, &format!("{cluster}/{name}")).is_none() => {
            return Err(Reply::not_found(format!("namespaces \"{name}\" not found")));
        }
        _ => {}
    }
    if kinds().any(|kind| world.get(kind, &format!("{cluster}/{}", id_of(sent))).is_some()) {
        return Err(Reply::error(409, "AlreadyExists", format!("secrets {} already exists", sent["name"])));
    }
    Ok(())
}

fn hide_passwords(secret: &mut Value) {
    let registries = secret.get_mut("registries").and_then(Value::as_object_mut);
    for login in registries.into_iter().flat_map(|it| it.values_mut()).filter_map(Value::as_object_mut) {
        login.remove("password");
    }
}

pub(super) fn remove_where(world: &mut World, is_doomed: impl Fn(&Value) -> bool) {
    for kind in kinds() {
        let ids: Vec<_> = world.all(kind).filter(|it| is_doomed(it)).map(|it| it["id"].clone()).collect();
        for id in ids {
            world.remove(kind, text(&id));
        }
    }
}

//! An administrator's credentials for a cluster: a new key, and a certificate that the cluster's authority signs.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rcgen::{CertificateParams, DistinguishedName, DnType, KeyPair};

use crate::planning::yaml;
use crate::providers::openstack::shared::prelude::*;

const CERTIFICATES: Kind =
    Kind::new(ServiceType::ContainerInfra, "certificates", "certificate", "certificates").unwrapped();

/// The private key and the request for its certificate, in PEM.
fn new_identity() -> Result<(String, String), rcgen::Error> {
    let (key, mut request) = (KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?, CertificateParams::default());
    request.distinguished_name = DistinguishedName::new();
    request.distinguished_name.push(DnType::CommonName, "admin");
    request.distinguished_name.push(DnType::OrganizationName, "system:masters");
    request.distinguished_name.push(DnType::OrganizationalUnitName, "terraform");
    Ok((key.serialize_pem(), request.serialize_request(&key)?.pem()?))
}

pub async fn issue(magnum: &Service, cluster_id: &str, name: &str, host: &str) -> Result<Map> {
    let certificates = magnum.collection(CERTIFICATES);
    let pem =
        |reply: Json| reply["pem"].as_str().map(str::to_owned).ok_or_else(|| Error::new("Magnum gave no certificate"));
    let authority = pem(certificates.get(cluster_id).await?)?;
    let (key, request) = new_identity().map_err(|error| Error::new(format!("no key could be made: {error}")))?;
    // Magnum keeps nothing of it, so it may be sent again.
    let signing = certificates.request(transport::http::Method::POST, &[])?.read_only();
    let certificate =
        pem(certificates.call(signing.json(&json!({"cluster_uuid": cluster_id, "csr": request}))).await?)?;

    let (user, encoded) = (format!("{name}-admin"), |pem: &str| BASE64_STANDARD.encode(pem));
    let config = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": name, "cluster": {"server": host, "certificate-authority-data": encoded(&authority)}}],
        "users": [{"name": user, "user": {"client-certificate-data": encoded(&certificate), "client-key-data": encoded(&key)}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": user}}],
        "current-context": name,
    });
    let entries = [
        ("raw_config", yaml::render(&config)),
        ("host", host.to_owned()),
        ("cluster_ca_certificate", authority),
        ("client_certificate", certificate),
        ("client_key", key),
    ];
    Ok(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

//! `ovh_cloud_project_kube_oidc` and its data source.

use std::time::Duration;

use super::{CLUSTERS_PATH, InCluster, TIMEOUTS};
use crate::providers::ovh::prelude::*;
use crate::providers::ovh::registry::Feature;

const NAME: &str = "ovh_cloud_project_kube_oidc";
const OIDC: Feature = Feature {
    flat: Flat::new(CLUSTERS_PATH, "id").document("openIdConnect"),
    parent: "kube_id",
    below: "openIdConnect",
    is_on: |settings| settings["clientId"] != "",
};
/// A cluster is slower to show this change than any other.
const TIME_TO_BEGIN: Duration = Duration::from_secs(20);

/// Lets people log in to a cluster's API server through an OpenID Connect provider.
#[derive(Model)]
#[tf(camel_case)]
pub struct Oidc {
    #[tf(flatten)]
    cluster: InCluster,
    /// The client for which tokens must be issued.
    #[tf(required, non_empty)]
    client_id: Field<String>,
    /// The provider's URL.
    #[tf(required, non_empty)]
    issuer_url: Field<String>,
    /// The certificate of the authority that signed the provider's: PEM, in base64.
    #[tf(optional, wire = "caContent")]
    oidc_ca_content: Field<String>,
    /// The claim that holds the user's name. Without it, that is `sub`.
    #[tf(optional, wire = "usernameClaim")]
    oidc_username_claim: Field<String>,
    /// What is put before each user's name. `-` stands for nothing.
    #[tf(optional, wire = "usernamePrefix")]
    oidc_username_prefix: Field<String>,
    /// The claims that hold the user's groups.
    #[tf(optional, wire = "groupsClaim")]
    oidc_groups_claim: Field<Vec<String>>,
    /// What is put before each group's name.
    #[tf(optional, wire = "groupsPrefix")]
    oidc_groups_prefix: Field<String>,
    /// The claims that a token must have, each as `name=value`.
    #[tf(optional, unordered, wire = "requiredClaim")]
    oidc_required_claim: Field<Vec<String>>,
    /// The algorithms with which a token may be signed, such as `RS256`.
    #[tf(optional, unordered, wire = "signingAlgorithms")]
    oidc_signing_algs: Field<Vec<String>>,
}

impl Managed for Oidc {
    type Client = Api;

    const ABOUT: About = About::resource(NAME, Upstream::Sdk, Loses::Nothing, "CloudProject/KubeOidc")
        .import_id("SERVICE_NAME/KUBE_ID")
        .timeouts(TIMEOUTS)
        .deleted_first();
    const REST: Rest =
        Rest::object(&OIDC, Proof::Address("kube_id")).keyed_by("kube_id").id("{service_name}/{kube_id}");

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        engine::create(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        engine::update(self, prior, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        engine::delete(self, cx).await?;
        self.cluster.redeployed(TIME_TO_BEGIN, cx).await
    }
}

/// Reads a cluster's OpenID Connect settings. Only `service_name` and `kube_id` choose them.
#[derive(Model)]
pub struct OidcLookup {
    #[tf(flatten, each = Feature::shown, with = (["kube_id"], Attribute::required))]
    oidc: Oidc,
}

impl Lookup for OidcLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "CloudProject/getKubeOidc");
    const DIALECT: &'static dyn Dialect = &OIDC;
    const KEY: Option<&'static str> = Some("kube_id");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        let Oidc { cluster, client_id, issuer_url, .. } = &mut self.oidc;
        cluster.project.id.set([cluster.kube_id.text(), client_id.text(), issuer_url.text()].join("-"));
        Ok(())
    }
}

//! `rancher2_catalog_v2`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{InCluster, about};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::charts::{REPOSITORIES, download_progress};
use crate::engine::prelude::*;
use crate::model::Conversion;
use crate::providers::rancher2::dialect::Steve;
use crate::transport::json::text;

const DEFAULT_BRANCH: &str = "master";

/// A repository of Helm charts in one cluster: an HTTP index, an OCI registry or a Git repository.
///
/// A create or update ends when Rancher has read the repository, and fails if it cannot.
#[derive(Model)]
pub struct Catalog {
    #[tf(flatten)]
    object: InCluster,
    #[tf(flatten, under = "spec")]
    spec: Spec,
}

#[derive(Model)]
#[tf(camel_case)]
struct Spec {
    /// The address of a Helm repository, or of an OCI registry as `oci://…`.
    #[tf(optional, conflicts_with = ["git_repo"])]
    url: Field<String>,
    /// The address of a Git repository that holds charts.
    #[tf(optional)]
    git_repo: Field<String>,
    /// The branch of `git_repo`. Defaults to `master`.
    #[tf(optional, computed)]
    git_branch: Field<String>,
    /// Whether Rancher reads the repository.
    #[tf(default = true)]
    enabled: Field<bool>,
    /// The certificate of an authority to trust, in base64.
    #[tf(optional, check = check::text(is_base64), same_as = |a, b| unbroken(a) == unbroken(b), convert = ON_ONE_LINE)]
    ca_bundle: Field<String>,
    /// Accepts any certificate from the repository.
    #[tf(default = false, wire = "insecureSkipTLSVerify")]
    insecure: Field<bool>,
    /// Speaks to an OCI registry without TLS.
    #[tf(default = false)]
    insecure_plain_http: Field<bool>,
    /// The secret that holds the login for the repository.
    #[tf(optional, wire = "clientSecret.name")]
    secret_name: Field<String>,
    /// The namespace of that secret.
    #[tf(optional, wire = "clientSecret.namespace")]
    secret_namespace: Field<String>,
    /// The service account that installs this repository's charts, in place of the user.
    #[tf(optional)]
    service_account: Field<String>,
    /// The namespace of that service account.
    #[tf(optional)]
    service_account_namespace: Field<String>,
    /// The seconds before Rancher first tries a failed download again. 0 leaves it to Rancher.
    #[tf(optional, computed, wire = "exponentialBackOffValues.minWait")]
    exponential_backoff_min_wait: Field<i64>,
    /// The most seconds between two tries. 0 leaves it to Rancher.
    #[tf(optional, computed, wire = "exponentialBackOffValues.maxWait")]
    exponential_backoff_max_wait: Field<i64>,
    /// How often it tries again. 0 leaves it to Rancher.
    #[tf(optional, computed, wire = "exponentialBackOffValues.maxRetries")]
    exponential_backoff_max_retries: Field<i64>,
}

/// `base64` breaks its lines, and Kubernetes takes no breaks.
const ON_ONE_LINE: Conversion = Conversion { to_wire: |it| unbroken(text(&it)).into(), from_wire: |it| it };

fn unbroken(text: &str) -> String {
    text.split_whitespace().collect()
}

fn is_base64(text: &str) -> Result<Vec<u8>, String> {
    BASE64_STANDARD.decode(unbroken(text)).map_err(|_| "must be in base64, as `base64encode` gives it".into())
}

impl Spec {
    fn amend(&self, body: &mut Json) {
        if self.git_repo.non_empty().is_some() && self.git_branch.is_unknown() {
            body["spec"]["gitBranch"] = DEFAULT_BRANCH.into();
        }
        // Rancher would look for a secret without a name.
        if let (None, Some(spec)) = (self.secret_name.non_empty(), body["spec"].as_object_mut()) {
            spec.remove("clientSecret");
        }
    }
}

pub const CATALOGS: Steve =
    Steve { progress: download_progress, ..Steve::in_cluster::<Catalog>(|_| REPOSITORIES.clone()) };

impl Managed for Catalog {
    type Client = Client;
    const ABOUT: About = about("rancher2_catalog_v2", Loses::Nothing, "index/CatalogV2", "CLUSTER_ID.NAME");
    const REST: Rest = Rest::object(&CATALOGS, Proof::Unique(&["name"]));

    fn amend_creation(&self, body: &mut Json) {
        self.spec.amend(body);
    }

    fn amend_update(&self, body: &mut Json, _: &Self, _: &Json, _: &Call) {
        if body.get("spec").is_some() {
            self.spec.amend(body);
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let unsent = self.spec.secret_name.non_empty().is_none().then(|| self.spec.secret_namespace.clone());
        self.absorb(object)?;
        if let Some(namespace) = unsent.filter(|_| object["spec"]["clientSecret"].is_null()) {
            self.spec.secret_namespace = namespace;
        }
        self.spec.enabled.set(object["spec"]["enabled"] != false);
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let was_without_git = plan.prior.as_ref().is_some_and(|prior| prior.spec.git_repo.non_empty().is_none());
        let has_git = self.spec.git_repo.is_unknown() || self.spec.git_repo.non_empty().is_some();
        if was_without_git && has_git && self.spec.git_branch.non_empty().is_none() {
            self.spec.git_branch = Field::Unknown;
        }
        Ok(())
    }
}

//! Proofs that an object is gone, where Steve does not say so itself.

use serde_json::json;

use super::{Kind, LOCAL, NAMESPACES, Objects};
use crate::clients::rancher2::{is_denial, norman};
use crate::transport::http::Request;
use crate::transport::{Error, ErrorKind, Result};

const DEFINITIONS: Kind =
    Kind::global("apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions", "definition");

impl Objects<'_> {
    /// Turns the `refusal` of a request for an object into `NotFound`, if another request shows that there is none.
    pub(super) async fn prove_absence(&self, id: &str, refusal: Error) -> Error {
        if refusal.is(ErrorKind::Unsupported) && self.is_undefined().await {
            return refusal.with_kind(ErrorKind::NotFound);
        }
        if !is_denial(&refusal) {
            return refusal;
        }
        // A standard user's right to an object is deleted along with it, or with its namespace. A list would prove
        // nothing, since Steve leaves out what the user may not see.
        let is_free = match (self.is_name_free(id).await, id.split_once('/')) {
            (None, Some((namespace, _))) => Objects { of: &NAMESPACES, ..*self }.is_name_free(namespace).await,
            (verdict, _) => verdict,
        };
        if is_free == Some(true) {
            return refusal.with_kind(ErrorKind::NotFound);
        }
        refusal.with_hint(
            "Rancher also refuses a user who is not an administrator once the object has been deleted. \
             If it has been, drop it with `state rm`; otherwise restore the user's rights.",
        )
    }

    /// Fails with `NotFound` if Rancher no longer has the cluster, and so nothing in it.
    pub(super) async fn check_cluster(&self) -> Result<()> {
        if self.cluster == LOCAL {
            return Ok(());
        }
        match self.client.objects(&norman::CLUSTERS).get(self.cluster).await {
            Err(error) if error.is(ErrorKind::NotFound) => {
                Err(Error::new(ErrorKind::NotFound, format!("Rancher has no cluster {:?}", self.cluster))
                    .with_hint("`cluster_id` takes an id such as `local` or `c-m-x7k2p4bd`, and not a name."))
            }
            _ => Ok(()),
        }
    }

    /// Steve hides a type that exists from a user without rights. Only a missing definition has taken its objects along.
    async fn is_undefined(&self) -> bool {
        let Some(group) = self.of.group().filter(|group| group.ends_with(".cattle.io")) else { return false };
        let definitions = Objects { of: &DEFINITIONS, ..*self };
        let Ok(url) = definitions.url_of(&format!("{}.{group}", self.of.plural)) else { return false };
        definitions.fetch(Request::get(url)).await.is_err_and(|error| error.is(ErrorKind::NotFound))
    }

    /// Whether Kubernetes would create an object of this id, if it tells. A dry run stores nothing, and Steve fills in
    /// the kind.
    async fn is_name_free(&self, id: &str) -> Option<bool> {
        let metadata = match id.split_once('/') {
            Some((namespace, name)) => json!({"namespace": namespace, "name": name}),
            None => json!({"name": id}),
        };
        let request = Request::post(self.url().ok()?).query("dryRun", "All").json(&json!({"metadata": metadata}));
        match self.fetch(request.repeatable(true)).await {
            Ok(object) => Some(object["id"] == id),
            Err(error) => (error.code.as_deref() == Some("AlreadyExists")).then_some(false),
        }
    }
}

//! `openstack_blockstorage_qos_v3`

use super::removed_keys;
use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// Limits on a volume's throughput, which apply to the types that they are associated with. Needs an administrator.
#[derive(Model)]
pub struct Qos {
    #[tf(flatten)]
    base: Base,
    /// A name that is unique in the cloud.
    #[tf(required, replace, non_empty, same_as = same_trimmed)]
    name: Field<String>,
    /// Who enforces the limits: the hypervisor (`front-end`), the storage (`back-end`, the default) or `both`.
    #[tf(optional, computed, one_of = ["front-end", "back-end", "both"])]
    consumer: Field<String>,
    /// The limits, such as `total_iops_sec`.
    #[tf(optional, unsent)]
    specs: Field<Map>,
}

impl Managed for Qos {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_blockstorage_qos_v3", Upstream::Sdk, Loses::Nothing, "blockstorage/QosV3")
            .optional_upstream(&["consumer"]);
    // Cinder takes a name to filter by, and then finds nothing.
    const REST: Rest = Rest::object(&cinder::QOS_SPECS, Proof::Unique(&["name"])).found_by(&[]).hooks_apply(&["specs"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        for key in ["name", "consumer"].into_iter().filter(|key| self.specs.or_default().contains_key(*key)) {
            diagnostics.invalid("specs", format!("Cinder would take the key {key:?} for the argument of that name."));
        }
    }

    fn amend_creation(&self, body: &mut Json) {
        self.add_specs(body);
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        *body = self.mutable_json();
        self.add_specs(body);
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        Job::open_update(self, prior, cx).await?.send_update(self, prior).await?;
        let all = self.collection_of(cx, cinder::QOS_SPECS).await?;
        // One at a time, because Cinder stops at the first key that is gone already.
        for key in removed_keys(&prior.specs, &self.specs) {
            let remove = all.request(Method::PUT, &[self.base.id.text(), "delete_keys"])?.json(&json!({"keys": [key]}));
            match all.service().send(remove).await {
                Err(error) if !error.message.contains("has no spec with key") => return Err(error).at("specs"),
                _ => {}
            }
        }
        Ok(())
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        let all = self.collection_of(cx, cinder::QOS_SPECS).await?;
        // Forcing takes the limits off the types that still have them.
        all.service().send(all.request(Method::DELETE, &[self.base.id.text()])?.query("force", "true")).await?;
        Ok(Job::open(self, Purpose::Delete, cx).await?.remote.gone(self.base.id.text()).await?)
    }
}

impl Qos {
    /// Cinder takes the specs beside the other fields, though it gives them back nested.
    fn add_specs(&self, body: &mut Json) {
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.specs.or_default().into_iter().map(|(key, value)| (key, value.into())));
        }
    }
}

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

impl Rest for Qos {
    const KIND: Kind = cinder::QOS_SPECS;
    /// Cinder takes a name to filter by, and then finds nothing.
    const FOUND_BY: &'static [&'static str] = &[];

    fn could_be_ours(&self, found: &Json) -> bool {
        found["name"] == self.name.text().trim()
    }

    fn creation_body(&self) -> Result<Json> {
        Ok(self.with_specs(self.to_json()))
    }

    fn update_body(&self, _prior: &Self) -> Result<Option<Json>> {
        Ok(Some(self.with_specs(self.mutable_json())))
    }
}

impl Resource for Qos {
    const ABOUT: About =
        About::resource("openstack_blockstorage_qos_v3", Upstream::Sdk, Loses::Nothing, "blockstorage/QosV3");

    rest_resource!(create, read);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        for key in ["name", "consumer"].into_iter().filter(|key| self.specs.or_default().contains_key(*key)) {
            diagnostics.invalid("specs", format!("Cinder would take the key {key:?} for the argument of that name."));
        }
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.send_update(prior, cx).await?;
        let all = self.collection(cx).await?;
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
        let all = self.collection(cx).await?;
        // Forcing takes the limits off the types that still have them.
        all.service().send(all.request(Method::DELETE, &[self.base.id.text()])?.query("force", "true")).await?;
        Ok(())
    }
}

impl Qos {
    /// Cinder takes the specs beside the other fields, though it gives them back nested.
    fn with_specs(&self, mut body: Json) -> Json {
        if let Some(fields) = body.as_object_mut() {
            fields.extend(self.specs.or_default().into_iter().map(|(key, value)| (key, value.into())));
        }
        body
    }
}

//! `rancher2_secret_v2`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Bundle, about};
use crate::clients::rancher2::Client;
use crate::clients::rancher2::steve::SECRETS as KIND;
use crate::engine::prelude::*;
use crate::model::Conversion;
use crate::providers::rancher2::dialect::Steve;
use crate::transport::json::fields;

const ACCOUNT_TOKEN: &str = "kubernetes.io/service-account-token";
/// What Kubernetes adds to a secret of that type.
const TOKEN_KEYS: [&str; 3] = ["ca.crt", "namespace", "token"];

/// A Kubernetes secret in a cluster that Rancher manages.
#[derive(Model)]
pub struct Secret {
    #[tf(flatten)]
    bundle: Bundle,
    /// The values, by key, as plain text and not in base64.
    #[tf(required, secret, convert = IN_BASE64)]
    data: Field<Map>,
    /// Change this number to send `data_wo` again.
    #[tf(optional, exact, unreadable, unsent, recorded)]
    data_wo_version: Field<i64>,
    /// What the data are for, such as `kubernetes.io/tls`, which decides the keys that Kubernetes demands.
    #[tf(default = "Opaque", non_empty, replace, reads = "_type")]
    r#type: Field<String>,
}

const IN_BASE64: Conversion = Conversion {
    to_wire: |data| each_text(data, |text| BASE64_STANDARD.encode(text)),
    from_wire: |data| {
        each_text(data, |text| String::from_utf8_lossy(&BASE64_STANDARD.decode(text).unwrap_or_default()).into_owned())
    },
};

fn each_text(data: Json, change: fn(&str) -> String) -> Json {
    fields(data).into_iter().filter_map(|(key, value)| Some((key, change(value.as_str()?)))).collect()
}

pub const SECRETS: Steve = Steve::in_cluster::<Secret>(|_| KIND.clone());

impl Managed for Secret {
    type Client = Client;
    const ABOUT: About = about("rancher2_secret_v2", Loses::Nothing, "index/SecretV2", "CLUSTER_ID.NAMESPACE/NAME");
    const REST: Rest = Rest::object(&SECRETS, Proof::Unique(&["name", "namespace"]));

    /// State cannot tell what write-only data were, so they are not compared.
    fn comparable(&self, other: &Self) -> Value {
        let mut value = other.to_value();
        if other.data_wo_version.is_known() {
            value.set("data", self.data.to_value());
        }
        value
    }

    /// For the same reason a new version takes the place of every key.
    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, _: &Call) {
        if prior.data_wo_version.is_known() && prior.data_wo_version != self.data_wo_version {
            let removed = fields(live["data"].clone()).into_iter().map(|(key, _)| (key, Json::Null));
            *body = self.mutable_json();
            body["data"] = removed.chain(fields(body["data"].take())).collect();
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        let (wanted, mut recorded) = (self.data.or_default(), prior.data.or_default());
        if self.r#type.text() == ACCOUNT_TOKEN && self.data.is_known() {
            recorded.retain(|key, _| wanted.contains_key(key) || !TOKEN_KEYS.contains(&key.as_str()));
            if recorded == wanted && prior.data.is_known() {
                self.data = prior.data.clone();
            }
        }
        let changed = match plan.resends_secret {
            true => Some("data_wo_version"),
            false => (self.data.is_unknown() || wanted != recorded).then_some("data"),
        };
        self.bundle.plan_replacement(&prior.bundle, changed, plan);
        Ok(())
    }
}

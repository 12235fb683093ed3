//! A driver's block on the wire. Norman nests its fields under the block's key, and Steve has them at the top.

use crate::clients::rancher2::{Api, Client, Fields};
use crate::engine::{Errand, Purpose};
use crate::framework::{Call, Result};
use crate::model::{Json, Object};
use crate::planning::rancher2::driver_fields::{changes, is_default};
use crate::providers::rancher2::driver_block::Block;
use crate::providers::rancher2::drivers::google::SPELLINGS;
use crate::transport::json::fields;

const CREDENTIAL: &str = "cloud_credential_id";

pub struct DriverConfig {
    api: Api,
    purpose: Purpose,
    blocks: &'static Object,
    /// `None` for an import or a search.
    block: Option<Block>,
    /// What the block held before an update, and else what it holds.
    prior: Fields,
    defaults: Fields,
    credential_id: String,
    has_new_credential: bool,
    /// The fields that the server discards in favour of the credential's, and shows defaults for.
    supplied: Fields,
}

impl DriverConfig {
    pub async fn load(blocks: &'static Object, api: Api, errand: Errand<'_>, client: &Client) -> Result<Self> {
        let Errand { purpose, object, prior, call } = errand;
        let block = Block::within(blocks, object);
        let credential_id = object.get(CREDENTIAL).as_id_part();
        let (mut defaults, mut supplied) = (Fields::new(), Fields::new());
        if let Some(block) = &block {
            defaults = client.driver_defaults(block.key).await?;
            if !credential_id.is_empty() {
                supplied = client.driver_defaults(&format!("{}credentialConfig", block.driver())).await?;
            }
            if purpose != Purpose::Read && !defaults.is_empty() {
                warn_of_ignored(block, &defaults, call);
            }
        }
        let has_new_credential = credential_id != prior.get(CREDENTIAL).as_id_part();
        let prior = Block::within(blocks, if purpose == Purpose::Update { prior } else { object });
        let prior = prior.map(|block| block.given).unwrap_or_default();
        Ok(Self { api, purpose, blocks, block, prior, defaults, credential_id, has_new_credential, supplied })
    }

    /// Leaves under the block's key only what the server can vouch for. A field that is missing there keeps its value.
    pub fn sift(&self, object: &mut Json) {
        let is_stored = |it: &Block| match self.api {
            Api::Norman => object[it.key].is_object() || object["driver"] == it.driver(),
            Api::Steve => object["kind"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case(it.key)),
        };
        // While the driver is inactive Norman shows no config, which says nothing of its fields.
        let stored = Block::each(self.blocks).find(is_stored);
        let Some(key) = stored.as_ref().or(self.block.as_ref()).map(|block| block.key) else { return };
        let mut config = fields(if self.api == Api::Steve { object.clone() } else { object[key].take() });
        for (drivers, upstreams) in SPELLINGS {
            if let Some(value) = config.remove(upstreams) {
                config.entry(drivers).or_insert(value);
            }
        }
        if let Some(block) = self.block.as_ref().filter(|block| block.key == key) {
            // Kubernetes gives every other field a default, but drops a list that is removed.
            for (name, _) in self.prior.iter().filter(|(_, value)| self.api == Api::Steve && value.is_array()) {
                config.entry(name).or_insert(Json::Null);
            }
            // State cannot tell what a write-only secret was, so an update compares no secrets.
            let is_compared = |name: &str| self.purpose != Purpose::Update || !block.is_secret(name);
            config.retain(|name, _| !self.supplied.contains_key(name) && is_compared(name));
            for (attribute, name) in block.fields() {
                // An argument with a default of its own is never left to the server, whatever state says.
                let is_given = block.given.contains_key(name) && self.prior.contains_key(name)
                    || self.purpose == Purpose::Read && attribute.default.is_some();
                if let Some(value) = config.get_mut(name).filter(|it| !is_given && is_default(&self.defaults, name, it))
                {
                    *value = Json::Null;
                }
            }
        }
        object[key] = config.into();
    }

    /// Puts the driver's fields into the body of a POST or a PUT. Norman takes neither without them.
    pub fn write(&self, body: &mut Json) {
        let (Some(block), Json::Object(body)) = (&self.block, body) else { return };
        let is_creation = body.remove(block.key).is_some() && self.purpose == Purpose::Create;
        // The server has discarded the secrets that an earlier credential supplied.
        let sends_secrets = is_creation || self.purpose == Purpose::Update && self.has_new_credential;
        let mut config = block.given.clone();
        config.retain(|name, _| sends_secrets || !block.is_secret(name));
        config.extend(changes(&self.prior, &block.given, &self.defaults));
        if self.api == Api::Steve {
            for (drivers, upstreams) in SPELLINGS {
                config.extend(config.get(drivers).cloned().map(|value| (upstreams.to_owned(), value)));
            }
            return body.extend(config);
        }
        body.insert(block.key.into(), config.into());
        // Or the server would keep the fields that the credential supplies.
        if !self.credential_id.is_empty() {
            body.insert("cloudCredentialId".into(), self.credential_id.as_str().into());
        }
    }
}

/// Rancher drops a field that its version of the driver lacks, and says nothing.
fn warn_of_ignored(block: &Block, known: &Fields, call: &Call) {
    for (attribute, name) in block.fields().filter(|(attribute, _)| !attribute.has_twin) {
        if block.given.contains_key(name) && !known.contains_key(name) {
            let detail = format!("The {} driver on this server has no field `{name}`.", block.driver());
            let path = format!("{}.0.{}", block.name, attribute.name);
            call.warn(path, format!("Rancher ignores `{}`", attribute.name), detail);
        }
    }
}

//! How a configuration reaches Rancher: by a PUT, by a test login that saves it, and by the action that disables it.

use std::sync::Arc;

use async_trait::async_trait;

use super::common;
use crate::clients::rancher2::auth::AUTH_CONFIGS;
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::engine::{Errand, Reach, Refusal, Remote};
use crate::model::Object;
use crate::planning::rancher2::metadata::edits;
use crate::providers::rancher2::dialect::{Common, Norman};
use crate::transport::json::{fields, text};
use crate::transport::lock;

/// While this annotation is `unlocked`, a disabled provider is about to be emptied, and its users deleted.
pub const CLEANUP: &str = "management.cattle.io/auth-provider-cleanup";
/// Where a body has the user who tries a directory's configuration out.
pub const TEST_LOGIN: &str = "(test login)";
const METADATA: [&str; 2] = ["labels", "annotations"];
/// What Rancher's UI can set and no argument does. A tested configuration replaces the stored one whole.
const UNDECLARED: [&str; 2] = ["searchUsingServiceAccount", "userLoginFilter"];

#[derive(Clone, Copy)]
pub struct Provider {
    pub id: &'static str,
    of: &'static Type,
    /// For a directory: what `testAndApply` calls the configuration.
    pub tested_as: Option<&'static str>,
}

impl Provider {
    pub const fn new(id: &'static str, of: &'static Type) -> Self {
        Self { id, of, tested_as: None }
    }

    pub const fn tested_as(self, key: &'static str) -> Self {
        Self { tested_as: Some(key), ..self }
    }
}

#[async_trait]
impl Dialect for Provider {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let client = errand.call.connected::<Client>()?;
        let mut prior = errand.prior.clone();
        if errand.purpose == Purpose::Create {
            // Labels and annotations outlast a destroy, so a create edits those that it finds.
            let found = Common::from_json(&client.objects(self.of).get(self.id).await?)?.to_value();
            let given = METADATA.into_iter().filter(|name| !errand.object.get(name).is_unknown());
            prior = Value::Map(given.map(|name| (name.to_owned(), found.get(name).clone())).collect());
        }
        let is_edited = |name: &&str| {
            let [recorded, wanted] = [&prior, errand.object].map(|it| Field::<Map>::from_value(it.get(name)));
            edits(&recorded.or_default(), &wanted.or_default()).next().is_some()
        };
        Ok(Box::new(Config {
            provider: *self,
            client,
            stored: Norman::of(self.of).open(Errand { prior: &prior, ..errand }).await?,
            purpose: errand.purpose,
            edits_metadata: METADATA.iter().any(is_edited),
        }))
    }

    fn locate(&self, object: &mut Value, _: &Call) -> Result<()> {
        if let Some(other) = object.get("id").as_str().filter(|id| *id != self.id) {
            return Err(Error::new(format!("The id of this auth provider is {:?}, not {other:?}.", self.id)));
        }
        object.set("name", self.id);
        Ok(())
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        common::warn_of_disabling(self, planned, prior, call);
        Norman::of(self.of).plan(schema, planned, prior, call)
    }
}

struct Config {
    provider: Provider,
    client: Arc<Client>,
    /// The configuration as a plain Norman object.
    stored: Box<dyn Remote>,
    purpose: Purpose,
    edits_metadata: bool,
}

impl Config {
    async fn act(&self, action: &str, input: &Json) -> transport::Result<()> {
        self.client.objects(self.provider.of).act(Some(self.provider.id), action, input, false).await.map(drop)
    }

    /// Rancher's UI keeps to one provider, and the server counts on that without checking.
    async fn check_none_is_enabled(&self) -> transport::Result<()> {
        let all = self.client.objects(&AUTH_CONFIGS).list(&[]).await?;
        let is_rival = |it: &&Json| it["enabled"] == true && it["id"] != "local" && it["id"] != self.provider.id;
        let Some(other) = all.iter().find(is_rival) else { return Ok(()) };
        let message = format!("the auth provider {} is enabled, and Rancher takes one at a time", text(&other["id"]));
        Err(transport::Error::new(ErrorKind::Invalid, message)
            .with_hint("Disable that one first, which deletes its users. If this apply has done so, apply again."))
    }

    async fn disable(&self) -> transport::Result<()> {
        if self.purpose == Purpose::Create {
            let message = "the provider is in use, and `enabled = false` would delete its users without a warning";
            let hint =
                format!("Import it first, with the id {:?}. The plan then tells what is lost.", self.provider.id);
            return Err(transport::Error::new(ErrorKind::Invalid, message).with_hint(hint));
        }
        self.act("disable", &Json::Null).await
    }

    /// Whatever is written before Rancher has emptied a disabled provider is emptied too.
    async fn cleaned_up(&self) -> transport::Result<()> {
        wait::until("Rancher to delete the disabled provider's users", || async {
            let live = self.client.objects(self.provider.of).get(self.provider.id).await?;
            let is_pending = live["enabled"] != true && live["annotations"][CLEANUP] == "unlocked";
            Ok(if is_pending { Progress::Pending("it has not finished".into()) } else { Progress::Done(()) })
        })
        .await
    }

    async fn test_and_apply(&self, key: &str, login: Json, mut config: Json, live: &Json) -> transport::Result<()> {
        for name in UNDECLARED.into_iter().filter(|name| !live[name].is_null()) {
            config[name] = live[name].clone();
        }
        let mut input = fields(login);
        if key != "ldapConfig" {
            input.insert("enabled".into(), true.into());
        }
        input.insert(key.into(), config);
        self.act("testAndApply", &input.into()).await.map_err(|error| match (error.status, &error.code) {
            // The directory's refusal. To send it again could get the account locked.
            (Some(401 | 500), Some(_)) => error.with_kind(ErrorKind::Invalid).with_hint(
                "Rancher tries the configuration before it saves it. Check that it can reach `servers`, and check the \
                 service account, `test_username` and `test_password`.",
            ),
            _ => error,
        })
    }
}

#[async_trait]
impl Remote for Config {
    fn noun(&self) -> String {
        self.stored.noun()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let mut live = self.stored.get(id).await?;
        // An emptied configuration has no such field, and the argument's default must not stand in for it.
        live["enabled"] = (live["enabled"] == true).into();
        Ok(live)
    }

    async fn update(&self, id: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        let (is_enabled, is_wanted) = (live["enabled"] == true, body["enabled"] == true);
        if is_enabled && !is_wanted {
            self.disable().await?;
        }
        if !(is_enabled && is_wanted) {
            match self.cleaned_up().await {
                // The API key was one of the provider's, and went with its users.
                Err(error) if self.purpose == Purpose::Delete && error.is(ErrorKind::Unauthorized) => {}
                other => other?,
            }
        }
        if self.purpose == Purpose::Delete {
            return Ok(live.clone());
        }
        let _turn = lock::exclusive("choice of auth provider", "").await?;
        if is_wanted && !is_enabled {
            self.check_none_is_enabled().await?;
        }
        let login = body.as_object_mut().and_then(|body| body.remove(TEST_LOGIN)).unwrap_or_default();
        (body["name"], body["type"]) = (id.into(), live["type"].clone());
        let Some(key) = self.provider.tested_as.filter(|_| is_wanted) else {
            return self.stored.update(id, live, body).await;
        };
        self.test_and_apply(key, login, body, live).await?;
        // The action saves everything but labels and annotations.
        if self.edits_metadata { self.stored.update(id, live, json!({})).await } else { self.get(id).await }
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        self.stored.refusal(error)
    }
}

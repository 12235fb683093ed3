//! `ovh_okms_secret` and its data source.

use async_trait::async_trait;

use super::InKms;
use crate::engine::Remote;
use crate::model::compare::equivalent;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::fields;

const SECRETS: Flat = Flat::new("v2/okms/resource/{okms_id}/secret", "path");

/// A secret in a KMS. Each change of its data adds a version.
#[derive(Model)]
pub struct Secret {
    #[tf(flatten)]
    kms: InKms,
    /// The secret's name, which may hold slashes.
    #[tf(required, replace, non_empty)]
    path: Field<String>,
    /// The current version.
    #[tf(required)]
    version: Field<Version>,
    /// What holds for all versions.
    #[tf(optional, computed)]
    metadata: Field<Metadata>,
    /// The version that an update expects to be current. Defaults to the one that the plan saw.
    #[tf(optional, unsent, unreadable, recorded)]
    cas: Field<i64>,
    /// Has no effect.
    #[tf(optional, computed, unsent, unreadable, recorded, deprecated = "It has no effect, so remove it.")]
    include_data: Field<bool>,
    /// What access policies know the secret by.
    iam: Field<Iam>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Version {
    /// The secret itself, usually a JSON object. Spacing and the order of keys are no change.
    #[tf(required, secret, keep_if_absent, same_as = same_data, convert = DATA)]
    data: Field<String>,
    /// The version's number.
    id: Field<i64>,
    /// `ACTIVE`, `DEACTIVATED` or `DELETED`.
    state: Field<String>,
    /// When the version was added.
    created_at: Field<String>,
    /// When it was deactivated.
    deactivated_at: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Metadata {
    /// Whether every update must name the version that it expects.
    #[tf(optional, computed)]
    cas_required: Field<bool>,
    /// Labels of your own.
    #[tf(optional, computed)]
    custom_metadata: Field<Map>,
    /// After how long a version is deactivated, such as `720h`. `0s` is never.
    #[tf(optional, computed, same_as = same_duration)]
    deactivate_version_after: Field<String>,
    /// How many versions are kept.
    #[tf(optional, computed)]
    max_versions: Field<i64>,
    /// The number of the newest version.
    current_version: Field<i64>,
    /// The number of the oldest version that is kept.
    oldest_version: Field<i64>,
    /// When the secret was created.
    created_at: Field<String>,
    /// When it last changed.
    updated_at: Field<String>,
}

/// A JSON object or array is sent as such, and anything else as a text.
const DATA: Conversion =
    Conversion { to_wire: |data| data.as_str().and_then(structure).unwrap_or(data), from_wire: |data| data };

fn structure(data: &str) -> Option<Json> {
    serde_json::from_str(data).ok().filter(|parsed: &Json| parsed.is_object() || parsed.is_array())
}

fn same_data(one: &str, other: &str) -> bool {
    one == other || structure(one).is_some_and(|one| Some(one) == structure(other))
}

fn same_duration(one: &str, other: &str) -> bool {
    check::parse_duration(one).is_ok_and(|one| check::parse_duration(other) == Ok(one))
}

impl Secret {
    fn data(&self) -> &str {
        self.version.get().map_or("", |version| version.data.text())
    }

    fn settings(&self) -> Json {
        self.metadata.get().map(Model::to_json).unwrap_or_default()
    }

    fn kept_versions(&self) -> i64 {
        self.metadata.get().map_or(0, |metadata| metadata.max_versions.or_default())
    }

    /// The settings that the configuration gives, unless writing them would undo what someone has done since the plan.
    async fn settings_to_write(&self, prior: &Self, secrets: &Opened, call: &Call) -> Result<Json> {
        let configured = Metadata::from_value(call.config().get("metadata")).to_json();
        let live = Metadata::from_json(&secrets.get(self.path.text()).await?["metadata"])?.to_value();
        let known = [prior, self].map(|secret| secret.metadata.to_value());
        let is_contested = |it: &&Attribute| {
            let is_as_in = |known: &Value| equivalent(it, known.get(&it.name), live.get(&it.name));
            it.sent_at.as_ref().is_some_and(|key| configured.get(key).is_some()) && !known.iter().any(is_as_in)
        };
        match Metadata::schema().attributes.iter().find(is_contested) {
            None => Ok(configured),
            Some(Attribute { name, .. }) => Err(Error::new(format!(
                "Someone else has changed `metadata.{name}` since the plan was made. Nothing was written. Plan again."
            ))),
        }
    }
}

impl Managed for Secret {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_okms_secret",
        Upstream::Framework,
        Loses::Data("every version of the secret"),
        "Okms/Secret",
    )
    .identity(&["okms_id", "path"])
    .deleted_first();
    const REST: Rest = Rest::object(&Refined(SECRETS, WithData), Proof::Address("path")).keyed_by("path");

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        let data = |secret: &Self| secret.version.get().map(|version| version.data.clone());
        let adds_version = plan.resends_secret || data(self) != data(prior);
        if (1..prior.kept_versions()).contains(&self.kept_versions()) {
            let detail = format!("Only the newest {} will be kept.", self.kept_versions());
            plan.loses("metadata", "A lower `max_versions` loses versions of the secret", detail);
        }
        if (adds_version || self.settings() != prior.settings())
            && let Some(metadata) = self.metadata.get_mut()
        {
            (metadata.updated_at, metadata.oldest_version) = (Field::Unknown, Field::Unknown);
            if adds_version {
                metadata.current_version = Field::Unknown;
            }
        }
        if let Some(version) = self.version.get_mut().filter(|_| adds_version) {
            (version.id, version.state) = (Field::Unknown, Field::Unknown);
            (version.created_at, version.deactivated_at) = (Field::Unknown, Field::Unknown);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let created = job.send_create(self).await?;
        // With no `id` to set, an output that has become known is what keeps the secret in state after an error.
        self.iam.set(Iam { urn: "".into(), ..Iam::blank() });
        job.finish(self, created).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if let Some(version) = self.version.get_mut().filter(|_| cx.is_importing() && cx.may_be_write_only()) {
            version.data = Field::Null;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        let (secrets, adds_version) = (SECRETS.of(self, cx)?, !same_data(self.data(), prior.data()));
        if adds_version || self.settings() != prior.settings() {
            let mut body = json!({});
            if !cx.config().get("metadata").is_null() {
                body["metadata"] = self.settings_to_write(prior, &secrets, cx).await?;
            }
            if let Some(version) = self.version.get().filter(|_| adds_version) {
                body["version"] = version.to_json();
            }
            let seen =
                prior.metadata.get().and_then(|metadata| metadata.current_version.get()).filter(|_| adds_version);
            let query = Query::from_iter(self.cas.get().or(seen).map(|version| ("cas".into(), version.to_string())));
            secrets.objects.write_with(Method::PUT, &[self.path.text()], &query, &body).await?;
        }
        Ok(self.absorb(&WithData.get(&secrets, self.path.text()).await?)?)
    }
}

async fn read_version(secrets: &Opened, path: &str, number: &str, with_data: bool) -> transport::Result<Json> {
    let include_data = ("includeData".to_owned(), "true".to_owned());
    let query = Vec::from_iter(with_data.then_some(&include_data));
    secrets.objects.read(&[path, "version", number], &query).await
}

/// Shows a secret with the data of its current version.
#[derive(Clone, Copy)]
struct WithData;

#[async_trait]
impl Habits for WithData {
    async fn get(&self, plain: &Opened, path: &str) -> transport::Result<Json> {
        let mut secret = plain.get(path).await?;
        let number = secret["metadata"]["currentVersion"].to_string();
        let shown = match read_version(plain, path, &number, true).await {
            // A policy may allow writing a secret but not reading it, and a version that is not active has no data to give.
            Err(refusal) if matches!(refusal.status, Some(400 | 403 | 404)) => {
                read_version(plain, path, &number, false).await
            }
            shown => shown,
        };
        // That a version is missing does not mean that the secret is.
        let mut version = fields(shown.or_absent()?.unwrap_or_else(|| json!({ "state": "DELETED" })));
        version.retain(|_, value| !value.is_null());
        if version.get("state").is_some_and(|state| state == "DELETED") {
            version.insert("data".into(), "".into());
        }
        secret["version"] = version.into();
        Ok(secret)
    }
}

/// Reads a secret of a KMS.
#[derive(Model)]
pub struct SecretLookup {
    #[tf(flatten, computed, only = ["okms_id", "path", "metadata", "iam"])]
    #[tf(with = (["okms_id", "path"], Attribute::required))]
    secret: Secret,
    /// The number of the version to read. Defaults to the current one.
    #[tf(optional, computed, local)]
    version: Field<i64>,
    /// Whether to read `data`, which is then stored in state.
    #[tf(optional, local)]
    include_data: Field<bool>,
    /// The secret itself, with `include_data`.
    #[tf(sensitive)]
    data: Field<String>,
}

impl DataSource for SecretLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_okms_secret", Upstream::Framework, "index/getOkmsSecret");

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        let (secrets, path) = (SECRETS.of(self, cx)?, self.secret.path.or_default());
        let mut secret = secrets.get(&path).await.at("path")?;
        let asked = self.version.get().copied().filter(|number| *number > 0);
        let number = asked.or(secret["metadata"]["currentVersion"].as_i64()).unwrap_or_default();
        if asked.is_some() || self.include_data.is_true() {
            let version = read_version(&secrets, &path, &number.to_string(), self.include_data.is_true()).await;
            secret["data"] = version.at("version")?["data"].clone();
        }
        self.version.set(number);
        Ok(self.absorb(&secret)?)
    }
}

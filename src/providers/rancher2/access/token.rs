//! `rancher2_token`, the resource and the ephemeral resource.

use crate::clients::rancher2::{Client, TOKENS, is_rejection};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::Norman;
use crate::transport::json::text;

/// Private entry of the ephemeral resource: the id of the token to revoke.
const OPENED: &str = "token_id";

/// An API token for the provider's own user.
#[derive(Model)]
#[tf(camel_case)]
pub struct Token {
    /// The token's id.
    pub(super) id: Field<String>,
    /// Limits the token to this cluster.
    #[tf(optional, replace, omit_empty)]
    pub(super) cluster_id: Field<String>,
    /// What the token is for.
    #[tf(optional, replace, omit_empty)]
    description: Field<String>,
    /// How many seconds it lasts. 0 is as long as the setting `auth-token-max-ttl-minutes` allows, by default 90 days.
    #[tf(default = 0, replace, local)]
    ttl: Field<i64>,
    /// Replaces the token once it has expired or been disabled.
    #[tf(default = true, recorded, unreadable, unsent)]
    renew: Field<bool>,
    /// The token's labels. Rancher takes none from a client, so any given here are only kept in state.
    #[tf(optional, computed, recorded, unreadable, unsent)]
    labels: Field<Map>,
    /// The token's annotations, treated as `labels` are.
    #[tf(optional, computed, recorded, unreadable, unsent)]
    annotations: Field<Map>,
    /// The same as `id`.
    name: Field<String>,
    /// The user that the token stands for.
    user_id: Field<String>,
    /// Whether Rancher accepts it.
    pub(super) enabled: Field<bool>,
    /// Whether its time is over.
    expired: Field<bool>,
    #[tf(flatten)]
    key: Key,
}

/// What Rancher shows only once.
#[derive(Model)]
pub struct Key {
    /// The whole key, as `access_key:secret_key`.
    #[tf(sensitive, unreadable)]
    token: Field<String>,
    /// The half before the colon.
    #[tf(local)]
    access_key: Field<String>,
    /// The half after the colon.
    #[tf(sensitive, unreadable)]
    secret_key: Field<String>,
}

impl Key {
    fn of(bearer: &str) -> Self {
        let (access, secret) = bearer.split_once(':').unwrap_or_default();
        let [token, access_key, secret_key] = [bearer, access, secret].map(|it| Field::Known(it.to_owned()));
        Self { token, access_key, secret_key }
    }
}

/// The body that makes a token. `ttl` is in seconds.
pub(super) fn request(description: &str, cluster_id: &str, ttl: i64) -> Json {
    let mut body = json!({"description": description, "ttl": ttl.max(0).saturating_mul(1000)});
    if !cluster_id.is_empty() {
        body["clusterId"] = cluster_id.into();
    }
    body
}

impl Token {
    pub(super) fn request(&self) -> Json {
        request(self.description.text(), self.cluster_id.text(), self.ttl.or_default())
    }

    /// Takes over the reply to [`Self::request`].
    pub(super) fn take_minted(&mut self, minted: &Json, call: &Call) -> Result<()> {
        self.key = Key::of(text(&minted["token"]));
        let (asked, granted) = (self.ttl.or_default(), seconds(minted));
        if 0 < granted && granted < asked {
            let detail = format!("The setting `auth-token-max-ttl-minutes` allows {granted} seconds, not {asked}.");
            call.warn("ttl", "The token expires sooner than asked", detail);
        }
        Managed::take(self, minted)
    }

    /// A client that works under the token itself. One with a scope is refused everywhere but in its cluster.
    pub(super) fn as_itself(&self, client: &Client) -> Option<Client> {
        let bearer = self.key.token.non_empty().filter(|_| self.cluster_id.non_empty().is_none())?;
        Some(client.with_token(bearer.into()))
    }

    /// `None` if Rancher rejects the token, or it cannot ask for itself.
    pub(super) async fn read_as_itself(&self, client: &Client) -> Result<Option<Json>> {
        let Some(itself) = self.as_itself(client) else { return Ok(None) };
        match itself.token(self.id.text()).await {
            Err(error) if is_rejection(&error) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    pub(super) fn plan_renewal(&mut self, call: &Call, replace: impl FnOnce(&str)) {
        if !self.renew.is_true() || !self.expired.is_true() && self.enabled != Field::Known(false) {
            return;
        }
        let (cause, fate) = if self.expired.is_true() { ("expired", "has expired") } else { ("enabled", "is refused") };
        *(if self.expired.is_true() { &mut self.expired } else { &mut self.enabled }) = Field::Unknown;
        call.warn("renew", "A token is renewed", format!("The token {} {fate}, so it is replaced.", self.id.text()));
        replace(cause);
    }
}

fn seconds(token: &Json) -> i64 {
    token["ttl"].as_i64().unwrap_or_default() / 1000
}

const DIALECT: Norman = Norman::of(&TOKENS);

impl Managed for Token {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_token", Upstream::Sdk, Loses::Nothing, "index/Token")
        .immutable()
        .timeouts(Timeouts::minutes(5));
    // A mark would stay, since a token cannot be changed. And the secret goes with a lost reply in any case.
    const REST: Rest = Rest::object(&DIALECT, Proof::None).found_by(&[]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        for (name, map) in [("labels", &self.labels), ("annotations", &self.annotations)] {
            if map.get().is_some_and(|entries| !entries.is_empty()) {
                diagnostics.warn(name, format!("Rancher ignores a token's {name}"), "They are only kept in state.");
            }
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        self.enabled.set(object["enabled"] != false);
        self.expired.set(object["expired"] == true);
        self.key.access_key = self.id.clone();
        // Rancher may have shortened it, which is no reason to replace the token.
        if !self.ttl.is_known() {
            self.ttl.set(seconds(object));
        }
        for (name, map) in [("labels", &mut self.labels), ("annotations", &mut self.annotations)] {
            if !map.is_known() {
                map.set(scalars(&object[name]).collect::<Map>());
            }
        }
        Ok(())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        self.plan_renewal(plan, |cause| plan.replace(cause));
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let (mut job, body) = (Job::open(self, Purpose::Create, cx).await?, self.request());
        let minted = job.send_create_with(self, body).await?;
        self.take_minted(&minted, cx)
    }

    /// Rancher says "not found" of another user's token too, so the token itself has the last word.
    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        if engine::read(self, cx).await? == Presence::Present {
            if cx.is_importing() {
                let detail = "Rancher shows it only once. To get a token that can be used, apply with `-replace`.";
                cx.warn("token", "An imported token has no secret", detail);
            }
            return Ok(Presence::Present);
        }
        let Some(token) = self.read_as_itself(&cx.client).await? else { return Ok(Presence::Gone) };
        Managed::take(self, &token)?;
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        match (engine::delete(self, cx).await, self.as_itself(&cx.client)) {
            (Err(error), Some(itself)) if error.is(ErrorKind::NotFound) => {
                Ok(itself.revoke_itself(self.id.text()).await?)
            }
            (outcome, _) => outcome,
        }
    }
}

/// An API token for the provider's own user that never reaches state, and is revoked when the run no longer needs it.
#[derive(Model)]
pub struct TemporaryToken {
    /// Limits the token to this cluster.
    #[tf(optional)]
    cluster_id: Field<String>,
    /// What the token is for.
    #[tf(optional)]
    description: Field<String>,
    /// After how many seconds it expires, should the run be killed or last longer.
    #[tf(default = 3600, range = 1..)]
    ttl: Field<i64>,
    /// The user that the token stands for.
    user_id: Field<String>,
    #[tf(flatten)]
    key: Key,
}

impl Ephemeral for TemporaryToken {
    type Client = Client;
    const NAME: &'static str = "rancher2_token";

    async fn open(&mut self, cx: &Context<Client>) -> Result<()> {
        let body = request(self.description.text(), self.cluster_id.text(), self.ttl.or_default());
        let minted = cx.client.mint_token(&body).await?;
        cx.remember(OPENED, minted.id);
        self.user_id.set(text(&minted.object["userId"]));
        self.key = Key::of(&minted.bearer);
        Ok(())
    }

    async fn close(cx: &Context<Client>) -> Result<()> {
        let Some(id) = cx.recall::<String>(OPENED) else { return Ok(()) };
        Ok(cx.client.revoke_token(&id).await?)
    }
}

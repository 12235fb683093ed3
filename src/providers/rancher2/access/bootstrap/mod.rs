//! `rancher2_bootstrap`.
//!
//! The order of its steps keeps the administrator from being locked out: the token is made before the password is
//! changed, a generated password is on disk before it is sent, and a login tries each password that the server may have.

mod login;
mod server;
mod spare;

use self::login::Login;
use self::spare::Spare;
use super::token;
use super::user::set_password;
use crate::clients::rancher2::{Client, Minted, is_rejection};
use crate::framework::prelude::*;
use crate::transport::json::text;

const ADMIN: &str = "admin";
const TOKEN_DESCRIPTION: &str = "Terraform bootstrap admin token";
/// Private entry: whether tetra chose the password.
const GENERATED: &str = "generated_password";

/// The first login to a new server: sets its URL and the password of the user `admin`, and makes an API token for
/// a second provider configuration. Destroying the resource changes nothing on the server.
#[derive(Model)]
#[tf(each = Attribute::local)]
pub struct Bootstrap {
    /// The administrator's user id.
    id: Field<String>,
    /// The password that the server was installed with: the Helm chart's `bootstrapPassword`.
    #[tf(default = "admin", secret, recorded, unreadable)]
    initial_password: Field<String>,
    /// The administrator's new password. One is generated if this is left out.
    #[tf(optional, computed, secret, unreadable)]
    password: Field<String>,
    /// How many seconds the token lasts. 0 is as long as the setting `auth-token-max-ttl-minutes` allows, by default
    /// 90 days. A change renews the token.
    #[tf(default = 0, unreadable)]
    token_ttl: Field<i64>,
    /// Renews the token when it is turned on, and with every other change while it is on.
    #[tf(default = false, unreadable)]
    token_update: Field<bool>,
    /// The setting `ui-default-landing`. If this is left out, it is set once and then left alone.
    #[tf(default = "ember", one_of_any_case = ["ember", "vue"])]
    ui_default_landing: Field<String>,
    /// Opts in to telemetry or out of it, on a server that still has the setting `telemetry-opt`.
    #[tf(optional, exact, nullable, unreadable, addition)]
    telemetry: Field<bool>,
    /// The password that the server is known to have. Empty if that is write-only.
    #[tf(sensitive, follows = ["password", "password_wo_version"])]
    current_password: Field<String>,
    /// An API token of the administrator. Once Rancher refuses it, the next apply renews it.
    #[tf(sensitive)]
    token: Field<String>,
    /// The token's id. Empty while it is due for renewal.
    token_id: Field<String>,
    /// The setting `server-url`.
    url: Field<String>,
    /// The administrator's login name, `admin`.
    user: Field<String>,
    /// Always empty: each login is ended at once.
    #[tf(sensitive)]
    temp_token: Field<String>,
    /// Always empty.
    temp_token_id: Field<String>,
}

impl Resource for Bootstrap {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_bootstrap", Upstream::Sdk, Loses::Nothing, "index/Bootstrap").import_id("");

    fn import(&mut self) -> Result<()> {
        Err(Error::new("There is nothing to import. Apply it, with the administrator's password as `password`."))
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let Some(prior) = &plan.prior else { return Ok(()) };
        if plan.config.ui_default_landing.is_null() {
            self.ui_default_landing = prior.ui_default_landing.clone();
        } else if self.ui_default_landing.is_known() && self.ui_default_landing != prior.ui_default_landing {
            let what = "It changes the setting `ui-default-landing`, which upstream writes only once. To keep the \
                        server's value, leave the argument out.";
            plan.require_acceptance("ui_default_landing", what);
        }
        if prior.is_password_in_doubt() {
            self.current_password = Field::Unknown;
        }
        let is_changed = plan.resends_secret || self.to_value() != prior.to_value();
        let is_forced = is_changed && self.token_update != Field::Known(false);
        if is_forced || self.token_ttl != prior.token_ttl || prior.token_id.text().is_empty() {
            (self.token, self.token_id) = (Field::Unknown, Field::Unknown);
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let spare = Spare::of(&cx.client)?;
        let kept = spare.read();
        let passwords = [self.initial_password.text(), self.password.text(), kept.as_deref().unwrap_or_default()];
        let login = Login::once_ready(&cx.client, &passwords).await.at("initial_password")?;
        let is_generated = self.password.non_empty().is_none();
        cx.remember(GENERATED, is_generated);
        if is_generated {
            // An earlier run's request may still land, so its password is used again.
            self.password.set(kept.unwrap_or_else(|| uuid::Uuid::new_v4().simple().to_string()));
        }
        let outcome = self.take_over(&login.client, is_generated.then_some(&spare), cx).await;
        login.end().await;
        if outcome.is_ok() && !is_generated {
            spare.remove();
        }
        outcome
    }

    /// Logs in nowhere and makes no token. Whatever has become of the server, state keeps the password.
    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        if cx.recall(GENERATED) == Some(true) {
            Spare::of(&cx.client)?.remove_if_it_is(self.password.text());
        }
        (self.temp_token, self.temp_token_id) = (Field::Known(String::new()), Field::Known(String::new()));
        let Some((client, token)) = self.working_token(&cx.client).await? else {
            self.token_id.set("");
            return Ok(Presence::Present);
        };
        self.token_id.set(text(&token["id"]));
        if let Some(id) = token["userId"].as_str().filter(|id| !id.is_empty()) {
            self.id.set(id);
        }
        self.url
            .set(server::setting(&client, server::URL).await?.ok_or_else(|| Error::new("It has no `server-url`."))?);
        if let Some(landing) = server::setting(&client, server::LANDING).await? {
            self.ui_default_landing.set(landing);
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let login = match prior.working_token(&cx.client).await? {
            Some((client, _)) => Login::with_token(client),
            None => {
                let passwords = [&prior.current_password, &self.password, &prior.password, &self.initial_password];
                Login::with_any_of(&cx.client, &passwords.map(Field::text)).await.at("password")?
            }
        };
        let outcome = self.change(prior, &login, cx).await;
        login.end().await;
        outcome
    }

    /// A replacement begins with this, and its create must still be able to log in. It comes without private state, as
    /// does what upstream stored, so the password is kept unless it is known to be the user's.
    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        let may_be_generated = cx.recall(GENERATED) != Some(false);
        if let Some(password) = self.current_password.non_empty().or(self.password.non_empty())
            && may_be_generated
        {
            let path = Spare::of(&cx.client)?.write(password)?;
            let detail = format!(
                "This may have been the only copy, so it is now in {path}, where the next bootstrap of this server finds \
                 it. Delete that file if the server has gone."
            );
            cx.warn("password", "The administrator's password has left state", detail);
        }
        Ok(())
    }
}

impl Bootstrap {
    fn is_password_in_doubt(&self) -> bool {
        self.password.non_empty().is_some_and(|password| password != self.current_password.text())
    }

    /// A client under the stored token, and that token, unless Rancher rejects it.
    async fn working_token(&self, client: &Client) -> Result<Option<(Client, Json)>> {
        let Some((id, _)) = self.token.text().split_once(':') else { return Ok(None) };
        let client = client.with_token(self.token.text().into());
        match client.token(id).await {
            Err(error) if is_rejection(&error) => Ok(None),
            outcome => Ok(Some((client, outcome?))),
        }
    }

    /// The steps of a create. `spare` is given for a generated password.
    async fn take_over(&mut self, admin: &Client, spare: Option<&Spare>, cx: &Context<Client>) -> Result<()> {
        let id = server::administrator(admin).await?;
        server::wait_for_local_cluster(admin).await?;
        self.url.set(server::claim_url(admin).await?);
        server::set(admin, server::LANDING, self.ui_default_landing.text()).await.at("ui_default_landing")?;
        server::opt(admin, &self.telemetry, cx).await.at("telemetry")?;
        self.mint(admin, cx).await?;
        if let Some(Err(error)) = spare.map(|spare| spare.write(self.password.text())) {
            cx.warn("password", "The generated password is not protected against a crash", error.to_string());
        }
        self.current_password.set("");
        match operation::with_grace(set_password(admin, &id, self.password.text())).await {
            Ok(()) => self.confirm_password(cx),
            Err(error) if error.status == Some(422) => return Err(error).at("password"),
            // A failed create is replaced, and the password would leave state with it.
            Err(error) if spare.is_some() => {
                let detail = format!("It is in state, the token works, and the next apply sets it again.\n\n{error}");
                cx.warn("password", "The generated password may not have been set", detail);
            }
            Err(error) => return Err(error.with_hint("Apply again: both passwords will be tried.")).at("password"),
        }
        self.id.set(id);
        self.user.set(ADMIN);
        (self.temp_token, self.temp_token_id) = (Field::Known(String::new()), Field::Known(String::new()));
        Ok(())
    }

    /// The steps of an update. They also serve a server that has been installed anew.
    async fn change(&mut self, prior: &Self, login: &Login, cx: &Context<Client>) -> Result<()> {
        let admin = &login.client;
        if server::setting(admin, server::URL).await?.is_some_and(|url| url.is_empty()) {
            server::claim_url(admin).await?;
        }
        if self.ui_default_landing != prior.ui_default_landing {
            server::set(admin, server::LANDING, self.ui_default_landing.text()).await.at("ui_default_landing")?;
        }
        if self.telemetry != prior.telemetry {
            server::opt(admin, &self.telemetry, cx).await.at("telemetry")?;
        }
        let is_renewed = self.token.is_unknown();
        if is_renewed {
            self.mint(admin, cx).await?;
        }
        if let Some(password) = self.password.non_empty() {
            let is_due = self.password != prior.password || prior.is_password_in_doubt();
            if login.password.as_deref().map_or(is_due, |accepted| accepted != password) {
                set_password(admin, &server::administrator(admin).await?, password).await.at("password")?;
            }
        }
        if self.password != prior.password {
            cx.remember(GENERATED, false);
        }
        self.confirm_password(cx);
        if let Some((old, _)) = prior.token.text().split_once(':').filter(|_| is_renewed) {
            let renewed = admin.with_token(self.token.text().into());
            if let Err(error) = operation::with_grace(renewed.revoke_token(old)).await {
                cx.warn("token", format!("The old token {old} was not revoked"), error.to_string());
            }
        }
        Ok(())
    }

    async fn mint(&mut self, admin: &Client, cx: &Context<Client>) -> Result<()> {
        let body = token::request(TOKEN_DESCRIPTION, "", self.token_ttl.or_default());
        let Minted { id, bearer, .. } = admin.mint_token(&body).await?;
        let itself = admin.with_token(bearer.as_str().into());
        self.token.set(bearer);
        self.token_id.set(id.as_str());
        cx.undo_on_failure(format!("revoke the token {id}"), async move { itself.revoke_itself(&id).await });
        Ok(())
    }

    fn confirm_password(&mut self, cx: &Context<Client>) {
        let is_write_only = !cx.config().get("password_wo").is_null();
        self.current_password.set(if is_write_only { "" } else { self.password.text() });
    }
}

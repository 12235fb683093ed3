//! `rancher2_custom_user_token`. Rancher makes and shows a token only for its owner, so this logs in as that user.

use super::token::Token;
use crate::clients::rancher2::{Client, is_denial, is_rejection};
use crate::engine::prelude::*;

const SESSION: &str = "Temp Terraform API token";

/// An API token for a local user whose password is known. The provider's own key is not used.
#[derive(Model)]
pub struct CustomUserToken {
    /// The user's login name.
    #[tf(required, replace, unreadable, unsent)]
    username: Field<String>,
    /// The user's password. Its write-only twin cannot go with `cluster_id`: only a login can read or revoke such a token.
    #[tf(required, secret, replace, unreadable, unsent)]
    password: Field<String>,
    /// Always empty: each login is ended at once.
    #[tf(sensitive, local)]
    temp_token: Field<String>,
    /// Always empty.
    #[tf(local)]
    temp_token_id: Field<String>,
    #[tf(flatten)]
    token: Token,
}

impl CustomUserToken {
    /// `None` if the password is write-only or no longer works, and the token has spoken for itself.
    async fn session(&self, client: &Client) -> Result<Option<Client>> {
        let Some(password) = self.password.non_empty() else { return Ok(None) };
        match client.log_in(self.username.text(), password, SESSION).await {
            Err(error) if !is_rejection(&error) && !is_denial(&error) => Err(error.into()),
            Err(error) if self.token.cluster_id.non_empty().is_some() => {
                let hint = "Only its owner can see a token with a scope. Restore the user and the password, or drop \
                            the token with `state rm`.";
                Err(error.with_hint(hint)).at("password")
            }
            outcome => Ok(outcome.ok()),
        }
    }
}

impl Resource for CustomUserToken {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_custom_user_token", Upstream::Sdk, Loses::Nothing, "index/CustomUserToken")
            .import_id("")
            .immutable()
            .timeouts(Timeouts::minutes(5));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        Managed::validate(&self.token, diagnostics);
    }

    fn import(&mut self) -> Result<()> {
        Err(Error::new("Rancher shows a token's secret only once, so it cannot be imported. Apply makes a new one."))
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if self.token.cluster_id.non_empty().is_some() && !plan.config().get("password_wo").is_null() {
            let problem = "A token with a `cluster_id` can be read and revoked only with the password. Use `password`.";
            return Err(Error::new(problem).at("password_wo"));
        }
        self.token.plan_renewal(plan, |cause| plan.replace(cause));
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let session = cx.client.log_in(self.username.text(), self.password.text(), SESSION).await.at("password")?;
        let minted = session.mint_token(&self.token.request()).await;
        session.log_out().await;
        self.temp_token.set("");
        self.temp_token_id.set("");
        self.token.take_minted(&minted?.object, cx)
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let mut found = self.token.read_as_itself(&cx.client).await?;
        if found.is_none() {
            let Some(session) = self.session(&cx.client).await? else {
                // It may have expired or been deleted, or its user disabled. Nobody can be asked which.
                self.token.enabled.set(false);
                return Ok(Presence::Present);
            };
            let outcome = session.token(self.token.id.text()).await.or_absent();
            session.log_out().await;
            found = outcome?;
        }
        let Some(token) = found else { return Ok(Presence::Gone) };
        Managed::take(&mut self.token, &token)?;
        Ok(Presence::Present)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        let id = self.token.id.text();
        if let (Some(_), Some(itself)) =
            (self.token.read_as_itself(&cx.client).await?, self.token.as_itself(&cx.client))
        {
            return Ok(itself.revoke_itself(id).await?);
        }
        let Some(session) = self.session(&cx.client).await? else {
            let detail = format!(
                "Rancher refuses the token {id}, and there is no working password with which to delete it. If it or \
                 its user was only disabled, delete it in Rancher."
            );
            cx.warn("", "A token that no longer works was dropped from state", detail);
            return Ok(());
        };
        let outcome = session.revoke_token(id).await;
        session.log_out().await;
        Ok(outcome?)
    }
}

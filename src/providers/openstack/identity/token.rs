//! The ephemeral resource `openstack_identity_token_v3`.

use secrecy::ExposeSecret;

use crate::providers::openstack::shared::prelude::*;

/// A token with the provider's credentials and scope, which never reaches state. It stays valid until it expires.
#[derive(Model)]
pub struct TemporaryToken {
    /// The token, for an `X-Auth-Token` header or another provider's settings.
    #[tf(sensitive)]
    token: Field<String>,
    /// When the token stops working, in RFC 3339 form. Empty after a Swauth login.
    expires_at: Field<String>,
    /// The user that the token stands for.
    user_id: Field<String>,
    /// The project in which it works, or empty if it has another scope.
    project_id: Field<String>,
}

impl Ephemeral for TemporaryToken {
    type Client = Session;

    const NAME: &'static str = "openstack_identity_token_v3";

    async fn open(&mut self, cx: &Cx) -> Result<()> {
        let token = cx.client.fresh_token().await?;
        self.token.set(token.id.expose_secret());
        self.expires_at.set(token.expires_at.map(|time| format!("{time:.0}")).unwrap_or_default());
        self.user_id.set(token.user_id().unwrap_or_default());
        self.project_id.set(token.project_id().unwrap_or_default());
        Ok(())
    }
}

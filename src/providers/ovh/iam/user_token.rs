//! `ovh_me_identity_user_token`.

use super::time;
use crate::providers::ovh::prelude::*;

const TOKENS: Flat = Flat::new("me/identity/user/{user_login}/token", "name");

/// A personal access token, with which programs call the API as one of the account's users.
#[derive(Model)]
#[tf(camel_case)]
pub struct Token {
    /// The `login` of the `ovh_me_identity_user`.
    #[tf(required, replace, local, non_empty)]
    user_login: Field<String>,
    /// The token's name, unique among the user's.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// What the token is for.
    #[tf(required)]
    description: Field<String>,
    /// When it stops working, in RFC 3339 form. Empty if it never does.
    #[tf(optional, computed, follows = ["expires_in"], apply = time::instant)]
    expires_at: Field<String>,
    /// For how many seconds it works, counted from the apply that sets or changes this.
    #[tf(optional, unreadable, omit_empty, range = 0..)]
    expires_in: Field<i64>,
    /// The bearer token. OVHcloud shows it only once, so an import lacks it.
    #[tf(sensitive, keep_if_absent)]
    token: Field<String>,
    /// When it was created.
    creation: Field<String>,
    /// When it was last used.
    #[tf(volatile)]
    last_used: Field<String>,
}

impl Managed for Token {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_me_identity_user_token", Upstream::Framework, Loses::Nothing, "Me/IdentityUserToken")
            .identity(&["user_login", "name"])
            .deleted_first();
    // A token that is found after its reply was lost is of no use, since its secret went with the reply.
    const REST: Rest = Rest::object(&TOKENS, Proof::None).keyed_by("name");

    /// `expiresIn` starts the token's life anew, which no other change should do.
    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, call: &Call) {
        let is_only_recorded = call.is_imported() && prior.expires_in.is_null();
        let restarts = ![0, prior.expires_in.or_default()].contains(&self.expires_in.or_default()) && !is_only_recorded;
        let Some(fields) = body.as_object_mut().filter(|fields| !fields.is_empty() && !restarts) else { return };
        fields.remove("expiresIn");
        if let Some(expiry) = live["expiresAt"].as_str() {
            fields.entry("expiresAt").or_insert(expiry.into());
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        self.absorb(object)?;
        self.expires_at.set(time::in_utc(self.expires_at.text()));
        Ok(())
    }
}

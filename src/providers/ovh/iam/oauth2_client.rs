//! `ovh_me_api_oauth2_client` and its data sources.

use super::insist_on;
use crate::providers::ovh::prelude::*;

const CLIENTS: Flat = Flat::new("me/api/oauth2/client", "clientId");

/// An OAuth2 client of the API: a service account, or an application that users log in to.
#[derive(Model)]
#[tf(camel_case)]
pub struct OauthClient {
    /// The same as `client_id`.
    #[tf(reads = "clientId")]
    id: Field<String>,
    /// The client's name.
    #[tf(required)]
    name: Field<String>,
    /// What the client is for.
    #[tf(required)]
    description: Field<String>,
    /// `CLIENT_CREDENTIALS` makes a service account. With `AUTHORIZATION_CODE` the client acts for whoever logs in.
    #[tf(required, replace, one_of = ["AUTHORIZATION_CODE", "CLIENT_CREDENTIALS"])]
    flow: Field<String>,
    /// Where users may be sent back to once they have logged in.
    #[tf(optional)]
    callback_urls: Field<Vec<String>>,
    /// The id that the client logs in with.
    client_id: Field<String>,
    /// The client's secret. OVHcloud shows it only once, so an import has it only from `CLIENT_ID|CLIENT_SECRET`.
    #[tf(sensitive, keep_if_absent)]
    client_secret: Field<String>,
    /// The URN by which policies refer to a service account.
    identity: Field<String>,
}

impl Managed for OauthClient {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_me_api_oauth2_client", Upstream::Sdk, Loses::Nothing, "Me/APIOAuth2Client")
            .import_id("CLIENT_ID");
    const REST: Rest = Rest::object(&CLIENTS, Proof::None);

    fn amend_creation(&self, body: &mut Json) {
        insist_on(body, "callbackUrls", json!([]));
    }

    fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
        self.amend_creation(body);
    }

    fn import(&mut self) -> Result<()> {
        if let Some((id, secret)) = self.id.or_default().split_once('|') {
            self.id.set(id);
            self.client_secret.set(secret);
        }
        Ok(())
    }
}

/// Reads an OAuth2 client, without its secret.
#[derive(Model)]
pub struct ClientLookup {
    #[tf(flatten, except = ["client_secret"], computed, with = (["client_id"], Attribute::required))]
    client: OauthClient,
}

impl Lookup for ClientLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_api_oauth2_client", Upstream::Sdk, "Me/getAPIOAuth2Client");
    const DIALECT: &'static dyn Dialect = &CLIENTS;
    const KEY: Option<&'static str> = Some("client_id");
}

/// Lists the account's OAuth2 clients.
#[derive(Model)]
pub struct ClientList {
    /// A checksum of the ids.
    id: Field<String>,
    /// The clients' ids.
    #[tf(set, reads = "items")]
    client_ids: Field<Vec<String>>,
}

impl Lookup for ClientList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_me_api_oauth2_clients", Upstream::Sdk, "Me/getAPIOAuth2Clients");
    const DIALECT: &'static dyn Dialect = &Reading::list("me/api/oauth2/client").checksum_id("clientId");
}

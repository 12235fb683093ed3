//! `ovh_domain_zone_redirection`.

use super::publishing::Zone;
use crate::providers::ovh::prelude::*;

const REDIRECTIONS: Flat = Flat::new("domain/zone/{zone}/redirection", "id").parameters(&["subDomain"]);

/// Sends the web visitors of a name in a DNS zone to another address.
#[derive(Model)]
pub struct Redirection {
    /// The number that OVHcloud gave the redirection.
    id: Field<String>,
    /// The zone's name, such as `example.com`.
    #[tf(required, replace, local, non_empty)]
    zone: Field<String>,
    /// The name within the zone. Leave it out for the zone's own name.
    #[tf(optional, replace, wire = "subDomain", same_as = str::eq_ignore_ascii_case)]
    subdomain: Field<String>,
    /// The address that visitors are sent to.
    #[tf(required, non_empty)]
    target: Field<String>,
    /// `visible` answers with 302, `visiblePermanent` with 301, and `invisible` shows the target in a frame.
    #[tf(required, one_of = ["invisible", "visible", "visiblePermanent"])]
    r#type: Field<String>,
    /// The title of the page that holds the frame.
    #[tf(optional)]
    title: Field<String>,
    /// That page's description, for search engines.
    #[tf(optional)]
    description: Field<String>,
    /// That page's keywords, for search engines.
    #[tf(optional)]
    keywords: Field<String>,
}

impl Managed for Redirection {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_domain_zone_redirection", Upstream::Sdk, Loses::Nothing, "Domain/ZoneRedirection")
            .identity(&["zone", "id"])
            .timeouts(Timeouts::minutes(5))
            .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&REDIRECTIONS, Proof::None).found_by(&["subDomain"]);

    fn amend_creation(&self, body: &mut Json) {
        body["subDomain"] = self.subdomain.text().into();
    }

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::create(self, cx)).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::update(self, prior, cx)).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        Zone::of(self, cx)?.publish(engine::delete(self, cx)).await
    }
}

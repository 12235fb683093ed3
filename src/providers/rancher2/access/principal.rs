//! The data source `rancher2_principal`.

use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::transport::json::text;

static PRINCIPALS: Type = Type::norman("principal", "principals", "principal");

/// Searches the authentication providers for a user or a group, to which roles can then be bound.
#[derive(Model)]
pub struct PrincipalLookup {
    /// The principal's id, such as `local://u-xxxxx` or `github_org://1234`.
    id: Field<String>,
    /// What to search for. An exact login or display name wins over partial matches. The result holds the display name.
    #[tf(required)]
    name: Field<String>,
    /// Whether to find a `user` or a `group`.
    #[tf(default = "user", one_of_any_case = ["user", "group"], wire = "principalType")]
    r#type: Field<String>,
}

impl DataSource for PrincipalLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_principal", Upstream::Sdk, "index/getPrincipal");

    async fn read(&mut self, cx: &Context<Client>) -> Result<()> {
        let (name, kind) = (self.name.text(), self.r#type.text().to_lowercase());
        let search = json!({"name": name, "principalType": kind});
        let reply = cx.client.objects(&PRINCIPALS).act(None, "search", &search, true).await?;
        let all: Vec<_> = reply["data"].as_array().into_iter().flatten().collect();
        let named = |field: &str| -> Vec<_> {
            all.iter().copied().filter(|it| text(&it[field]).to_lowercase() == name.to_lowercase()).collect()
        };
        let best = [named("loginName"), named("name"), all.clone()].into_iter().find(|found| !found.is_empty());
        let best = best.unwrap_or_default();
        let Some(first) = best.first() else {
            let advice = "Check the name, and that the provider's login belongs to the authentication provider.";
            return Err(Error::new(format!("No {kind} matches {name:?}.\n\n{advice}")).at("name"));
        };
        if best.len() > 1 {
            let detail = format!("{} match {name:?} equally well, and {} was taken.", best.len(), first["id"]);
            cx.warn("name", "More than one principal matches", detail);
        }
        Ok(self.absorb(first)?)
    }
}

//! `rancher2_registry`.

use std::collections::BTreeSet;

use super::shelf::{self, Shelf, ShelfSearch};
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::model::Conversion;
use crate::providers::rancher2::dialect::{Norman, as_stored};
use crate::transport::json::{fields, text};

static REGISTRIES: Type = Type::norman("dockerCredential", "dockercredentials", "registry secret");
static NAMESPACED: Type = Type::norman("namespacedDockerCredential", "namespaceddockercredentials", "registry secret");

/// Logins to image registries, kept as a Kubernetes pull secret for a project or for one of its namespaces.
///
/// The import id may also be written `PROJECT_ID.ID` or `NAMESPACE.PROJECT_ID.ID`.
#[derive(Model)]
pub struct ImageRegistry {
    /// One for each registry. Every update writes them all, passwords included.
    #[tf(block, min_items = 1, unordered, convert = BY_ADDRESS)]
    registries: Field<Vec<Login>>,
    #[tf(flatten, with = (["name"], Attribute::required))]
    shelf: Shelf,
}

#[derive(Model)]
struct Login {
    /// The registry's host, with its port if it has one.
    #[tf(required, non_empty)]
    address: Field<String>,
    /// Who logs in.
    #[tf(optional, apply = as_stored)]
    username: Field<String>,
    /// The user's password or token. Rancher never shows it again.
    #[tf(optional, secret, apply = as_stored)]
    password: Field<String>,
}

/// Norman has a map from each address to the rest of its login.
const BY_ADDRESS: Conversion = Conversion {
    to_wire: |logins| {
        let entry = |login: &Json| {
            let mut rest = fields(login.clone());
            (text(&rest.remove("address").unwrap_or_default()).to_owned(), rest)
        };
        logins.as_array().into_iter().flatten().map(entry).collect()
    },
    from_wire: |logins| {
        let login = |(address, rest): (String, Json)| json!({"address": address, "username": rest["username"]});
        fields(logins).into_iter().map(login).collect()
    },
};

const DIALECT: Norman = Norman { place: |of, it| shelf::place(of, &NAMESPACED, it), ..Norman::of(&REGISTRIES) };

impl Managed for ImageRegistry {
    type Client = Client;
    const ABOUT: About = shelf::about("rancher2_registry", Loses::Nothing, "index/Registry");
    const REST: Rest = shelf::by_name(&DIALECT);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        let mut seen = BTreeSet::new();
        let addresses = self.registries.items().iter().filter_map(|login| login.address.get());
        for address in addresses.filter(|address| !seen.insert(*address)) {
            diagnostics.invalid("registries", format!("The address {address:?} has more than one login."));
        }
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.shelf.check(&cx.client).await?;
        engine::create(self, cx).await
    }

    fn import(&mut self) -> Result<()> {
        self.shelf.import()
    }
}

/// Finds the registry logins of a project, or of one of its namespaces, by name. Their passwords are not shown.
#[derive(Model)]
pub struct ImageRegistryLookup {
    #[tf(flatten)]
    search: ShelfSearch,
    #[tf(flatten, computed, only = ["registries"])]
    found: ImageRegistry,
}

impl Lookup for ImageRegistryLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_registry", Upstream::Sdk, "index/getRegistry");
    const DIALECT: &'static dyn Dialect = &DIALECT;
}

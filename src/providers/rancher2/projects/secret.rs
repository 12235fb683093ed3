//! `rancher2_secret`.

use super::shelf::{self, Shelf, ShelfSearch, decode};
use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::Norman;

static SECRETS: Type = Type::norman("secret", "secrets", "secret");
static NAMESPACED: Type = Type::norman("namespacedSecret", "namespacedsecrets", "secret");

/// An opaque Kubernetes secret, for a project or for one of its namespaces.
///
/// The import id may also be written `PROJECT_ID.ID` or `NAMESPACE.PROJECT_ID.ID`.
#[derive(Model)]
pub struct Secret {
    /// The entries, each value in base64.
    #[tf(required, secret, check = check::text(decode), same_as = |a, b| decode(a).is_ok() && decode(a) == decode(b))]
    data: Field<Map>,
    #[tf(flatten)]
    shelf: Shelf,
}

const DIALECT: Norman = Norman { place: |of, it| shelf::place(of, &NAMESPACED, it), ..Norman::of(&SECRETS) };

impl Managed for Secret {
    type Client = Client;
    const ABOUT: About = shelf::about("rancher2_secret", Loses::Nothing, "index/Secret");
    const REST: Rest = shelf::by_name(&DIALECT);

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.shelf.check(&cx.client).await?;
        engine::create(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let [mut base, mut live] = [prior, prior].map(|it| Self::from_value(&it.to_value()));
        // State cannot tell what write-only entries were, so they are taken as they are found.
        if cx.config().get("data").is_null() || !prior.data.is_known() {
            let job = Job::open(prior, Purpose::Read, cx).await?;
            job.take(&mut live, &job.remote.get(&job.id(prior)).await?)?;
            if self.data == prior.data {
                self.data = live.data.clone();
            }
            base.data = live.data;
        }
        engine::update(self, &base, cx).await
    }

    fn import(&mut self) -> Result<()> {
        self.shelf.import()
    }
}

/// Finds a secret of a project, or of one of its namespaces, by name.
#[derive(Model)]
pub struct SecretLookup {
    /// The entries, each value in base64.
    #[tf(sensitive_in_full_schema)]
    data: Field<Map>,
    #[tf(flatten)]
    search: ShelfSearch,
}

impl Lookup for SecretLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_secret", Upstream::Sdk, "index/getSecret");
    const DIALECT: &'static dyn Dialect = &DIALECT;
}

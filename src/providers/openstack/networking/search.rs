//! What Neutron's data sources and queries share.

use crate::providers::openstack::shared::prelude::*;

/// For a flag that Neutron cannot filter by, or only with an extension.
pub fn flag_matches(wanted: &Field<bool>, found: &Json) -> bool {
    wanted.get().is_none_or(|wanted| *wanted == (*found == true))
}

/// The part of a data source that gives the ids of all matches.
#[derive(Model)]
pub struct Ids {
    /// A checksum of `ids`.
    #[tf(local)]
    id: Field<String>,
    /// The field to sort by, such as `name`.
    #[tf(optional)]
    sort_key: Field<String>,
    /// `asc`, the default, or `desc`.
    #[tf(optional, local, one_of_any_case = ["asc", "desc"])]
    sort_direction: Field<String>,
    /// The ids of all matches.
    #[tf(local)]
    ids: Field<Vec<String>>,
}

impl Ids {
    /// Neutron wants a direction exactly when there is a key.
    pub fn amend_query(&self, query: &mut Query) {
        let direction = self.sort_direction.non_empty().unwrap_or("asc").to_lowercase();
        query.extend(self.sort_key.non_empty().map(|_| ("sort_dir".to_owned(), direction)));
    }

    /// `separator` is the one that upstream puts between the ids for the checksum.
    pub fn take(&mut self, found: &Found, separator: &str) {
        self.id.set(engine::list_id(&found.ids().join(separator)));
        self.ids.set(found.ids());
    }
}

/// Narrows a query.
#[derive(Model)]
pub struct Filter {
    /// Only objects with exactly this name.
    #[tf(optional)]
    name: Field<String>,
    /// The project that owns the objects. Defaults to that of the provider's login.
    #[tf(optional)]
    tenant_id: Field<String>,
    /// Only objects with all of these tags.
    #[tf(optional, set, local)]
    tags: Field<Vec<String>>,
}

/// What `terraform query` finds for a [`Filter`], or for a model that holds one.
pub async fn list<M: Managed>(filter: &impl Model, cx: &Cx) -> Result<Vec<M>> {
    // Otherwise the list has shared networks too, and for an administrator the whole cloud.
    let login = cx.client.token().await?;
    let own = login.project_id().filter(|_| filter.text_of("tenant_id").is_empty());
    engine::list(filter, own.map(|id| ("tenant_id".to_owned(), id.to_owned())).into_iter().collect(), cx).await
}

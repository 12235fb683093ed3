//! What Neutron's data sources and queries share.

use crate::clients::openstack::neutron::text;
use crate::providers::openstack::shared::prelude::*;

/// The filters that the server applies: the plain arguments, and `tags`, all of which must be there.
pub fn query(model: &impl Model) -> Query {
    let mut query: Query = scalars(&model.to_json()).collect();
    let tags = Field::<Vec<String>>::from_value(model.to_value().get("tags")).or_default();
    query.extend((!tags.is_empty()).then(|| ("tags".to_owned(), tags.join(","))));
    query
}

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
    /// [`query`] for the `model` that this is part of. Neutron wants a direction exactly when there is a key.
    pub fn sorted_query(&self, model: &impl Model) -> Query {
        let direction = self.sort_direction.non_empty().unwrap_or("asc").to_lowercase();
        let mut query = query(model);
        query.extend(self.sort_key.non_empty().map(|_| ("sort_dir".to_owned(), direction)));
        query
    }

    /// `separator` is the one that upstream puts between the ids for the checksum.
    pub fn take(&mut self, found: &[Json], separator: &str) {
        let ids: Vec<_> = found.iter().map(|object| text(&object["id"]).to_owned()).collect();
        self.id.set(hashed_id(&ids.join(separator)));
        self.ids.set(ids);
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
pub async fn list<R: Rest>(filter: &impl Model, cx: &Cx) -> Result<Vec<R>> {
    let mut query = query(filter);
    // Otherwise the list has shared networks too, and for an administrator the whole cloud.
    if filter.text_of("tenant_id").is_empty() {
        query.extend(cx.client.token().await?.project_id().map(|id| ("tenant_id".to_owned(), id.to_owned())));
    }
    let found = R::blank().collection(cx).await?.list(&query).await?;
    Ok(found.iter().map(R::from_json).collect::<Result<_, _>>()?)
}

//! How one object is told from another of its type.

use std::collections::BTreeMap;

use super::ResourceType;
use crate::model::Value;

impl ResourceType {
    /// The import id that a create will give, if its form, such as `USER_ID/GROUP_ID`, names only known arguments.
    pub(super) fn expected_id(&self, planned: &Value) -> Option<String> {
        self.import_id_of(planned).or_else(|| {
            let parts = self.import_form?.split('/').map(|name| text(planned.get(&name.to_lowercase())));
            Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
        })
    }

    /// Those of [`super::About::named_within`] that are set.
    pub(super) fn whereabouts(&self, object: &Value) -> BTreeMap<String, String> {
        self.named_within.iter().filter_map(|name| Some(((*name).to_owned(), text(object.get(name))?))).collect()
    }
}

fn text(part: &Value) -> Option<String> {
    Some(part.as_id_part()).filter(|it| !it.is_empty())
}

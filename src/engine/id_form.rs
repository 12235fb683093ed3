//! Ids made of attributes, such as `{router_id}-route-{destination_cidr}-{next_hop}`.

use crate::model::Value;

#[derive(Clone, Copy)]
pub(super) struct IdForm(pub &'static str);

impl IdForm {
    /// Each attribute, with the text that follows it. The form starts with an attribute.
    fn parts(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.split('{').filter_map(|part| part.split_once('}'))
    }

    pub fn attributes(self) -> impl Iterator<Item = &'static str> {
        self.parts().map(|(name, _)| name)
    }

    /// Whether it ends in the server's own id, as `{zone_id}/{id}` does.
    pub fn holds_key(self) -> bool {
        self.0.ends_with("/{id}")
    }

    pub fn fill(self, object: &Value) -> String {
        self.parts().map(|(name, separator)| object.get(name).as_id_part() + separator).collect()
    }

    /// Sets the attributes from `id`, as text. A part ends at the first separator after it.
    pub fn split(self, mut id: &str, object: &mut Value) -> Option<()> {
        for (name, separator) in self.parts() {
            let (part, rest) = if separator.is_empty() { (id, "") } else { id.split_once(separator)? };
            object.set(name, part);
            id = rest;
        }
        Some(())
    }

    /// As the manual writes it: `ROUTER_ID-route-…`.
    pub fn syntax(self) -> String {
        self.parts().map(|(name, separator)| name.to_uppercase() + separator).collect()
    }
}

//! Ids made of attributes, such as `{router_id}-route-{destination_cidr}-{next_hop}`.

use crate::model::Value;

#[derive(Clone, Copy)]
pub(super) struct IdForm(pub &'static str);

impl IdForm {
    /// The text before the first attribute.
    fn prefix(self) -> &'static str {
        self.0.split('{').next().unwrap_or_default()
    }

    /// Each attribute, with the text that follows it.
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
        self.parts().fold(self.prefix().to_owned(), |id, (name, after)| id + &object.get(name).as_id_part() + after)
    }

    /// Sets the attributes from `id`, as text. A part ends at the first separator after it.
    pub fn split(self, id: &str, object: &mut Value) -> Option<()> {
        let mut id = id.strip_prefix(self.prefix())?;
        for (name, separator) in self.parts() {
            let (part, rest) = if separator.is_empty() { (id, "") } else { id.split_once(separator)? };
            object.set(name, part);
            id = rest;
        }
        Some(())
    }

    /// As the manual writes it: `ROUTER_ID-route-…`.
    pub fn syntax(self) -> String {
        self.parts().fold(self.prefix().to_owned(), |id, (name, after)| id + &name.to_uppercase() + after)
    }
}

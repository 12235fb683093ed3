//! Where a declaration departs from upstream's schema. The CLIs are shown upstream's, but for the additions in use.

use super::object::Group;
use super::{Attribute, Mode, Object};

#[derive(Clone, Copy, Default)]
pub struct Departures {
    pub is_addition: bool,
    /// Upstream's mode, if it is another.
    pub mode: Option<Mode>,
    pub is_zeroed: bool,
    pub respelling: Option<fn(&str) -> String>,
    pub is_unfilled: bool,
    pub is_plain_upstream: bool,
    pub is_plain_unless_full: bool,
}

impl Attribute {
    /// Upstream does not have it, so it is served only to a configuration that names it.
    pub fn addition(mut self) -> Self {
        self.departures.is_addition = true;
        self
    }

    /// Upstream does not mark this secret. The CLIs store a mark even on null, and refuse a whole object that has one as
    /// an output, so it is marked only for a configuration that names it.
    pub fn sensitive_where_named(mut self) -> Self {
        self.departures.is_plain_upstream = true;
        self
    }

    /// Upstream does not mark this secret output, and configurations pass it to plain outputs, which the CLIs would
    /// refuse if it were marked. So it is marked only in the full schema.
    pub fn sensitive_in_full_schema(mut self) -> Self {
        self.departures.is_plain_unless_full = true;
        self.sensitive()
    }

    /// After the mode: upstream's schema calls it optional and not computed, so mocks leave it null.
    pub fn optional_upstream(mut self) -> Self {
        self.departures.mode = Some(Mode::Optional);
        self
    }

    /// After the mode: upstream's schema calls it optional and computed, so mocks give it a value.
    pub fn computed_upstream(mut self) -> Self {
        self.departures.mode = Some(Mode::OptionalComputed);
        self
    }

    /// Upstream's data source has it, but never fills it in. It is filled only for a configuration that reads it.
    pub fn unfilled_upstream(mut self) -> Self {
        self.departures.is_unfilled = true;
        self
    }

    /// Upstream plans a new object with this text in another spelling, which `same_as` must know.
    pub fn respelled_upstream(mut self, respell: fn(&str) -> String) -> Self {
        self.departures.respelling = Some(respell);
        self
    }

    /// Upstream stores a zero value where we would have null: for an unset `local` argument, or for what is unfilled.
    pub fn zeroed(mut self) -> Self {
        (self.departures.is_zeroed, self.is_nullable) = (true, false);
        self
    }
}

impl Object {
    /// Applies an option to the attributes at these dotted paths. A path that leads nowhere becomes a fault.
    pub fn mark(self, paths: &[&'static str], option: fn(Attribute) -> Attribute) -> Self {
        paths.iter().fold(self, |object, path| object.mark_at(path, option))
    }

    fn mark_at(mut self, path: &'static str, option: fn(Attribute) -> Attribute) -> Self {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        if self.find(name).is_none_or(|found| rest.is_some() && found.ty.object().is_none()) {
            self.groups.push(Group { names: vec![path], needs_one: false, allows_many: true });
        }
        self.each(|mut attribute| match (attribute.name == name, rest, attribute.ty.object_mut()) {
            (true, None, _) => option(attribute),
            (true, Some(rest), Some(nested)) => {
                *nested = nested.clone().mark_at(rest, option);
                attribute
            }
            _ => attribute,
        })
    }
}

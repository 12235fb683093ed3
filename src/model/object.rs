//! A set of attributes. Each builder method is an option of `#[tf(...)]` on a struct, where it
//! acts on the struct's own fields, or after `flatten`, where it acts on the flattened ones.

use super::{Attribute, Mode, Type};

/// Sibling arguments of which only so many may be set.
#[derive(Clone)]
pub struct Group {
    pub names: Vec<&'static str>,
    pub needs_one: bool,
    pub allows_many: bool,
}

/// A model's field: its name, description, type and options. A table of these compiles to far less than calls would.
pub struct Declaration(pub &'static str, pub &'static str, pub fn() -> Type, pub fn(Attribute) -> Attribute);

#[derive(Clone)]
pub struct Object {
    pub description: String,
    pub attributes: Vec<Attribute>,
    pub groups: Vec<Group>,
    pub deprecation: Option<&'static str>,
    /// Names that an option gave, and that no attribute had.
    strays: Vec<&'static str>,
}

impl Object {
    pub fn new(description: &str) -> Self {
        Self {
            description: description.to_owned(),
            attributes: Vec::new(),
            groups: Vec::new(),
            deprecation: None,
            strays: Vec::new(),
        }
    }

    pub fn declared(description: &str, fields: &[Declaration]) -> Self {
        let build = |Declaration(name, about, ty, options): &Declaration| options(Attribute::new(name, about, ty()));
        Self { attributes: fields.iter().map(build).collect(), ..Self::new(description) }
    }

    /// Adds an attribute, unless one of its name is there already.
    pub fn attribute(mut self, attribute: Attribute) -> Self {
        if self.find(&attribute.name).is_none() {
            self.attributes.push(attribute);
        }
        self
    }

    /// Adds another struct's attributes. This one's own win over those of the same name.
    pub fn flatten(mut self, other: Self) -> Self {
        self.groups.extend(other.groups);
        self.strays.extend(other.strays);
        other.attributes.into_iter().fold(self, Self::attribute)
    }

    /// By a path such as `network.port`.
    pub fn find_nested(&self, path: &str) -> Option<&Attribute> {
        let mut names = path.split('.');
        let first = self.find(names.next()?)?;
        names.try_fold(first, |parent, name| parent.ty.object()?.find(name))
    }

    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    /// Whether `test` holds for some attribute, at any depth.
    pub fn any(&self, test: &impl Fn(&Attribute) -> bool) -> bool {
        self.attributes.iter().any(|it| test(it) || it.ty.object().is_some_and(|nested| nested.any(test)))
    }

    pub fn deprecated(mut self, advice: &'static str) -> Self {
        self.deprecation = Some(advice);
        self
    }

    pub fn exactly_one_of(self, names: impl AsRef<[&'static str]>) -> Self {
        self.group(names.as_ref(), true, false)
    }

    pub fn at_least_one_of(self, names: impl AsRef<[&'static str]>) -> Self {
        self.group(names.as_ref(), true, true)
    }

    pub fn at_most_one_of(self, names: impl AsRef<[&'static str]>) -> Self {
        self.group(names.as_ref(), false, false)
    }

    /// Applies an option to every attribute: `#[tf(each = Attribute::replace)]`.
    pub fn each(mut self, option: impl Fn(Attribute) -> Attribute) -> Self {
        self.attributes = self.attributes.into_iter().map(option).collect();
        self
    }

    /// Applies an option to the named attributes: `#[tf(flatten, with = (["size"], Attribute::required))]`.
    pub fn with(self, (names, option): (impl AsRef<[&'static str]>, impl Fn(Attribute) -> Attribute)) -> Self {
        self.expecting(names.as_ref())
            .each(|it| if names.as_ref().contains(&it.name.as_str()) { option(it) } else { it })
    }

    /// The API's names are the camelCase of the attributes', except where `wire` gives another.
    pub fn camel_case(self) -> Self {
        self.each(|mut attribute| {
            for path in [&mut attribute.sent_at, &mut attribute.read_at].into_iter().flatten() {
                if *path == attribute.name {
                    *path = to_camel_case(path);
                }
            }
            attribute
        })
    }

    /// The attributes lie under this path of the API's JSON.
    pub fn under(self, parent: &str) -> Self {
        self.each(|mut attribute| {
            for path in [&mut attribute.sent_at, &mut attribute.read_at].into_iter().flatten() {
                *path = format!("{parent}.{path}");
            }
            attribute
        })
    }

    pub fn except(mut self, names: impl AsRef<[&'static str]>) -> Self {
        self = self.expecting(names.as_ref());
        self.attributes.retain(|attribute| !names.as_ref().contains(&attribute.name.as_str()));
        self
    }

    pub fn only(mut self, names: impl AsRef<[&'static str]>) -> Self {
        self = self.expecting(names.as_ref());
        self.attributes.retain(|attribute| names.as_ref().contains(&attribute.name.as_str()));
        self
    }

    /// Makes every attribute an output, so that a data source can reuse a resource's struct.
    pub fn computed(mut self) -> Self {
        self.groups.clear();
        self.each_at_any_depth(&|mut attribute| {
            attribute.default = None;
            attribute.is_block = false;
            attribute.has_twin = false;
            attribute.conflicts.clear();
            attribute.requirements.clear();
            attribute.follows.clear();
            attribute.with_mode(Mode::Computed)
        })
    }

    /// After `computed`: these outputs may also be set, to search by them.
    pub fn filters(self, names: impl AsRef<[&'static str]>) -> Self {
        self.with((names, |attribute: Attribute| attribute.with_mode(Mode::OptionalComputed)))
    }

    pub fn each_at_any_depth(self, option: &impl Fn(Attribute) -> Attribute) -> Self {
        self.each(|mut attribute| {
            if let Some(nested) = attribute.ty.object_mut() {
                *nested = std::mem::replace(nested, Self::new("")).each_at_any_depth(option);
            }
            option(attribute)
        })
    }

    /// Mistakes in the declaration itself. A test asserts that no type has any.
    pub fn faults(&self) -> Vec<String> {
        let stray = |name| format!("{name}: is named in `with`, `only`, `except` or `filters` but not declared");
        let mut faults: Vec<_> = self.strays.iter().map(stray).collect();
        let of_attributes =
            self.attributes.iter().flat_map(|it| it.conflicts.iter().chain(&it.requirements).chain(&it.follows));
        for name in self.groups.iter().flat_map(|group| &group.names).chain(of_attributes) {
            if self.find(name).is_none() {
                faults.push(format!("{name}: is named in a rule but not declared"));
            }
        }
        for attribute in &self.attributes {
            let (name, nested) = (&attribute.name, attribute.ty.object());
            let holds_twin = nested.is_some_and(|nested| nested.any(&|it| it.is_write_only));
            let holds_block = nested.is_some_and(|nested| nested.any(&|it| it.is_block));
            for (is_faulty, fault) in [
                (attribute.description.is_empty(), "has no doc comment"),
                (attribute.is_block && nested.is_none(), "is a block but not a struct"),
                (!attribute.is_block && holds_block, "holds a block but is not one"),
                (holds_twin && matches!(attribute.ty, Type::Set(_)), "is a set, which cannot hold a `secret`"),
                (holds_twin && attribute.is_computed(), "is computed, so it cannot hold a `secret`"),
            ] {
                faults.extend(is_faulty.then(|| format!("{name}: {fault}")));
            }
            faults.extend(nested.into_iter().flat_map(Self::faults).map(|fault| format!("{name}.{fault}")));
        }
        faults
    }

    fn expecting(mut self, names: &[&'static str]) -> Self {
        let strays: Vec<_> = names.iter().filter(|name| self.find(name).is_none()).collect();
        self.strays.extend(strays);
        self
    }

    fn group(mut self, names: &[&'static str], needs_one: bool, allows_many: bool) -> Self {
        self.groups.push(Group { names: names.to_vec(), needs_one, allows_many });
        self
    }
}

fn to_camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        camel.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel.extend(letters);
    }
    camel
}

//! One attribute's declaration. Each builder method is an option of `#[tf(...)]`.

use super::check::{self, Check};
use super::departures::Departures;
use super::{Json, Object, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Required,
    Optional,
    /// The server chooses when the user does not.
    OptionalComputed,
    Computed,
}

/// Translates a value that the API spells differently. Neither direction is given null.
#[derive(Clone, Copy)]
pub struct Conversion {
    pub to_wire: fn(Json) -> Json,
    pub from_wire: fn(Json) -> Json,
}

impl Conversion {
    /// For a block that upstream's schema lets repeat, though the API has room for one.
    pub const ONLY_ONE: Self = Self { to_wire: |list| list[0].clone(), from_wire: |only| Json::Array(vec![only]) };
    /// For a keyword that may be written in any letter case.
    pub const LOWER_CASE: Self = Self { to_wire: |word| respelled(word, str::to_lowercase), from_wire: |word| word };
    pub const UPPER_CASE: Self = Self { to_wire: |word| respelled(word, str::to_uppercase), from_wire: |word| word };
}

fn respelled(word: Json, respell: fn(&str) -> String) -> Json {
    word.as_str().map(respell).map_or(word, Json::String)
}

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    pub description: String,
    pub ty: Type,
    pub mode: Mode,
    mode_is_declared: bool,
    pub default: Option<Value>,
    pub deprecation: Option<&'static str>,
    pub is_sensitive: bool,
    pub is_write_only: bool,
    pub has_twin: bool,

    pub is_block: bool,
    /// A list or set to Terraform, but one struct in Rust and one object in JSON.
    pub is_single: bool,
    pub min_items: usize,
    pub max_items: Option<usize>,

    pub checks: Vec<Check>,
    pub conflicts: Vec<&'static str>,
    pub requirements: Vec<&'static str>,

    pub forces_replacement: bool,
    pub erases: Option<&'static str>,
    pub is_volatile: bool,
    pub follows: Vec<&'static str>,
    pub same_as: Option<fn(&str, &str) -> bool>,
    pub same_if: Option<fn(&Value, &Value) -> bool>,
    pub is_unordered: bool,
    pub is_exact: bool,
    pub is_nullable: bool,
    pub keeps_stored_null: bool,
    /// Upstream is built on Terraform's old SDK, whose state has zero values in place of nulls.
    pub has_sdk_state: bool,
    pub departures: Departures,

    pub sent_at: Option<String>,
    pub read_at: Option<String>,
    pub is_unreadable: bool,
    pub is_recorded: bool,
    pub conversion: Option<Conversion>,
    pub omits_empty: bool,
    pub clears_with_null: bool,
    pub survives_absence: bool,
}

/// Declares options that only switch a flag on.
macro_rules! switches {
    ($($(#[$doc:meta])* $option:ident => $($flag:ident),+;)*) => {$(
        $(#[$doc])*
        pub fn $option(mut self) -> Self {
            $(self.$flag = true;)+
            self
        }
    )*};
}

impl Attribute {
    /// Computed, until an option says otherwise.
    pub fn new(name: &str, description: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            ty,
            mode: Mode::Computed,
            mode_is_declared: false,
            default: None,
            deprecation: None,
            is_sensitive: false,
            is_write_only: false,
            has_twin: false,
            is_block: false,
            is_single: false,
            min_items: 0,
            max_items: None,
            checks: Vec::new(),
            conflicts: Vec::new(),
            requirements: Vec::new(),
            forces_replacement: false,
            erases: None,
            is_volatile: false,
            follows: Vec::new(),
            same_as: None,
            same_if: None,
            is_unordered: false,
            is_exact: false,
            is_nullable: false,
            keeps_stored_null: false,
            has_sdk_state: false,
            departures: Departures::default(),
            sent_at: Some(name.to_owned()),
            read_at: Some(name.to_owned()),
            is_unreadable: false,
            is_recorded: false,
            conversion: None,
            omits_empty: false,
            clears_with_null: false,
            survives_absence: false,
        }
    }

    switches! {
        /// Hidden in the CLI's output.
        sensitive => is_sensitive;
        /// Sensitive, and in a resource accompanied by `NAME_wo` and `NAME_wo_version`. The field
        /// holds the secret during create and update whichever of the two the user wrote.
        secret => is_sensitive, has_twin;
        /// The twins of `secret`, for an argument that is not itself sensitive.
        write_only_twin => has_twin;
        /// A change replaces the object.
        replace => forces_replacement;
        /// A change is only written to state: the argument steers tetra, or matters only to a new object.
        recorded => is_recorded;
        /// A computed value that any update may change.
        volatile => is_volatile;
        /// A list whose order means nothing to the server. State keeps the order as written.
        unordered => is_unordered;
        /// Null and the zero value mean different things.
        exact => is_exact;
        /// Stays null when absent, as it does upstream, instead of taking its zero value.
        nullable => is_nullable;
        /// State that lacks the argument gets its default only from an apply, because upstream acts on the null.
        keep_stored_null => keeps_stored_null;
        /// Left out of a creation body when it has its zero value.
        omit_empty => omits_empty;
        /// Removing the argument sends `null`, not the zero value.
        clear_with_null => clears_with_null;
        /// A reply without this key says nothing about it, as with fields shown only to admins.
        keep_if_absent => survives_absence;
    }

    pub fn required(self) -> Self {
        self.with_mode(Mode::Required)
    }

    pub fn optional(self) -> Self {
        let also_computed = self.mode_is_declared && self.is_computed();
        self.with_mode(if also_computed { Mode::OptionalComputed } else { Mode::Optional })
    }

    pub fn computed(self) -> Self {
        let also_optional = self.is_argument();
        self.with_mode(if also_optional { Mode::OptionalComputed } else { Mode::Computed })
    }

    /// Optional, with this value when left out.
    pub fn default(mut self, value: impl Into<Value>) -> Self {
        self.default = Some(value.into());
        self.with_mode(Mode::Optional)
    }

    /// Warns when used. `advice` is a sentence that says what to do instead.
    pub fn deprecated(mut self, advice: &'static str) -> Self {
        self.deprecation = Some(advice);
        self
    }

    /// Written as a nested block. On a single struct, one that may appear once.
    pub fn block(mut self) -> Self {
        self.is_block = true;
        if self.mode == Mode::Computed {
            self = self.optional();
        }
        self.list()
    }

    /// On a single struct: Terraform sees a list of at most one.
    pub fn list(mut self) -> Self {
        if let Type::Object(_) = self.ty {
            self.ty = Type::List(Box::new(self.ty));
            self.is_single = true;
            self.max_items = Some(1);
        }
        self
    }

    /// A set, not a list.
    pub fn set(mut self) -> Self {
        self = self.list();
        if let Type::List(element) = self.ty {
            self.ty = Type::Set(element);
        }
        self
    }

    pub fn min_items(mut self, count: usize) -> Self {
        self.min_items = count;
        self
    }

    pub fn max_items(mut self, count: usize) -> Self {
        self.max_items = Some(count);
        self
    }

    /// A rule from [`check`], for the value or for each element of a collection.
    pub fn check(mut self, check: Check) -> Self {
        self.checks.push(check);
        self
    }

    pub fn non_empty(self) -> Self {
        self.check(check::non_empty())
    }

    pub fn one_of(self, choices: impl AsRef<[&'static str]>) -> Self {
        self.check(check::one_of(choices.as_ref(), |choice, text| choice == text))
    }

    /// As `one_of`, in any letter case; a change of case is then no change.
    pub fn one_of_any_case(self, choices: impl AsRef<[&'static str]>) -> Self {
        self.check(check::one_of(choices.as_ref(), str::eq_ignore_ascii_case)).same_as(str::eq_ignore_ascii_case)
    }

    pub fn range(self, range: impl std::ops::RangeBounds<i64>) -> Self {
        self.check(check::range(range))
    }

    /// Sibling arguments that cannot be set together with this one.
    pub fn conflicts_with(mut self, names: impl AsRef<[&'static str]>) -> Self {
        self.conflicts.extend(names.as_ref());
        self
    }

    /// Sibling arguments that must be set whenever this one is.
    pub fn requires(mut self, names: impl AsRef<[&'static str]>) -> Self {
        self.requirements.extend(names.as_ref());
        self
    }

    /// A change in place destroys `data`, such as "the root disk". The plan warns of it.
    pub fn erases(mut self, data: &'static str) -> Self {
        self.erases = Some(data);
        self
    }

    /// A computed value that changes when one of these siblings does.
    pub fn follows(mut self, names: impl AsRef<[&'static str]>) -> Self {
        self.follows.extend(names.as_ref());
        self
    }

    /// Two texts for which this holds mean the same, so neither a plan nor a refresh shows a change.
    pub fn same_as(mut self, same: fn(&str, &str) -> bool) -> Self {
        self.same_as = Some(same);
        self
    }

    /// As `same_as`, for a whole value of any type. It must not depend on the order of the two.
    pub fn same_if(mut self, same: fn(&Value, &Value) -> bool) -> Self {
        self.same_if = Some(same);
        self
    }

    /// Where the value lies in the API's JSON: `name`, `location.region` or `volumes[].id`.
    pub fn wire(self, path: &str) -> Self {
        self.sends(path).reads(path)
    }

    /// As `wire`, for requests alone.
    pub fn sends(mut self, path: &str) -> Self {
        self.sent_at = Some(path.to_owned());
        self
    }

    /// As `wire`, for replies alone.
    pub fn reads(mut self, path: &str) -> Self {
        self.read_at = Some(path.to_owned());
        self
    }

    /// Not part of the JSON mapping: the resource's own code sends and reads it, if anything does.
    pub fn local(mut self) -> Self {
        self.read_at = None;
        self.unsent()
    }

    /// Read from replies, but left out of request bodies.
    pub fn unsent(mut self) -> Self {
        self.sent_at = None;
        self
    }

    /// The API never returns it. After an import, the first value is recorded without replacing.
    pub fn unreadable(mut self) -> Self {
        self.read_at = None;
        self.is_unreadable = true;
        self
    }

    pub fn convert(mut self, conversion: Conversion) -> Self {
        self.conversion = Some(conversion);
        self
    }

    /// A named rule that stands for several options: `#[tf(apply = spelling::address)]`.
    pub fn apply(self, rule: impl FnOnce(Self) -> Self) -> Self {
        rule(self)
    }

    pub(super) fn with_mode(mut self, mode: Mode) -> Self {
        self.mode = mode;
        self.mode_is_declared = true;
        self.departures.mode = None;
        self
    }

    /// Whether a configuration may set it.
    pub fn is_argument(&self) -> bool {
        self.mode != Mode::Computed
    }

    /// Whether an update has something to do when it changes.
    pub fn is_changeable(&self) -> bool {
        let has_changeable_part = |nested: &Object| nested.attributes.iter().any(Self::is_changeable);
        self.is_argument()
            && !self.forces_replacement
            && !self.is_recorded
            && self.ty.object().is_none_or(has_changeable_part)
    }

    /// Whether the server may choose it.
    pub fn is_computed(&self) -> bool {
        matches!(self.mode, Mode::Computed | Mode::OptionalComputed)
    }

    pub fn least_items(&self) -> usize {
        self.min_items.max(usize::from(self.is_block && self.mode == Mode::Required))
    }

    pub fn twin_name(&self) -> String {
        format!("{}_wo", self.name)
    }

    pub fn twin_version_name(&self) -> String {
        format!("{}_wo_version", self.name)
    }
}

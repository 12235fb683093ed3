//! The types that a provider serves. Schemas are built on first use: most runs need few of them.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use futures_util::future::BoxFuture;

use super::adoption::{Lister, Rules};
use super::context::AnyClient;
use super::doctor::Report;
use super::erased::{self, Instance, Work};
use super::foresight::Seer;
use super::{
    About, Call, DataSource, Ephemeral, Function, Listable, Presence, Provider, Resource, Result, Timeouts, Upstream,
};
use crate::model::{Attribute, Diagnostics, Mode, Model, Object, Type, Typed, Value};
use crate::planning::write_only;

type LazySchema = LazyLock<Object, Box<dyn FnOnce() -> Object + Send>>;

pub(super) type Witness = for<'a> fn(&'a Value, Presence, &'a Arc<Call>) -> Work<'a>;

/// One of the four providers.
#[derive(Clone, Copy)]
pub struct ProviderDefinition {
    pub name: &'static str,
    pub upstream_source: &'static str,
    pub doctor: fn() -> BoxFuture<'static, Option<Report>>,
    pub catalog: fn() -> Catalog,
}

impl ProviderDefinition {
    pub fn of<P: Provider>() -> Self {
        Self {
            name: P::NAME,
            upstream_source: P::UPSTREAM_SOURCE,
            doctor: || Box::pin(P::doctor()),
            catalog: Catalog::of::<P>,
        }
    }
}

pub struct Catalog {
    pub name: &'static str,
    /// The provider block.
    pub settings: Object,
    pub resources: BTreeMap<&'static str, ResourceType>,
    pub data_sources: BTreeMap<&'static str, LookupType>,
    pub ephemerals: BTreeMap<&'static str, LookupType>,
    /// The filters of the resources that `terraform query` can find, by resource name.
    pub lists: BTreeMap<&'static str, LookupType>,
    pub functions: BTreeMap<&'static str, FunctionType>,
    pub(super) adoption: fn(&mut Rules),
    pub(super) seer: Option<&'static dyn Seer>,
    pub(super) validate: fn(&Value, &mut Diagnostics),
    pub(super) configure: for<'a> fn(&'a Value, &'a mut Diagnostics) -> Work<'a, AnyClient>,
}

impl Catalog {
    /// Mistakes in the declarations, each after the name of its type.
    pub fn faults(&self) -> Vec<String> {
        let lookups = [&self.data_sources, &self.ephemerals, &self.lists].into_iter().flat_map(BTreeMap::values);
        let others = lookups.map(|it| (it.name, it.schema().faults())).chain([(self.name, self.settings.faults())]);
        let all = self.resources.values().map(|it| (it.name, it.faults())).chain(others);
        let all = all.flat_map(|(name, faults)| faults.into_iter().map(move |fault| format!("{name}.{fault}")));
        all.chain(self.faults_of_rules()).collect()
    }

    fn of<P: Provider>() -> Self {
        let catalog = Self {
            name: P::NAME,
            settings: super::gate::with_settings(P::schema()),
            resources: BTreeMap::new(),
            data_sources: BTreeMap::new(),
            ephemerals: BTreeMap::new(),
            lists: BTreeMap::new(),
            functions: BTreeMap::new(),
            adoption: |_| {},
            seer: P::SEER,
            validate: |config, diagnostics| P::from_value(config).validate(diagnostics),
            configure: |config, diagnostics| {
                Box::pin(async { Ok(Arc::new(P::from_value(config).configure(diagnostics).await?) as AnyClient) })
            },
        };
        let witness: Witness =
            |object, presence, call| Box::pin(async move { P::witness(object, presence, &call.context()?).await });
        let mut registry = Registry { catalog, witness, client: PhantomData };
        P::register(&mut registry);
        registry.catalog
    }
}

pub struct ResourceType {
    pub about: About,
    pub(super) witness: Witness,
    pub(super) lister: Option<Lister>,
    own_faults: fn() -> Vec<String>,
    pub(super) upgrade: fn(i64, &mut Value) -> Result<()>,
    pub(super) instance: fn(&Value) -> Box<dyn Instance>,
    schema: LazySchema,
}

impl Deref for ResourceType {
    type Target = About;

    fn deref(&self) -> &About {
        &self.about
    }
}

impl ResourceType {
    pub fn schema(&self) -> &Object {
        &self.schema
    }

    /// Mistakes in the declaration, each after the name of its attribute.
    pub fn faults(&self) -> Vec<String> {
        let schema = self.schema();
        let named = self.identity.iter().chain(self.single_items).chain(self.uses.iter().map(|(path, _)| path));
        let undeclared = named.filter(|it| schema.find_nested(it).is_none());
        let changeable = schema.attributes.iter().filter(|it| it.is_changeable() && it.name != super::timeouts::BLOCK);
        let unapplied =
            changeable.filter(|it| self.is_immutable && !it.is_write_only && !it.name.ends_with("_wo_version"));
        (undeclared.map(|name| format!("{name}: is named in ABOUT but not declared")))
            .chain(unapplied.map(|it| format!("{}: can change, but the type has no update", it.name)))
            .chain(schema.faults())
            .chain((self.own_faults)())
            .collect()
    }

    /// A computed block cannot be planned within the protocol's strict rules, so a type that
    /// inherits one from upstream asks for the leniency that the CLIs grant to the old SDK.
    pub fn needs_legacy_rules(&self) -> bool {
        self.schema().any(&|attribute| attribute.is_block && attribute.is_computed())
    }
}

/// A data source, an ephemeral resource or a query: a configuration in, a value out.
pub struct LookupType {
    pub name: &'static str,
    /// Only data sources have one.
    pub about: Option<About>,
    pub(super) validate: fn(&Value, &mut Diagnostics),
    pub(super) look_up: fn(Value, Arc<Call>) -> Work<'static, Value>,
    pub(super) close: Option<fn(Arc<Call>) -> Work<'static>>,
    schema: LazySchema,
}

impl LookupType {
    pub fn schema(&self) -> &Object {
        &self.schema
    }
}

pub struct FunctionType {
    pub parameters: &'static Object,
    pub returns: Type,
    pub(super) call: fn(&Value) -> Result<Value>,
}

/// Collects the types that work with the client `C`.
pub struct Registry<C> {
    catalog: Catalog,
    witness: Witness,
    client: PhantomData<C>,
}

impl<C> Registry<C> {
    pub fn resource<R: Resource<Client = C>>(&mut self) -> &mut Self {
        let resource = ResourceType {
            about: R::ABOUT,
            witness: self.witness,
            lister: R::LISTER,
            own_faults: R::faults,
            upgrade: R::upgrade,
            instance: erased::instance::<R>,
            schema: lazy_schema(R::schema, Some(R::ABOUT), Some(R::ABOUT.timeouts)),
        };
        self.catalog.resources.insert(R::ABOUT.name, resource);
        self
    }

    /// What `tetra adopt` must know beyond the declarations.
    pub fn adoption(&mut self, rules: fn(&mut Rules)) -> &mut Self {
        self.catalog.adoption = rules;
        self
    }

    /// A resource, together with its query.
    pub fn listable<L: Listable<Client = C>>(&mut self) -> &mut Self {
        let schema = lazy_schema(L::Filter::schema, None, None);
        let list = LookupType {
            name: L::ABOUT.name,
            about: None,
            validate: |_, _| {},
            look_up: erased::list::<L>,
            close: None,
            schema,
        };
        self.catalog.lists.insert(L::ABOUT.name, list);
        self.resource::<L>()
    }

    pub fn data_source<D: DataSource<Client = C>>(&mut self) -> &mut Self {
        let source = LookupType {
            name: D::ABOUT.name,
            about: Some(D::ABOUT),
            validate: |config, diagnostics| D::from_value(config).validate(diagnostics),
            look_up: erased::read_data_source::<D>,
            close: None,
            schema: lazy_schema(D::schema, Some(D::ABOUT), None),
        };
        self.catalog.data_sources.insert(D::ABOUT.name, source);
        self
    }

    pub fn ephemeral<E: Ephemeral<Client = C>>(&mut self) -> &mut Self {
        let ephemeral = LookupType {
            name: E::NAME,
            about: None,
            validate: |config, diagnostics| E::from_value(config).validate(diagnostics),
            look_up: erased::open_ephemeral::<E>,
            close: Some(erased::close_ephemeral::<E>),
            schema: lazy_schema(E::schema, None, None),
        };
        self.catalog.ephemerals.insert(E::NAME, ephemeral);
        self
    }

    pub fn function<F: Function>(&mut self) -> &mut Self {
        let call = |arguments: &Value| Ok(F::from_value(arguments).call()?.encode());
        self.catalog
            .functions
            .insert(F::NAME, FunctionType { parameters: F::schema(), returns: F::Output::ty(), call });
        self
    }
}

/// The declared schema plus what the framework adds. `timeouts` is given for managed resources only.
fn lazy_schema(declared: fn() -> &'static Object, about: Option<About>, timeouts: Option<Timeouts>) -> LazySchema {
    LazyLock::new(Box::new(move || {
        let object = declared().clone().each_at_any_depth(&|mut attribute: Attribute| {
            attribute.has_sdk_state = about.is_some_and(|it| it.upstream == Upstream::Sdk);
            if timeouts.is_none() {
                (attribute.has_twin, attribute.forces_replacement, attribute.erases) = (false, false, None);
            }
            // Whatever lies inside an output is an output, even if its struct also serves as an argument.
            if let (Mode::Computed, Some(nested)) = (attribute.mode, attribute.ty.object_mut()) {
                *nested = nested.clone().computed();
            }
            attribute
        });
        let object = match timeouts {
            Some(timeouts) => timeouts.declare(write_only::declare_twins(object)),
            None => object,
        };
        let Some(about) = about else { return object };
        object
            .mark(about.additions, Attribute::addition)
            .mark(about.optional_upstream, Attribute::optional_upstream)
            .mark(about.unfilled_upstream, Attribute::unfilled_upstream)
    }))
}

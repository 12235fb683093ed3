//! Which schemas a CLI is shown: upstream's, with only those additions that its configuration names.
//!
//! State and plans have the shape of the schemas that they were made with, so an addition that nobody uses must not be
//! in them. Everything below this layer works on whole values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock};

use crate::Locked;
use crate::configuration::Caller;
use crate::framework::{Catalog, LookupType, ResourceType, Upstream};
use crate::model::{Attribute, Mode, Object, Type, Value};

const SWITCH: &str = "TETRA_SCHEMA";
/// A CLI asks one process for the schemas and has others do the work, while the user may be editing the configuration.
/// So the provider block gains a setting for each addition that is served, by which the others learn the same.
const MARKER: &str = "tetra_serves_";
const IDENTITY: &str = "tetra_serves_identity";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Upstreams,
    /// Modes under which the CLI can hold every plan to the protocol's strict rules.
    Strict,
    /// Those modes, and every addition.
    Full,
}

pub struct View {
    catalog: Arc<Catalog>,
    caller: Caller,
    style: Style,
    markers: OnceLock<BTreeSet<String>>,
    /// What the markers would be, where everything is served without them.
    named_anyway: OnceLock<BTreeSet<String>>,
    narrowed: Mutex<BTreeMap<String, Arc<Object>>>,
}

impl View {
    pub fn new(catalog: Arc<Catalog>, caller: Caller) -> Self {
        let style = match std::env::var(SWITCH).unwrap_or_default().trim().to_lowercase().as_str() {
            "full" => Style::Full,
            "strict" => Style::Strict,
            _ => Style::Upstreams,
        };
        Self {
            catalog,
            caller,
            style,
            markers: OnceLock::new(),
            named_anyway: OnceLock::new(),
            narrowed: Mutex::default(),
        }
    }

    pub fn has_upstreams_modes(&self) -> bool {
        self.style == Style::Upstreams
    }

    pub fn is_full(&self) -> bool {
        self.style == Style::Full
    }

    pub fn stores_identity(&self) -> bool {
        self.is_full() || self.markers().contains(IDENTITY)
    }

    /// Under upstream's modes a plan may keep a stored value for an argument that is not computed.
    pub fn needs_legacy_rules(&self, resource: &ResourceType) -> bool {
        let is_planned_beyond_upstream = || resource.schema().any(&|it| it.departures.mode == Some(Mode::Optional));
        resource.needs_legacy_rules()
            || self.has_upstreams_modes() && (resource.upstream == Upstream::Sdk || is_planned_beyond_upstream())
    }

    /// The provider block. It is never stored, so all its additions are served.
    pub fn settings(&self) -> Object {
        let description = "Says that this configuration names something that tetra adds. Setting it does nothing.";
        let marker = |name: &String| Attribute::new(name, description, Type::Bool).optional();
        self.markers().iter().map(marker).fold(self.catalog.settings.clone(), Object::attribute)
    }

    /// Takes the markers from a provider block as the CLI sent it, unless this process made the schemas itself.
    pub fn learn_from(&self, settings: &Value) {
        if let Value::Map(settings) = settings {
            self.markers.get_or_init(|| settings.keys().filter(|name| name.starts_with(MARKER)).cloned().collect());
        }
    }

    pub fn of_resource(&self, resource: &ResourceType) -> Arc<Object> {
        self.narrowed(resource.name, resource.schema())
    }

    /// Whether the configuration gives some object of this type a write-only argument.
    pub fn names_write_only(&self, resource: &ResourceType) -> bool {
        let twins = resource.schema().attributes.iter().filter(|it| it.is_write_only);
        let twins: Vec<_> = twins.map(|it| marker(resource.name, &below(&[], it))).collect();
        let named = if self.is_full() { self.named_anyway.get_or_init(|| self.find_markers()) } else { self.markers() };
        twins.iter().any(|twin| named.contains(twin))
    }

    fn of_data_source(&self, source: &LookupType) -> Arc<Object> {
        self.narrowed(&source.subject(), source.schema())
    }

    /// What a data source found, without the values that upstream would not give and the configuration does not read.
    pub fn result(&self, source: &LookupType, config: &Value, found: Value) -> Value {
        let served = self.of_data_source(source);
        let mut found = served.shape(found);
        let unfilled = |it: &&Attribute| it.departures.is_unfilled;
        served.walk(&mut found, &mut |object, value| {
            object.attributes.iter().filter(unfilled).for_each(|it| value.set(&it.name, it.ty.zero()));
        });
        for attribute in served.attributes.iter().filter(unfilled).filter(|it| !it.departures.is_zeroed) {
            found.set(&attribute.name, config.get(&attribute.name).clone());
        }
        found
    }

    fn narrowed(&self, subject: &str, whole: &Object) -> Arc<Object> {
        let mut narrowed = self.narrowed.locked();
        narrowed.entry(subject.to_owned()).or_insert_with(|| Arc::new(self.served(subject, whole))).clone()
    }

    /// Not kept, since the process that describes every type seldom works with one. `subject` is `TYPE` or `data.TYPE`.
    pub fn served(&self, subject: &str, whole: &Object) -> Object {
        let is_served = |path: &[String]| self.is_full() || self.markers().contains(&marker(subject, path));
        let marked = |mut attribute: Attribute| {
            attribute.is_sensitive &= self.is_full() || !attribute.departures.is_plain_unless_full;
            attribute
        };
        narrow(whole.clone(), &[], &is_served).each(marked)
    }

    fn markers(&self) -> &BTreeSet<String> {
        self.markers.get_or_init(|| if self.is_full() { BTreeSet::new() } else { self.find_markers() })
    }

    fn find_markers(&self) -> BTreeSet<String> {
        let names = self.caller.names();
        let is_read = names.reads();
        let resources = self.catalog.resources.values().map(|it| (it.name.to_owned(), it.schema()));
        let sources = self.catalog.data_sources.values().map(|it| (it.subject(), it.schema()));
        let mut markers: BTreeSet<_> = names.has_identity().then(|| IDENTITY.to_owned()).into_iter().collect();
        for (subject, schema) in resources.chain(sources) {
            for_each_addition(schema, &[], None, &mut |attribute, path, named_by| {
                let is_for_writers = attribute.departures.is_addition || attribute.departures.is_plain_upstream;
                let is_written = is_for_writers && names.is_written(&subject, named_by);
                markers.extend((is_written || is_read(&subject, path)).then(|| marker(&subject, path)));
            });
        }
        markers
    }
}

fn marker(subject: &str, path: &[String]) -> String {
    format!("{MARKER}{}__{}", subject.replace('.', "_"), path.join("__"))
}

fn below(parent: &[String], attribute: &Attribute) -> Vec<String> {
    parent.iter().chain([&attribute.name]).cloned().collect()
}

type Visitor<'a> = dyn FnMut(&Attribute, &[String], &[String]) + 'a;

/// Gives each addition's path, and the path whose naming serves it. The two differ for an argument inside one that an
/// expression sets: the CLI would drop it from that value in silence, so it is served with the whole.
fn for_each_addition(object: &Object, parent: &[String], set_whole: Option<&[String]>, visit: &mut Visitor<'_>) {
    let is_added =
        |it: &Attribute| it.departures.is_addition || it.departures.is_unfilled || it.departures.is_plain_upstream;
    for attribute in object.attributes.iter().filter(|it| is_added(it) || it.ty.object().is_some()) {
        let (path, set_whole) = (below(parent, attribute), set_whole.filter(|_| attribute.is_argument()));
        if is_added(attribute) {
            visit(attribute, &path, set_whole.unwrap_or(&path));
        }
        if let Some(nested) = attribute.ty.object() {
            let is_expression = attribute.is_argument() && !attribute.is_block;
            for_each_addition(nested, &path, set_whole.or(is_expression.then_some(&path)), visit);
        }
    }
}

fn narrow(mut object: Object, parent: &[String], is_served: &dyn Fn(&[String]) -> bool) -> Object {
    object.attributes.retain(|it| !it.departures.is_addition || is_served(&below(parent, it)));
    let names: BTreeSet<_> = object.attributes.iter().map(|it| it.name.clone()).collect();
    // A block is required, as it is upstream, while the additions that could stand in for it are not served.
    let choices = object.groups.iter().filter(|group| group.needs_one);
    let choices: Vec<Vec<_>> =
        choices.map(|it| it.names.iter().copied().filter(|it| names.contains(*it)).collect()).collect();
    object.each(|mut attribute| {
        if attribute.is_block && choices.iter().any(|served| *served == [attribute.name.as_str()]) {
            attribute = attribute.required();
        }
        attribute.has_twin = attribute.has_twin && names.contains(&attribute.twin_name());
        let path = below(parent, &attribute);
        attribute.departures.is_unfilled = attribute.departures.is_unfilled && !is_served(&path);
        attribute.is_sensitive &= !attribute.departures.is_plain_upstream || is_served(&path);
        if let Some(nested) = attribute.ty.object_mut() {
            *nested = narrow(std::mem::replace(nested, Object::new("")), &path, is_served);
        }
        attribute
    })
}

//! What a planned change does to the object: replace it, or erase something in place.

use crate::model::compare::{equivalent, partner_indices};
use crate::model::{Attribute, Object, Type, Value};

#[derive(Debug, Default, PartialEq)]
pub struct Consequences<'a> {
    /// The attributes whose change replaces the object.
    pub replacing: Vec<&'a str>,
    /// Attributes whose change erases data in place, each with what it erases.
    pub erasing: Vec<(&'a str, &'static str)>,
    /// Attributes of an imported object that could not be read, and are now only written down.
    pub adopted: Vec<&'a str>,
}

pub fn of<'a>(object: &'a Object, prior: &Value, planned: &Value, is_imported: bool) -> Consequences<'a> {
    let mut consequences = Consequences::default();
    for attribute in &object.attributes {
        let (name, prior, planned) =
            (attribute.name.as_str(), prior.get(&attribute.name), planned.get(&attribute.name));
        let replaces = |is_imported| triggers(attribute, prior, planned, is_imported, |it| it.forces_replacement);
        let erases = |is_imported| triggers(attribute, prior, planned, is_imported, |it| it.erases.is_some());
        if replaces(is_imported) {
            consequences.replacing.push(name);
        } else if erases(is_imported) {
            consequences.erasing.extend(first_erased(attribute).map(|data| (name, data)));
        } else if is_imported && (replaces(false) || erases(false)) {
            consequences.adopted.push(name);
        }
    }
    consequences
}

fn first_erased(attribute: &Attribute) -> Option<&'static str> {
    attribute.erases.or_else(|| attribute.ty.object()?.attributes.iter().find_map(first_erased))
}

type Mark = fn(&Attribute) -> bool;

/// Whether something changed in an attribute that is `marked`, at any depth.
fn triggers(attribute: &Attribute, prior: &Value, planned: &Value, is_imported: bool, marked: Mark) -> bool {
    let never_read =
        is_imported && attribute.is_unreadable && (prior.is_empty() || attribute.default.as_ref() == Some(prior));
    if !attribute.is_argument() || never_read || prior == planned {
        return false;
    }
    let Some(object) = attribute.ty.object() else {
        return marked(attribute) && !equivalent(attribute, prior, planned);
    };
    // Inside a marked attribute, every argument counts.
    let inner: Mark = if marked(attribute) { |_| true } else { marked };
    if planned.is_unknown() {
        return object.any(&inner);
    }
    // A lone object that sets nothing, as modules pass it, is the same as none.
    let presence_counts = marked(attribute) && (attribute.is_block || !matches!(attribute.ty, Type::Object(_)));
    let element_triggers = |prior: &Value, planned: &Value| {
        (presence_counts && prior.is_null() != planned.is_null())
            || object.attributes.iter().any(|it| {
                let (prior_part, planned_part) = (prior.get(&it.name), planned.get(&it.name));
                // In an added element, what the server is to choose is not a change by the user.
                let is_servers_choice = prior.is_null() && it.is_computed() && planned_part.is_unknown();
                !is_servers_choice && triggers(it, prior_part, planned_part, is_imported, inner)
            })
    };
    match &attribute.ty {
        Type::Object(_) => element_triggers(prior, planned),
        Type::Map(_) => object.any(&inner) && !equivalent(attribute, planned, prior),
        _ => {
            let indices = partner_indices(attribute, planned.items(), prior.items());
            let mut is_kept = vec![false; prior.items().len()];
            indices.iter().flatten().for_each(|index| is_kept[*index] = true);
            let mut removed = prior.items().iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
            let partner = |index: Option<usize>| index.map_or(&Value::Null, |index| prior.at(index));
            planned.items().iter().zip(indices).any(|(item, index)| element_triggers(partner(index), item))
                || removed.any(|(item, _)| element_triggers(item, &Value::Null))
        }
    }
}

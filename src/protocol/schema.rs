//! Schemas as the protocol describes them.

use serde_json::json;

use super::view::View;
use super::wire;
use crate::framework::{FunctionType, LookupType, ResourceType};
use crate::model::{Attribute, Json, Mode, Object, Type};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Under the strict rules, a plan can keep the zero values in state only for what is computed.
    StrictlyManaged,
    /// A resource or a data source with upstream's own modes.
    AsUpstream,
    Other,
}

pub fn of_resource(resource: &ResourceType, view: &View) -> wire::Schema {
    let mut block = stored_block(&view.served(resource.name, resource.schema()), view, Role::StrictlyManaged);
    // The reference pages take the import syntax from this last paragraph.
    block.description += &match resource.import_syntax().as_str() {
        "" => "\n\nIt cannot be imported.".to_owned(),
        syntax => format!("\n\nImport id: `{syntax}`."),
    };
    wire::Schema { version: resource.version, block: Some(block) }
}

pub fn of_data_source(source: &LookupType, view: &View) -> wire::Schema {
    let served = view.served(&source.subject(), source.schema());
    wire::Schema { version: 0, block: Some(stored_block(&served, view, Role::Other)) }
}

pub fn of_settings(view: &View) -> wire::Schema {
    let mut settings = view.settings();
    if view.has_upstreams_modes() {
        // Nothing plans a provider block, so a default need not make a setting computed.
        settings.attributes.iter_mut().for_each(|it| it.default = None);
    }
    of_object(&settings)
}

pub fn of_object(object: &Object) -> wire::Schema {
    wire::Schema { version: 0, block: Some(block(object, Role::Other)) }
}

pub fn of_identity(resource: &ResourceType) -> wire::IdentitySchema {
    let part = |attribute: &Attribute| wire::identity_schema::Part {
        name: attribute.name.clone(),
        r#type: type_bytes(&attribute.ty),
        required_for_import: true,
        description: attribute.description.clone(),
    };
    let parts = resource.identity.iter().filter_map(|name| resource.schema().find(name));
    wire::IdentitySchema { identity_attributes: parts.map(part).collect() }
}

pub fn of_function(function: &FunctionType) -> wire::Function {
    let parameter = |attribute: &Attribute| wire::function::Parameter {
        name: attribute.name.clone(),
        r#type: type_bytes(&attribute.ty),
        description: attribute.description.clone(),
    };
    let description = &function.parameters.description;
    wire::Function {
        parameters: function.parameters.attributes.iter().map(parameter).collect(),
        r#return: Some(wire::function::Return { r#type: type_bytes(&function.returns) }),
        summary: description.lines().next().unwrap_or_default().to_owned(),
        description: description.clone(),
    }
}

fn stored_block(object: &Object, view: &View, strict_role: Role) -> wire::Block {
    if !view.has_upstreams_modes() {
        return block(object, strict_role);
    }
    let mut block = block(object, Role::AsUpstream);
    // The old SDK marks every id so, though it refuses a value.
    if object.find("id").is_some_and(|id| id.has_sdk_state && !id.is_argument()) {
        block.attributes.iter_mut().filter(|it| it.name == "id").for_each(|id| id.optional = true);
    }
    block
}

fn block(object: &Object, role: Role) -> wire::Block {
    let (blocks, attributes): (Vec<_>, Vec<_>) = object.attributes.iter().partition(|it| it.is_block);
    wire::Block {
        attributes: attributes.into_iter().map(|it| attribute(it, role)).collect(),
        block_types: blocks.into_iter().filter_map(|it| nested_block(it, role)).collect(),
        description: object.description.clone(),
        deprecated: object.deprecation.is_some(),
    }
}

fn nested_block(declared: &Attribute, role: Role) -> Option<wire::NestedBlock> {
    let count = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
    Some(wire::NestedBlock {
        type_name: declared.name.clone(),
        block: Some(wire::Block {
            description: declared.documentation(),
            deprecated: declared.deprecation.is_some(),
            ..block(declared.ty.object()?, role)
        }),
        nesting: nesting(&declared.ty).into(),
        min_items: count(declared.least_items()),
        max_items: declared.max_items.map_or(0, count),
    })
}

fn attribute(declared: &Attribute, role: Role) -> wire::Attribute {
    // The old SDK has no nested attributes; it gives the same values an object type.
    let nested = declared.ty.object().filter(|_| !declared.has_sdk_state);
    let upstreams_mode = declared.departures.mode.filter(|_| role == Role::AsUpstream);
    let is_planned_by_us = match role {
        Role::StrictlyManaged => declared.default.is_some() || declared.has_sdk_state,
        Role::AsUpstream => declared.default.is_some() && !declared.has_sdk_state && upstreams_mode.is_none(),
        Role::Other => declared.default.is_some(),
    };
    let mode = upstreams_mode.unwrap_or(declared.mode);
    let is_required = mode == Mode::Required && !declared.has_twin;
    wire::Attribute {
        name: declared.name.clone(),
        description: declared.documentation(),
        r#type: if nested.is_some() { Vec::new() } else { type_bytes(&declared.ty) },
        nested_type: nested.map(|object| wire::NestedType {
            attributes: object.attributes.iter().map(|it| attribute(it, role)).collect(),
            nesting: nesting(&declared.ty).into(),
        }),
        required: is_required,
        optional: mode != Mode::Computed && !is_required,
        computed: matches!(mode, Mode::Computed | Mode::OptionalComputed)
            || (mode == Mode::Optional && is_planned_by_us),
        sensitive: declared.is_sensitive,
        deprecated: declared.deprecation.is_some(),
        write_only: declared.is_write_only,
    }
}

fn nesting(ty: &Type) -> wire::Nesting {
    match ty {
        Type::List(_) => wire::Nesting::List,
        Type::Set(_) => wire::Nesting::Set,
        Type::Map(_) => wire::Nesting::Map,
        _ => wire::Nesting::Single,
    }
}

fn type_bytes(ty: &Type) -> Vec<u8> {
    type_json(ty).to_string().into_bytes()
}

fn type_json(ty: &Type) -> Json {
    match ty {
        Type::Bool => json!("bool"),
        Type::Integer | Type::Number => json!("number"),
        Type::String => json!("string"),
        Type::List(element) => json!(["list", type_json(element)]),
        Type::Set(element) => json!(["set", type_json(element)]),
        Type::Map(element) => json!(["map", type_json(element)]),
        Type::Object(object) => {
            json!(["object", object.attributes.iter().map(|it| (it.name.clone(), type_json(&it.ty))).collect::<Json>()])
        }
    }
}

//! What is left of RKE1, which Rancher 2.12 removed: blocks that stay in the state of existing clusters, and cannot change.

use std::iter::Peekable;
use std::str::Lines;
use std::sync::LazyLock;

use crate::framework::prelude::*;
use crate::model::compare::describes;
use crate::model::{Object, Type};
use crate::planning::yaml;

/// One attribute a line, as `NAME KIND [required] [computed] [sensitive] [= DEFAULT]`. A block's are indented below it.
const OUTLINE: &str = include_str!("rke1.txt");

/// The arguments of RKE1 clusters.
#[derive(Model)]
pub struct Rke1 {
    /// The settings of an existing RKE1 cluster. They are kept as recorded, and cannot be changed.
    #[tf(block, computed, unsent, unreadable)]
    rke_config: Field<RkeConfig>,
    /// The RKE1 template of an existing cluster. It cannot be changed.
    #[tf(optional, nullable, unsent, reads = "clusterTemplateId", keep_if_absent)]
    cluster_template_id: Field<String>,
    /// The revision of that template. It cannot be changed.
    #[tf(optional, nullable, unsent, reads = "clusterTemplateRevisionId", keep_if_absent)]
    cluster_template_revision_id: Field<String>,
    /// The answers to that template's questions. They are kept as recorded, and cannot be changed.
    #[tf(block, computed, unsent, unreadable)]
    cluster_template_answers: Field<Answers>,
    /// That template's questions. They are kept as recorded, and cannot be changed.
    #[tf(block, computed, unsent, unreadable)]
    cluster_template_questions: Field<Vec<Question>>,
}

/// The answers to an RKE1 template's questions.
#[derive(Model)]
struct Answers {
    /// The cluster that they are for.
    #[tf(optional, computed)]
    cluster_id: Field<String>,
    /// The project that they are for.
    #[tf(optional, computed)]
    project_id: Field<String>,
    /// Each answer, by its question's variable.
    #[tf(optional, computed)]
    values: Field<Map>,
}

/// A setting that an RKE1 template leaves open.
#[derive(Model)]
struct Question {
    /// The path of the setting.
    #[tf(required)]
    variable: Field<String>,
    /// Its value if there is no answer.
    #[tf(required)]
    default: Field<String>,
    /// Whether it must be answered.
    #[tf(default = false)]
    required: Field<bool>,
    /// The type of the answer.
    #[tf(default = "string", one_of_any_case = ["int", "boolean", "string", "password"])]
    r#type: Field<String>,
}

impl Rke1 {
    pub const ARGUMENTS: &[&str] = &[
        "rke_config",
        "cluster_template_id",
        "cluster_template_revision_id",
        "cluster_template_answers",
        "cluster_template_questions",
    ];

    /// Refuses a new RKE1 cluster, and a change to these arguments of an existing one.
    pub fn plan(&mut self, prior: Option<&Self>, is_imported: bool) -> Result<()> {
        let (mut planned, stored) = (self.shaped(), prior.map(Self::shaped).unwrap_or_default());
        for attribute in &Self::schema().attributes {
            let name = attribute.name.as_str();
            let (wanted, recorded) = (planned.get(name), attribute.shape(stored.get(name).clone()));
            let alone = Object::new("").attribute(attribute.clone());
            let is_kept = wanted.is_unknown()
                || wanted.is_empty() && recorded.is_empty()
                || !recorded.is_empty() && describes(&alone, &planned, &stored);
            let is_first_record = is_imported && attribute.is_unreadable && recorded.is_empty();
            if is_kept && (attribute.is_block || prior.is_some() && !wanted.is_unknown()) {
                planned.set(name, recorded);
            } else if !is_kept && !is_first_record {
                let problem =
                    "RKE1 has reached its end of life: such a cluster can be neither created nor reconfigured.";
                let advice =
                    "Its successor is rancher2_cluster_v2. See docs/guides/node-templates-to-machine-configs.md.";
                return Err(Error::new(format!("{problem}\n\n{advice}")).at(name));
            }
        }
        *self = Self::from_value(&planned);
        Ok(())
    }

    /// Before schema version 2, three settings of the API server were maps.
    pub fn upgrade(cluster: &mut Value) {
        for_each_at(cluster, &["rke_config", "services", "kube_api"], &|server| {
            for (block, name) in [("event_rate_limit", "configuration"), ("secrets_encryption_config", "custom_config")]
            {
                for_each_at(server, &[block], &|settings| {
                    if let Value::Map(entries) = settings.get(name) {
                        let mapping = entries.iter().map(|(key, it)| (key.clone(), it.as_id_part())).collect();
                        settings.set(name, yaml::render(&mapping));
                    }
                });
            }
            if let Value::Map(mut entries) = server.get("admission_configuration").clone() {
                entries.retain(|name, it| name != "plugins" || it.as_str().is_none());
                let blocks = (!entries.is_empty()).then_some(Value::Map(entries));
                server.set("admission_configuration", Value::List(blocks.into_iter().collect()));
            }
        });
    }
}

fn for_each_at(object: &mut Value, blocks: &[&str], edit: &dyn Fn(&mut Value)) {
    let Some((first, rest)) = blocks.split_first() else { return edit(object) };
    if let Some(list) = object.get_mut(first) {
        list.for_each_child(|block| for_each_at(block, rest, edit));
    }
}

/// No code looks into it, so it is declared by [`OUTLINE`] and not by structs.
struct RkeConfig(Value);

impl Model for RkeConfig {
    fn schema() -> &'static Object {
        static SCHEMA: LazyLock<Object> = LazyLock::new(|| declare_block(&mut OUTLINE.lines().peekable(), ""));
        &SCHEMA
    }

    fn from_value(value: &Value) -> Self {
        Self(value.clone())
    }

    fn to_value(&self) -> Value {
        self.0.clone()
    }
}

fn declare_block(lines: &mut Peekable<Lines<'static>>, indent: &str) -> Object {
    let mut block = Object::new("Settings of RKE1.");
    while let Some(line) = lines.next_if(|line| line.starts_with(indent)) {
        let (words, default) = line.split_once(" = ").map_or((line, None), |(words, default)| (words, Some(default)));
        let words: Vec<_> = words.split_whitespace().collect();
        let [name, kind, options @ ..] = words.as_slice() else { continue };
        let of_type = |ty| Attribute::new(name, "A setting of RKE1, kept as recorded.", ty).optional();
        let mut nested = || declare_block(lines, &format!("{indent}  "));
        let mut attribute = match *kind {
            "block" => of_type(Type::Object(nested())).block(),
            "blocks" => of_type(Type::List(Box::new(Type::Object(nested())))).block(),
            "flag" => of_type(Type::Bool),
            "integer" => of_type(Type::Integer),
            "number" => of_type(Type::Number),
            "list" => of_type(Type::List(Box::new(Type::String))),
            "map" => of_type(Type::Map(Box::new(Type::String))),
            "yaml" => of_type(Type::String).same_as(yaml::same),
            _ => of_type(Type::String).same_as(|a, b| a.trim() == b.trim()),
        };
        for option in options {
            attribute = match *option {
                "required" => attribute.required(),
                "computed" => attribute.computed(),
                _ => attribute.sensitive(),
            };
        }
        if let Some(default) = default {
            let default = attribute.shape(default.into());
            attribute = attribute.default(default);
        }
        block = block.attribute(attribute);
    }
    block
}

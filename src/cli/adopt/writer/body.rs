//! One system's drafts as blocks, with references in place of ids and variables in place of secrets.

use std::collections::{BTreeMap, BTreeSet};

use super::Output;
use crate::cli::adopt::references::References;
use crate::cli::adopt::survey::Survey;
use crate::cli::convert::hcl;
use crate::framework::adoption::{Draft, Found};
use crate::model::{Attribute, Diagnostics, Mode, Object, Type, Value};

const LONGEST_LIST_LINE: usize = 80;

pub struct Writer<'a, 'f> {
    output: &'a mut Output<'f>,
    survey: &'a Survey<'a>,
    drafts: &'a BTreeMap<usize, Draft>,
    references: References<'a>,
    /// Of what is adopted, what the root module has, and what a data source finds, by place in the census.
    addresses: BTreeMap<usize, String>,
    /// The data blocks that nothing has referred to yet.
    unused_lookups: BTreeMap<usize, String>,
}

/// The resource that is being written.
#[derive(Clone, Copy)]
struct Subject<'a> {
    at: usize,
    address: &'a str,
    draft: &'a Draft,
}

/// A block's contents: arguments of one line, and then longer ones and nested blocks.
type Parts = (Vec<(String, String)>, Vec<String>);

impl<'a, 'f> Writer<'a, 'f> {
    pub async fn new(output: &'a mut Output<'f>, survey: &'a Survey<'a>, drafts: &'a BTreeMap<usize, Draft>) -> Self {
        let (system, all) = (survey.system, &survey.census.all);
        let held = all.iter().enumerate().filter_map(|(at, it)| Some((at, output.folder.address_of(system, it)?)));
        let mut addresses: BTreeMap<_, _> = held.collect();
        for &at in survey.chosen.iter().filter(|at| drafts.contains_key(at)) {
            let type_name = system.type_name(all[at].kind);
            addresses.insert(at, format!("{type_name}.{}", output.claim(type_name, &wish(survey, &all[at]))));
        }
        let references = References::new(survey);
        let mut writer = Self { output, survey, drafts, references, addresses, unused_lookups: BTreeMap::new() };
        let mut mentioned = BTreeSet::new();
        drafts.values().for_each(|draft| collect_texts(&draft.config, &mut mentioned));
        for (at, found) in all.iter().enumerate() {
            if !writer.addresses.contains_key(&at) && mentioned.contains(found.text("id").as_str()) {
                writer.look_up(at, found).await;
            }
        }
        writer
    }

    /// Prepares a data block for an object that is not adopted, if reading that block gives this very object.
    async fn look_up(&mut self, at: usize, found: &Found) -> Option<()> {
        let system = self.survey.system;
        let (resource, rule) = system.declared(found.kind).filter(|(_, rule)| !rule.looked_up_by.is_empty())?;
        let source = system.session.catalog.data_sources.get(resource.name)?;
        let (mut config, mut arguments) = (source.schema().blank(), Vec::new());
        for &name in &rule.looked_up_by {
            let value = Some(found.value.get(name)).filter(|it| !it.is_empty())?;
            config.set(name, value.clone());
            arguments.push((name.to_owned(), literal(value)));
        }
        let read = source.read(&system.session, config, &mut Diagnostics::default()).await?;
        (read.get("id") == found.value.get("id")).then_some(())?;
        let space = format!("data.{}", resource.name);
        let name = self.output.claim(&space, &wish(self.survey, found));
        self.unused_lookups.insert(at, hcl::block(&format!("data {:?} {name:?}", resource.name), &arguments, &[]));
        self.addresses.insert(at, format!("{space}.{name}"));
        Some(())
    }

    pub fn write_all(mut self) {
        let Self { survey, drafts, .. } = self;
        let adopted = || survey.chosen.iter().filter_map(|at| Some((*at, drafts.get(at)?)));
        // Where two objects refer to each other, a required argument has the first claim.
        for (at, draft) in adopted() {
            let schema = survey.system.declared(survey.census.all[at].kind).map(|(it, _)| it.schema());
            for attribute in schema.iter().flat_map(|it| &it.attributes).filter(|it| it.mode == Mode::Required) {
                let can_be_named = |at| self.addresses.contains_key(&at);
                self.references.resolve(at, &attribute.name, draft.config.get(&attribute.name), &can_be_named);
            }
        }
        adopted().for_each(|(at, draft)| _ = self.write(at, draft));
    }

    fn write(&mut self, at: usize, draft: &Draft) -> Option<()> {
        let (found, address) = (&self.survey.census.all[at], self.addresses.get(&at)?.clone());
        let (resource, rule) = self.survey.system.declared(found.kind)?;
        let header = format!("resource {:?} {:?}", resource.name, address.rsplit('.').next()?);
        let (lines, mut nested) =
            self.parts(Subject { at, address: &address, draft }, resource.schema(), &draft.config, "");
        nested.extend(lifecycle(&draft.ignored));
        let remarks: String = draft.remarks.iter().map(|remark| hcl::comment(remark)).collect();
        self.output.file(self.survey.system, found.kind, remarks + &hcl::block(&header, &lines, &nested));

        let unread: Vec<_> =
            rule.unread_upstream.iter().flat_map(|path| given_at(resource.schema(), &draft.config, path)).collect();
        if !unread.is_empty() {
            // An override's list takes the place of the resource's own.
            let all = Vec::from_iter(lifecycle(&[draft.ignored.clone(), unread].concat()));
            self.output.overrides.push(hcl::block(&header, &[], &all));
        }
        let import = [("to".to_owned(), address), ("id".to_owned(), hcl::quoted(&found.import_id))];
        self.output.imports.push(hcl::block("import", &import, &[]));
        Some(())
    }

    fn parts(&mut self, subject: Subject, schema: &Object, config: &Value, parent: &str) -> Parts {
        let (mut lines, mut long, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        let mut attributes: Vec<_> = schema.attributes.iter().filter(|it| !config.get(&it.name).is_null()).collect();
        attributes.sort_by_key(|it| (it.name != "name", it.name != "description", it.mode != Mode::Required));
        for attribute in attributes {
            let (name, value) = (&attribute.name, config.get(&attribute.name));
            let path = format!("{parent}{name}");
            if let Some(nested) = attribute.ty.object().filter(|_| attribute.is_block) {
                let nested = nested.clone().each(|it| if attribute.is_sensitive { it.sensitive() } else { it });
                for item in value.items() {
                    let (lines, inner) = self.parts(subject, &nested, item, &format!("{path}."));
                    blocks.push(hcl::block(name, &lines, &inner));
                }
                continue;
            }
            let is_concealed = subject.draft.concealed.contains(&path.as_str()) || holds_private_key(attribute, value);
            let written = match value.is_unknown() || (attribute.is_sensitive || is_concealed) && !value.is_empty() {
                true => self.variable(subject, attribute, &path, value),
                false => self.expression(subject, &attribute.ty, &path, value),
            };
            if written.contains('\n') {
                long.push(format!("{name} = {written}"));
            } else {
                lines.push((name.clone(), written));
            }
        }
        (lines, [long, blocks].concat())
    }

    fn expression(&mut self, subject: Subject, ty: &Type, path: &str, value: &Value) -> String {
        let element = ty.element().unwrap_or(ty);
        match (ty, value) {
            (Type::Object(object), Value::Map(_)) => {
                let (lines, long) = self.parts(subject, object, value, &format!("{path}."));
                hcl::object(&lines, &long)
            }
            (_, Value::Map(entries)) => {
                let entry = |(key, it): (&String, &Value)| match element.object() {
                    Some(_) => (hcl::key(key), self.expression(subject, element, path, it)),
                    None => (hcl::key(key), literal(it)),
                };
                let (long, lines): (Vec<_>, Vec<_>) = entries.iter().map(entry).partition(|it| it.1.contains('\n'));
                hcl::object(&lines, &long.iter().map(|(key, it)| format!("{key} = {it}")).collect::<Vec<_>>())
            }
            (_, Value::List(items)) => {
                let items: Vec<_> = items.iter().map(|item| self.expression(subject, element, path, item)).collect();
                let line = items.join(", ");
                if !line.contains('\n') && (line.len() <= LONGEST_LIST_LINE || items.len() == 1) {
                    return format!("[{line}]");
                }
                format!("[\n{}]", items.iter().map(|item| hcl::indented(&format!("{item},"))).collect::<String>())
            }
            _ => self.reference(subject.at, path, value).unwrap_or_else(|| literal(value)),
        }
    }

    fn reference(&mut self, from: usize, path: &str, value: &Value) -> Option<String> {
        let (at, attribute) = self.references.resolve(from, path, value, &|at| self.addresses.contains_key(&at))?;
        // The attribute must have this value once the object is imported, and not only in a list.
        if self.drafts.get(&at).is_some_and(|it| it.state.get(attribute).as_id_part() != value.as_id_part()) {
            return None;
        }
        if let Some(block) = self.unused_lookups.remove(&at) {
            self.output.file(self.survey.system, self.survey.census.all[at].kind, block);
        }
        Some(format!("{}.{attribute}", self.addresses.get(&at)?))
    }

    fn variable(&mut self, subject: Subject, attribute: &Attribute, path: &str, value: &Value) -> String {
        let address = subject.address;
        let name =
            self.output.claim("var", &format!("{} {}", address.rsplit('.').next().unwrap_or(address), attribute.name));
        let mut description = format!("The {path} of {address}.");
        if value.is_unknown() {
            description += " The server does not tell it, so it is used only if the object is made again.";
        } else {
            self.output.secrets.push((name.clone(), literal(value)));
        }
        let mut arguments = vec![("description".to_owned(), hcl::quoted(&description))];
        arguments.extend(matches!(attribute.ty, Type::String).then(|| ("type".to_owned(), "string".to_owned())));
        // To the CLIs, marking what the schema does not mark is a change of the object.
        arguments.extend(attribute.is_sensitive.then(|| ("sensitive".to_owned(), "true".to_owned())));
        self.output.variables.push(hcl::block(&format!("variable {name:?}"), &arguments, &[]));
        format!("var.{name}")
    }
}

fn wish(survey: &Survey, found: &Found) -> String {
    let label = survey.label(found);
    if hcl::slug(&label, "_").is_empty() { "unnamed".to_owned() } else { label }
}

fn lifecycle(ignored: &[String]) -> Option<String> {
    let list = [("ignore_changes".to_owned(), format!("[{}]", ignored.join(", ")))];
    (!ignored.is_empty()).then(|| hcl::block("lifecycle", &list, &[]))
}

/// The places at which `config`, or a default, sets `NAME` or `BLOCK.NAME`, as `ignore_changes` names them.
fn given_at(schema: &Object, config: &Value, path: &str) -> Vec<String> {
    let is_given = |value: &Value| !value.is_null() && *value != Value::List(Vec::new());
    let Some((block, name)) = path.split_once('.') else {
        let has_default = schema.find(path).is_some_and(|it| it.default.is_some());
        return Vec::from_iter((has_default || is_given(config.get(path))).then(|| path.to_owned()));
    };
    let items = config.get(block).items().iter().enumerate();
    items.filter(|(_, item)| is_given(item.get(name))).map(|(index, _)| format!("{block}[{index}].{name}")).collect()
}

fn holds_private_key(attribute: &Attribute, value: &Value) -> bool {
    let mut texts = BTreeSet::new();
    collect_texts(value, &mut texts);
    attribute.ty.object().is_none() && texts.iter().any(|text| text.contains("PRIVATE KEY-----"))
}

fn collect_texts<'v>(value: &'v Value, texts: &mut BTreeSet<&'v str>) {
    texts.extend(value.as_str());
    value.children().for_each(|child| collect_texts(child, texts));
}

fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => hcl::quoted(text),
        Value::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, it)| format!("{} = {}", hcl::key(key), literal(it))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Value::Unknown => "null".to_owned(),
        other => other.to_string(),
    }
}

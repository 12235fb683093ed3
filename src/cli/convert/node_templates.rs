//! Node templates as machine configs. What has an equivalent follows from the two schemas.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Module;
use super::hcl::{self, Names};
use crate::model::{Attribute, Mode, Object};
use crate::planning::rancher2::driver_fields::is_blank;
use crate::planning::rancher2::metadata::is_ranchers;
use crate::providers;

const TEMPLATE: &str = "rancher2_node_template";
const MACHINE_CONFIG: &str = "rancher2_machine_config_v2";

pub struct Conversion {
    pub hcl: String,
    pub summary: String,
}

pub fn convert(root: &Module) -> Result<Conversion> {
    let catalog = (providers::find("rancher2").context("this build has no rancher2 provider")?.catalog)();
    let schema = |name| catalog.resources.get(name).map(|it| it.schema()).context("a Rancher type is missing");
    let mut writer = Writer { from: schema(TEMPLATE)?, to: schema(MACHINE_CONFIG)?, names: Names::default() };

    let templates = templates_in(root);
    ensure!(!templates.is_empty(), "the state has no {TEMPLATE}");
    let drafts: Vec<_> = templates.iter().map(|template| writer.draft(template)).collect();
    let converted = drafts.iter().filter(|draft| !draft.blocks.is_empty()).count();
    let notes: usize = drafts.iter().map(|draft| draft.notes.len()).sum();
    Ok(Conversion {
        summary: format!("Converted {converted} of {} node templates, with {notes} notes in comments.", drafts.len()),
        hcl: drafts.iter().map(Draft::text).collect::<Vec<_>>().join("\n"),
    })
}

fn templates_in(module: &Module) -> Vec<Value> {
    let candidates = module.resources.iter().map(|it| it.get()).filter(|text| text.contains(TEMPLATE));
    let is_template = |it: &Value| it["type"] == TEMPLATE && it["mode"] == "managed" && it["deposed_key"].is_null();
    let own = candidates.filter_map(|text| serde_json::from_str(text).ok()).filter(is_template);
    own.chain(module.child_modules.iter().flat_map(templates_in)).collect()
}

/// What one template becomes.
#[derive(Default)]
struct Draft {
    address: String,
    name: String,
    notes: Vec<String>,
    /// Its variables, then its resource.
    blocks: Vec<String>,
}

impl Draft {
    fn text(&self) -> String {
        let notes: String = self.notes.iter().map(|note| hcl::comment(&format!("- {note}"))).collect();
        hcl::comment(&format!("From {}", self.address)) + &notes + &self.blocks.join("\n")
    }

    /// Never shows the value: nothing says that it is not a secret.
    fn lose(&mut self, setting: &str) {
        let advice = match setting {
            "cloud_credential_id" => " Give it to the cluster or machine pool as cloud_credential_secret_name.",
            "node_taints" => " Use the machine pool's taints.",
            "engine_insecure_registry" | "engine_registry_mirror" => " Use the cluster's registries.",
            "use_internal_ip_address" => " Use node-ip in the cluster's machine configuration.",
            _ if setting.starts_with("engine_") || setting.starts_with("auth_") => " RKE2 and K3s do not use Docker.",
            _ if setting.contains("ssh_key") => " Put the key itself in ssh_key_contents.",
            _ => "",
        };
        self.notes.push(format!("{setting} has no equivalent.{advice}"));
    }
}

struct Writer<'a> {
    from: &'a Object,
    to: &'a Object,
    names: Names,
}

impl Writer<'_> {
    fn draft(&mut self, template: &Value) -> Draft {
        let (values, marks) = (&template["values"], &template["sensitive_values"]);
        let address = template["address"].as_str().unwrap_or_default();
        let name = self.names.claim(&address.replacen(TEMPLATE, "", 1).replace("module.", ""));
        let mut draft = Draft { address: address.to_owned(), name, ..Draft::default() };

        let used = self.from.attributes.iter().filter(|it| is_used(it, &values[&it.name]));
        let driver = used.clone().find(|it| it.name.ends_with("_config"));
        let Some(target) = driver.and_then(|driver| self.to.find(&driver.name)) else {
            let block = driver.map_or("a template with no driver block in its state", |driver| &driver.name);
            draft.notes.push(format!("Not converted: {MACHINE_CONFIG} has no equivalent of {block}."));
            return draft;
        };

        let display_name = values["name"].as_str().filter(|_| marks["name"] != true).unwrap_or_default();
        let slug = Some(hcl::slug(display_name, "-")).filter(|slug| !slug.is_empty());
        let slug = slug.unwrap_or_else(|| hcl::slug(&draft.name, "-"));
        let mut arguments = vec![("generate_name".to_owned(), hcl::literal(&slug.into()))];
        let mut nested = Vec::new();
        for attribute in used {
            let (setting, value) = (attribute.name.as_str(), &values[&attribute.name]);
            match setting {
                "name" | "driver_id" => {}
                "labels" | "annotations" => {
                    let mut own = value.as_object().cloned().unwrap_or_default();
                    own.retain(|key, _| !is_ranchers(key));
                    if own.is_empty() {
                        continue;
                    }
                    if setting == "labels" {
                        let note =
                            "labels no longer reach the nodes. Repeat them in the machine pool's machine_labels.";
                        draft.notes.push(note.into());
                    }
                    let value = self.expression(&mut draft, setting, &own.into(), is_marked(&marks[setting]));
                    arguments.push((setting.to_owned(), value));
                }
                "timeouts" => {
                    let limits = value.as_object().into_iter().flatten().filter(|(_, limit)| !limit.is_null());
                    let limits: Vec<_> = limits.map(|(name, limit)| (name.clone(), hcl::literal(limit))).collect();
                    nested.push(hcl::block(setting, &limits, &[]));
                }
                _ if setting == target.name => {
                    nested.push(self.driver_block(&mut draft, attribute, target, &value[0], &marks[setting][0]));
                }
                _ => draft.lose(setting),
            }
        }
        draft.blocks.push(hcl::block(&format!("resource {MACHINE_CONFIG:?} {:?}", draft.name), &arguments, &nested));
        draft
    }

    fn driver_block(
        &mut self,
        draft: &mut Draft,
        from: &Attribute,
        to: &Attribute,
        values: &Value,
        marks: &Value,
    ) -> String {
        let mut arguments = Vec::new();
        for field in from.ty.object().into_iter().flat_map(|block| &block.attributes) {
            let (name, value) = (&field.name, &values[&field.name]);
            let Some(target) = to.ty.object().and_then(|block| block.find(name)) else {
                if !is_blank(value) {
                    draft.lose(&format!("{}.{name}", from.name));
                }
                continue;
            };
            if let Some(secret) = name.strip_suffix("_wo_version").filter(|_| !value.is_null()) {
                arguments.push((format!("{secret}_wo"), self.variable(draft, secret, "ephemeral")));
                arguments.push((name.clone(), hcl::literal(value)));
            } else if name == "userdata" && is_default(field, value) {
                // DigitalOcean's default is a stray user name, not a cloud-init document.
                draft.notes.push(format!("{}.userdata had the template's default, and is left out.", from.name));
            } else if is_needed(target, value) {
                let is_secret = (target.is_sensitive || is_marked(&marks[name])) && !is_blank(value);
                arguments.push((name.clone(), self.expression(draft, name, value, is_secret)));
            }
        }
        hcl::block(&to.name, &arguments, &[])
    }

    fn expression(&mut self, draft: &mut Draft, setting: &str, value: &Value, is_secret: bool) -> String {
        if is_secret { self.variable(draft, setting, "sensitive") } else { hcl::literal(value) }
    }

    /// Declares a variable with one flag set, and returns the reference to it.
    fn variable(&mut self, draft: &mut Draft, setting: &str, flag: &str) -> String {
        let name = self.names.claim(&format!("{}_{setting}", draft.name));
        let description = hcl::literal(&format!("The {setting} of {}.", draft.address).into());
        let arguments = [("description".to_owned(), description), (flag.to_owned(), "true".to_owned())];
        draft.blocks.push(hcl::block(&format!("variable {name:?}"), &arguments, &[]));
        format!("var.{name}")
    }
}

/// Whether a top-level argument says anything.
fn is_used(attribute: &Attribute, value: &Value) -> bool {
    let differs =
        if attribute.default.is_some() { !value.is_null() && !is_default(attribute, value) } else { !is_blank(value) };
    attribute.is_argument() && differs
}

/// Whether leaving the field out of a machine config would mean something else. The two types' defaults differ.
fn is_needed(target: &Attribute, value: &Value) -> bool {
    let says_something = target.mode == Mode::Required || target.default.is_some() || !is_blank(value);
    says_something && !value.is_null() && !is_default(target, value)
}

fn is_default(attribute: &Attribute, value: &Value) -> bool {
    match &attribute.default {
        Some(crate::model::Value::String(text)) => value == text,
        Some(crate::model::Value::Bool(flag)) => value == flag,
        _ => false,
    }
}

/// Whether the CLI knows any part of a value as sensitive, as it does one made from a sensitive variable.
fn is_marked(marks: &Value) -> bool {
    match marks {
        Value::Array(items) => items.iter().any(is_marked),
        Value::Object(entries) => entries.values().any(is_marked),
        mark => mark == true,
    }
}

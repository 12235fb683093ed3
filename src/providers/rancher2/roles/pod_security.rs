//! `rancher2_pod_security_admission_configuration_template`.

use super::ready_at_once;
use crate::clients::rancher2::Client;
use crate::clients::rancher2::roles::POD_SECURITY_TEMPLATES;
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};

const NAME: &str = "rancher2_pod_security_admission_configuration_template";
const LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];
const EXEMPTIONS: [&str; 3] = ["usernames", "runtimeClasses", "namespaces"];

/// Settings for Kubernetes' Pod Security Admission, which a cluster takes by name.
#[derive(Model)]
#[tf(each_at_any_depth = &as_stored)]
pub struct PodSecurityTemplate {
    /// The template's name, which is also its id: lower-case letters, digits and hyphens.
    #[tf(required, replace)]
    name: Field<String>,
    /// What the template is for.
    #[tf(optional)]
    description: Field<String>,
    /// The levels for namespaces that have no labels of their own for them.
    #[tf(required, block, wire = "configuration.defaults")]
    defaults: Field<Defaults>,
    /// The pods that are not checked.
    #[tf(block, wire = "configuration.exemptions")]
    exemptions: Field<Exemptions>,
    #[tf(flatten)]
    common: Common,
}

#[derive(Model)]
struct Defaults {
    /// A pod that falls short of this level is refused.
    #[tf(default = "privileged", one_of_any_case = LEVELS)]
    enforce: Field<String>,
    /// The Kubernetes version whose definition of that level holds, such as `v1.33`.
    #[tf(default = "latest", wire = "enforce-version")]
    enforce_version: Field<String>,
    /// A pod that falls short of this level is noted in the audit log.
    #[tf(default = "privileged", one_of_any_case = LEVELS)]
    audit: Field<String>,
    /// As `enforce_version`, for `audit`.
    #[tf(default = "latest", wire = "audit-version")]
    audit_version: Field<String>,
    /// Whoever creates a pod that falls short of this level is warned.
    #[tf(default = "privileged", one_of_any_case = LEVELS)]
    warn: Field<String>,
    /// As `enforce_version`, for `warn`.
    #[tf(default = "latest", wire = "warn-version")]
    warn_version: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Exemptions {
    /// Those that these Kubernetes users create.
    #[tf(optional)]
    usernames: Field<Vec<String>>,
    /// Those with these runtime classes.
    #[tf(optional)]
    runtime_classes: Field<Vec<String>>,
    /// Those in these namespaces.
    #[tf(optional)]
    namespaces: Field<Vec<String>>,
}

impl Exemptions {
    fn is_empty(&self) -> bool {
        self.to_value().children().all(Value::is_empty)
    }
}

const TEMPLATES: Norman = ready_at_once(&POD_SECURITY_TEMPLATES);

impl Managed for PodSecurityTemplate {
    type Client = Client;
    const ABOUT: About =
        About::resource(NAME, Upstream::Sdk, Loses::Nothing, "index/PodSecurityAdmissionConfigurationTemplate")
            .deleted_first()
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&TEMPLATES, Proof::Address("name"));

    /// Rancher merges at every depth, so an exemption that is left out would stay in force.
    fn amend_update(&self, body: &mut Json, _: &Self, _: &Json, _: &Call) {
        let Some(configuration) = body.get_mut("configuration").and_then(Json::as_object_mut) else { return };
        if let Json::Object(exemptions) = configuration.entry("exemptions").or_insert(Json::Null) {
            for list in EXEMPTIONS {
                exemptions.entry(list).or_insert(json!([]));
            }
        }
    }

    /// An empty block and none mean the same, so state keeps the one that it has.
    fn take(&mut self, object: &Json) -> Result<()> {
        let empty_block = self.exemptions.get().is_some_and(Exemptions::is_empty).then(Exemptions::blank);
        self.absorb(object)?;
        if self.exemptions.get().is_none_or(Exemptions::is_empty) {
            self.exemptions = empty_block.into();
        }
        Ok(())
    }
}

/// Finds a template for Pod Security Admission by name.
#[derive(Model)]
pub struct PodSecurityTemplateLookup {
    /// The template's name, such as `rancher-restricted`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Its Kubernetes labels. A value given here is replaced by the template's.
    #[tf(optional, computed)]
    labels: Field<Map>,
    /// Its Kubernetes annotations. A value given here is replaced by the template's.
    #[tf(optional, computed)]
    annotations: Field<Map>,
    #[tf(flatten, computed)]
    found: PodSecurityTemplate,
}

impl Lookup for PodSecurityTemplateLookup {
    type Client = Client;
    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "index/getPodSecurityAdmissionConfigurationTemplate")
        .single_items(&["defaults", "exemptions"]);
    const DIALECT: &'static dyn Dialect = &TEMPLATES;
    const KEY: Option<&'static str> = Some("name");

    async fn search(&self, cx: &Context<Client>) -> Result<Found> {
        engine::search(&Self { name: self.name.clone(), ..Self::blank() }, cx).await
    }
}

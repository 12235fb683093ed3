//! Upstream's fields, from `testdata/rancher2/fields.tsv`, and configurations made from them.

use serde_json::{Value, json};

use crate::support::{driver, resource};

pub const TEMPLATES: &str = "rancher2_node_template";
pub const MACHINES: &str = "rancher2_machine_config_v2";
pub const CREDENTIALS: &str = "rancher2_cloud_credential";

/// What the Norman API never returns.
const PASSWORDS: [&str; 9] = [
    "secretKey",
    "clientSecret",
    "accessToken",
    "token",
    "password",
    "authEncodedJson",
    "kubeconfigContent",
    "rootPass",
    "privateKeyFile",
];
/// Arguments that Rancher's drivers lack.
const DROPPED: [&str; 3] =
    ["amazonec2_config.ssh_keypath", "digitalocean_config.ssh_key_path", "azure_config.private_address_only"];

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub owner: &'static str,
    pub path: &'static str,
    pub ty: &'static str,
    pub flags: &'static str,
    pub wire: &'static str,
    pub default: Option<&'static str>,
}

pub fn all() -> impl Iterator<Item = Field> {
    include_str!("../../testdata/rancher2/fields.tsv").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [owner, path, ty, flags, wire, default] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        Field { owner, path, ty, flags, wire, default: Some(default).filter(|default| *default != "-") }
    })
}

impl Field {
    pub fn name(&self) -> &'static str {
        self.path.rsplit('.').next().unwrap()
    }

    pub fn is(&self, flag: &str) -> bool {
        self.flags.split(',').any(|it| it == flag)
    }

    pub fn is_dropped(&self) -> bool {
        DROPPED.contains(&self.path)
    }

    pub fn is_readable(&self) -> bool {
        !self.is_dropped() && (self.owner == MACHINES || !PASSWORDS.contains(&self.wire))
    }

    /// A valid value that differs between rounds 1 and 2 and, but for flags, between fields.
    pub fn value(&self, round: usize) -> Value {
        let (name, text) = (self.name(), format!("{}-{round}", self.name()));
        let choose = |choices: [&str; 2]| json!(choices[round - 1]);
        match (name, self.ty) {
            ("creation_type", _) => choose(["vm", "library"]),
            ("vapp_ip_protocol", _) => choose(["IPv4", "IPv6"]),
            ("vapp_ip_allocation_policy", _) => choose(["dhcp", "fixedAllocated"]),
            ("vapp_transport", _) => choose(["iso", "com.vmware.guestInfo"]),
            ("cluster_type", _) => choose(["external", "imported"]),
            ("auth_encoded_json" | "kubeconfig_content", _) => json!(json!({"key": text}).to_string()),
            ("networks" | "volumes", _) => json!(format!("{text},other")),
            (_, "bool") => json!((name.len() + round).is_multiple_of(2)),
            (_, "number") => json!(100 * round + usize::from(name.ends_with("iops"))),
            (_, "list") => json!([text, "other"]),
            (_, "map") => json!({&text: "x"}),
            _ => json!(text),
        }
    }

    /// The same value as the API takes it.
    pub fn wire_value(&self, round: usize) -> Value {
        match (self.name(), self.value(round)) {
            ("networks" | "volumes", Value::String(list)) => list.split(',').collect(),
            ("default_skip_ssl_verify", flag) => flag.to_string().into(),
            (_, value) => value,
        }
    }
}

/// One resource with one driver's block.
pub struct Sample {
    pub block: Field,
    pub name: String,
    pub fields: Vec<Field>,
}

/// A sample for each driver of a type. Harvester has two, since its old and new fields conflict.
pub fn samples(owner: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for block in all().filter(|it| it.owner == owner && it.path.ends_with("_config") && it.ty == "block") {
        let fields = || all().filter(|it| it.owner == owner && it.path.starts_with(&format!("{}.", block.path)));
        let name = block.path.split('_').next().unwrap();
        samples.push(Sample { block, name: name.into(), fields: fields().filter(|it| !it.is("deprecated")).collect() });
        if fields().any(|it| it.is("deprecated")) {
            let fields = fields().filter(|it| !it.path.ends_with("_info")).collect();
            samples.push(Sample { block, name: format!("{name}-old"), fields });
        }
    }
    samples
}

impl Sample {
    pub fn address(&self) -> String {
        format!("{}.{}", self.block.owner, self.name)
    }

    pub fn path(&self, field: &Field) -> String {
        format!("{}.0.{}", self.block.path, field.name())
    }

    pub fn needs(&self, field: &Field) -> bool {
        let harvester_needs = ["disk_info", "network_info", "image_name", "network_name"];
        field.is("required") || self.name.starts_with("harvester") && harvester_needs.contains(&field.name())
    }

    /// The resource with the fields that it needs, and those that are `wanted`.
    pub fn config(&self, round: usize, wanted: impl Fn(&Field) -> bool) -> String {
        let set = self.fields.iter().filter(|it| self.needs(it) || wanted(it));
        let arguments: String = set.map(|it| format!("{} = {}; ", it.name(), it.value(round))).collect();
        let naming = if self.block.owner == MACHINES { "generate_name" } else { "name" };
        let mut body = format!(r#"{naming} = "{}"; {} {{; {arguments}}}"#, self.name, self.block.path);
        if !matches!(self.name.as_str(), "hetzner" | "opennebula") {
            return resource(&self.address(), &body);
        }
        let added = format!("rancher2_node_driver.{}", self.name);
        body += &format!("; driver_id = {added}.id");
        resource(&self.address(), &body)
            + &driver(&added, &self.name, &format!(r#"name = "{}"; active = true"#, self.name))
    }

    /// The driver's fields within an object or a request body.
    pub fn within<'a>(&self, object: &'a Value) -> &'a Value {
        if self.block.owner == MACHINES { object } else { &object[self.block.wire] }
    }
}

pub fn config(samples: &[Sample], round: usize, wanted: impl Fn(&Field) -> bool) -> String {
    samples.iter().map(|sample| sample.config(round, &wanted)).collect()
}

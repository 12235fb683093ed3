//! The `scheduler_hints` block.

use crate::providers::openstack::shared::prelude::*;

#[derive(Model)]
#[tf(each = Attribute::replace, each = Attribute::omit_empty)]
pub struct SchedulerHints {
    /// The id of the server group to join.
    #[tf(optional, check = check::parses::<uuid::Uuid>("a server group's id").or_empty())]
    group: Field<String>,
    /// The ids of instances with which not to share a host.
    #[tf(optional)]
    different_host: Field<Vec<String>>,
    /// The ids of instances with which to share a host.
    #[tf(optional)]
    same_host: Field<Vec<String>>,
    /// A condition on the host for Nova's JsonFilter, such as `[">=", "$free_ram_mb", "1024"]`.
    #[tf(optional, convert = AS_TEXT)]
    query: Field<Vec<String>>,
    /// The cell to run in.
    #[tf(optional)]
    target_cell: Field<String>,
    /// Cells not to run in.
    #[tf(optional)]
    different_cell: Field<Vec<String>>,
    /// A network, in CIDR notation, in which the host must have its address.
    #[tf(optional, local, check = check::cidr().or_empty())]
    build_near_host_ip: Field<String>,
    /// Hints for other scheduler filters, such as a `reservation`.
    #[tf(optional, local)]
    additional_properties: Field<Map>,
}

const AS_TEXT: Conversion = Conversion { to_wire: |query| query.to_string().into(), from_wire: |text| text };

impl SchedulerHints {
    fn entries(&self) -> Map<Json> {
        let mut entries: Map<Json> = self.to_json().as_object().cloned().into_iter().flatten().collect();
        if let Some((address, prefix)) = self.build_near_host_ip.text().split_once('/') {
            entries.insert("build_near_host_ip".into(), address.into());
            entries.insert("cidr".into(), format!("/{prefix}").into());
        }
        entries.extend(self.additional_properties.or_default().into_iter().map(|(key, hint)| (key, hint.into())));
        entries
    }
}

/// The hints of all the blocks, as Nova takes them.
pub fn merged(blocks: &[SchedulerHints]) -> Map<Json> {
    blocks.iter().flat_map(SchedulerHints::entries).collect()
}

pub fn validate(blocks: &[SchedulerHints], diagnostics: &mut Diagnostics) {
    let merged = merged(blocks);
    for (key, _) in blocks.iter().flat_map(SchedulerHints::entries).filter(|(key, it)| merged.get(key) != Some(it)) {
        diagnostics
            .invalid("scheduler_hints", format!("Two blocks give different values for `{key}`. Nova takes one."));
    }
    if blocks.iter().any(|block| matches!(block.query.items().len(), 1 | 2)) {
        diagnostics.invalid("scheduler_hints", "`query` needs an operator, a variable and a value.");
    }
}

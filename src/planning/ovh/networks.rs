//! The shapes that an instance's network entries may take.

use crate::model::Value;

/// Whether an attribute is set. `""` and `false` are not.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Given {
    No,
    Yes,
    /// Known only during apply, when it may turn out either way.
    Maybe,
}

fn given(entry: &Value, name: &str) -> Given {
    match entry.get(name) {
        value if value.is_unknown() || entry.is_unknown() => Given::Maybe,
        value if value.is_empty() => Given::No,
        _ => Given::Yes,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    Empty,
    AutomaticNotAlone,
    SecondAutomatic,
    NetworkWithoutSubnet,
    /// Not a documented shape, but the API takes it, so configurations that use it must go on working.
    SubnetWithoutNetwork,
}

impl Mistake {
    pub fn is_fatal(self) -> bool {
        self != Self::SubnetWithoutNetwork
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Empty => "This entry asks for nothing.",
            Self::AutomaticNotAlone => "`auto_assign_public_ip = true` must be alone in its entry.",
            Self::SecondAutomatic => "Only one entry may set `auto_assign_public_ip = true`.",
            Self::NetworkWithoutSubnet => "`network_id` needs a `subnet_id`.",
            Self::SubnetWithoutNetwork => "`subnet_id` should come with its `network_id`.",
        }
    }
}

/// The position and mistake of each entry that is wrong however its unknown values turn out.
pub fn mistakes(entries: &[Value]) -> Vec<(usize, Mistake)> {
    use Given::{No, Yes};
    let first_automatic = entries.iter().position(|entry| given(entry, "auto_assign_public_ip") == Yes);
    let check = |(position, entry): (usize, &Value)| {
        let mistake = match ["auto_assign_public_ip", "network_id", "subnet_id", "ip"].map(|name| given(entry, name)) {
            [No, No, No, No] => Mistake::Empty,
            [Yes, Yes, _, _] | [Yes, _, Yes, _] | [Yes, _, _, Yes] => Mistake::AutomaticNotAlone,
            [Yes, ..] if first_automatic != Some(position) => Mistake::SecondAutomatic,
            [_, Yes, No, _] => Mistake::NetworkWithoutSubnet,
            [_, No, Yes, _] => Mistake::SubnetWithoutNetwork,
            _ => return None,
        };
        Some((position, mistake))
    };
    entries.iter().enumerate().filter_map(check).collect()
}

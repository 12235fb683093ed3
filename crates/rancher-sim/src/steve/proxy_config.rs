//! The switch for logging in to a cluster with its own service accounts' tokens.

use super::{LOCAL, Type, invalid};

pub(super) static PROXY_CONFIGS: Type = Type {
    is_served: |_, _, cluster| cluster == LOCAL,
    admit: |_, _, config, _| {
        if config["enabled"].is_boolean() { Ok(()) } else { Err(invalid("enabled: Required value")) }
    },
    ..Type::new("management.cattle.io/v3", "ClusterProxyConfig", "clusterproxyconfigs")
};

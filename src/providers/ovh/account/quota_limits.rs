//! What a quota profile allows, and how much of it a region uses.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
pub struct Observed {
    /// Whether OVHcloud is kept from raising the quotas by itself.
    prevent_automatic_quota_upgrade: Field<bool>,
    /// The profiles that a region can be given.
    available_profiles: Field<Vec<Profile>>,
    /// Each region's limits and use.
    regions: Field<Vec<RegionUse>>,
}

#[derive(Model)]
struct Profile {
    /// The profile's name.
    name: Field<String>,
    #[tf(flatten)]
    limits: Services,
}

#[derive(Model)]
struct RegionUse {
    /// The region.
    #[tf(reads = "location.region")]
    region: Field<String>,
    /// The name of its profile.
    profile: Field<String>,
    #[tf(flatten, under = "usage")]
    usage: ServicesUse,
}

#[derive(Model)]
struct Limit {
    /// The most that is allowed.
    limit: Field<i64>,
    /// What is counted, such as `GB`.
    unit: Field<String>,
}

#[derive(Model)]
struct Use {
    #[tf(flatten)]
    limit: Limit,
    /// How much is taken, if OVHcloud knows.
    #[tf(nullable)]
    used: Field<i64>,
}

/// Declares one set of names twice: as a profile allows them, and as a region uses them. Those after `;` are shown
/// only for a region.
macro_rules! limits {
    ($($allowed:ident, $used:ident {
        $($name:ident($limit:ident, $usage:ident): $doc:literal),+ $(; $($extra:ident($shown:ident): $extra_doc:literal),+)?
    })+) => {$(
        #[derive(Model)]
        #[tf(camel_case)]
        struct $allowed {
            $(#[doc = $doc] $name: Field<$limit>,)+
        }

        #[derive(Model)]
        #[tf(camel_case)]
        struct $used {
            $(#[doc = $doc] $name: Field<$usage>,)+
            $($(#[doc = $extra_doc] $extra: Field<$shown>,)+)?
        }
    )+};
}

limits! {
    Services, ServicesUse {
        compute(Compute, ComputeUse): "Instances and what they are made of.",
        keypair(Keys, KeysUse): "SSH keys.",
        volume(Volumes, VolumesUse): "Block storage.",
        share(Shares, SharesUse): "File storage.",
        network(Networks, NetworksUse): "Networking.",
        loadbalancer(Balancers, BalancersUse): "Load balancing.",
        key_manager(Secrets, SecretsUse): "The key manager."
    }
    Compute, ComputeUse {
        instances(i64, Use): "Instances.",
        cores(i64, Use): "The virtual CPUs of all instances.",
        memory(i64, Use): "The memory of all instances."
    }
    Keys, KeysUse {
        keypairs(i64, Use): "Public keys."
    }
    Volumes, VolumesUse {
        volumes(i64, Use): "Volumes.",
        size_total(i64, Use): "The size of all volumes.",
        snapshots(i64, Use): "Snapshots of volumes.",
        backups(i64, Use): "Backups of volumes.",
        backup_size_total(i64, Use): "The size of all backups.";
        per_volume_size(Limit): "The size of one volume."
    }
    Shares, SharesUse {
        shares(i64, Use): "File shares.",
        size_total(i64, Use): "The size of all shares.",
        snapshots(i64, Use): "Snapshots of shares.",
        backups(i64, Use): "Backups of shares.",
        backup_size_total(i64, Use): "The size of all backups.";
        snapshot_size_total(Use): "The size of all snapshots.",
        share_networks(Use): "Share networks.",
        per_share_size(Limit): "The size of one share."
    }
    Networks, NetworksUse {
        networks(i64, Use): "Private networks.",
        subnets(i64, Use): "Subnets.",
        gateways(i64, Use): "Gateways.",
        floating_ips(i64, Use): "Floating IPs.",
        security_groups(i64, Use): "Security groups.",
        security_group_rules(i64, Use): "The rules of all security groups."
    }
    Balancers, BalancersUse {
        loadbalancers(i64, Use): "Load balancers.",
        listeners(i64, Use): "Listeners.",
        pools(i64, Use): "Pools.",
        members(i64, Use): "The members of all pools.",
        health_monitors(i64, Use): "Health monitors.",
        l7_policies(i64, Use): "Layer 7 policies.",
        l7_rules(i64, Use): "The rules of all layer 7 policies."
    }
    Secrets, SecretsUse {
        secrets(i64, Use): "Secrets.",
        containers(i64, Use): "Containers of secrets."
    }
}

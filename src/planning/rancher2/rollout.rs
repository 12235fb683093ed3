//! What a change to a provisioning cluster does to its machines.
//!
//! Rancher names a pool's machine template after a hash of its machine config. Labels, taints, credentials and the
//! cluster's own settings are no part of that, and reach the machines that exist.

use crate::model::Value;

#[derive(Debug, PartialEq)]
pub struct Warning {
    /// Completes "Cluster NAME …".
    pub summary: &'static str,
    pub detail: String,
    pub loses_data: bool,
}

#[derive(Clone, Copy)]
struct Pool<'a>(&'a Value);

impl<'a> Pool<'a> {
    fn name(self) -> &'a Value {
        self.0.get("name")
    }

    fn quantity(self) -> Option<i64> {
        self.0.get("quantity").as_integer().map(|count| count.clamp(0, i32::MAX.into()))
    }

    /// An unknown role may stay, and so gives no warning.
    fn has(self, role: &str) -> bool {
        !self.0.get(role).is_empty()
    }

    fn among(self, pools: &'a Value) -> Option<Self> {
        each(pools).find(|other| other.name() == self.name())
    }

    /// Why the machines that `old` has are replaced, if they are.
    fn cause_of_roll(self, old: Self) -> Option<String> {
        let [old, new] = [old, self].map(|pool| pool.0.get("machine_config").at(0));
        let part = ["kind", "name"].into_iter().find(|part| old.get(part) != new.get(part))?;
        Some(format!("`machine_config.{part}` changes from {} to {}", old.get(part), new.get(part)))
    }

    /// How many of the machines that `old` has are sure to be up throughout the change.
    fn keeps(self, old: Self) -> i64 {
        let before = old.quantity().unwrap_or_default();
        let after = self.quantity().unwrap_or(before);
        let limit = self.0.get("rolling_update").at(0).get("max_unavailable").as_str().unwrap_or_default();
        let missing = match limit.strip_suffix('%') {
            _ if self.cause_of_roll(old).is_none() => 0,
            Some(percentage) => after * i64::from(percentage.parse::<u8>().unwrap_or_default()) / 100,
            None => limit.parse::<u32>().unwrap_or_default().into(),
        };
        before.min(after - missing).max(0)
    }
}

fn each(pools: &Value) -> impl Iterator<Item = Pool<'_>> {
    pools.items().iter().map(Pool)
}

fn machines(count: i64) -> String {
    if count == 1 { "1 machine".to_owned() } else { format!("{count} machines") }
}

/// The warnings for going from one list of `machine_pools` to another.
pub fn of_pools(prior: &Value, planned: &Value) -> Vec<Warning> {
    if planned.is_unknown() || each(planned).any(|pool| pool.name().as_str().is_none()) {
        let detail = "The pools are not known until apply. One that goes, or gets another name or machine config, \
                      loses its machines.";
        return Vec::from_iter((!prior.is_empty()).then(|| Warning {
            summary: "may lose machines",
            detail: detail.to_owned(),
            loses_data: true,
        }));
    }
    let mut warnings = Vec::new();
    let mut warn = |summary, detail, loses_data| warnings.push(Warning { summary, detail, loses_data });

    let fates: Vec<_> = each(prior).flat_map(|old| losses(old, old.among(planned))).collect();
    if !fates.is_empty() {
        let lines = fates.into_iter().chain(each(planned).filter_map(|new| gain(new.among(prior), new)));
        let lines: String = lines.map(|line| format!("- {line}\n")).collect();
        warn(
            "will replace or delete machines",
            format!("{lines}\nThe data on a deleted machine's disks is lost."),
            true,
        );
    }

    let count = |role| {
        let members = || each(prior).filter(|old| old.has(role));
        let kept = members().filter_map(|old| Some(old.among(planned).filter(|new| new.has(role))?.keeps(old)));
        (members().filter_map(Pool::quantity).sum::<i64>(), kept.sum::<i64>())
    };
    let (members, kept) = count("etcd_role");
    if members > 0 && kept <= members / 2 {
        let quorum = members / 2 + 1;
        let detail = format!(
            "The pools have {} with etcd, of which {quorum} must be up, and this plan keeps {kept}. Without a quorum \
             the cluster stops until a snapshot is restored. Add new members first, then remove old ones one by one.",
            machines(members)
        );
        warn("may lose its etcd quorum", detail, true);
    }
    if let (1.., 0) = count("control_plane_role") {
        let detail = "This plan keeps none of the pools' control-plane machines, so the cluster's API may be down \
                      until another has joined. Add new ones first, and remove the old in a second apply.";
        warn("loses its last control-plane node", detail.to_owned(), false);
    }
    warnings
}

fn losses(old: Pool, new: Option<Pool>) -> Vec<String> {
    let (name, before) = (old.name(), old.quantity().unwrap_or_default());
    let Some(new) = new.filter(|_| before > 0) else {
        return Vec::from_iter((before > 0).then(|| format!("Pool {name} is removed, with its {}.", machines(before))));
    };
    let after = new.quantity().unwrap_or(before);
    let shrinks = (after < before)
        .then(|| format!("Pool {name} loses {}, because `quantity` falls to {after}.", machines(before - after)));
    let rolls = new.cause_of_roll(old).filter(|_| after > 0).map(|cause| {
        let count = machines(before.min(after));
        format!("Pool {name} has its {count} replaced, because {cause}. Only a config of equal settings spares them.")
    });
    shrinks.into_iter().chain(rolls).collect()
}

fn gain(old: Option<Pool>, new: Pool) -> Option<String> {
    let more = new.quantity()? - old.and_then(Pool::quantity).unwrap_or_default();
    let cause = if old.is_some() { "`quantity` rises" } else { "it is new" };
    (more > 0).then(|| format!("Pool {} gains {}, because {cause}.", new.name(), machines(more)))
}

/// The warning for going from one `kubernetes_version` to another.
pub fn of_version(prior: &str, planned: &str) -> Option<Warning> {
    let ((old_distribution, old), (new_distribution, new)) = (release(prior)?, release(planned)?);
    let (summary, harm) = if old_distribution != new_distribution {
        ("changes its distribution", "Nodes cannot move between RKE2 and K3s. Make a new cluster")
    } else if new < old {
        ("gets a Kubernetes downgrade", "An older release may not read what a newer one has stored. Restore a snapshot")
    } else {
        return None;
    };
    Some(Warning {
        summary,
        detail: format!("`kubernetes_version` goes from {prior} to {planned}. {harm} instead."),
        loses_data: false,
    })
}

/// `v1.33.5+rke2r1` is RKE2's 1, 33, 5, 1.
fn release(version: &str) -> Option<(&'static str, Vec<u32>)> {
    let (kubernetes, build) = version.trim_start_matches('v').split_once('+')?;
    let (name, revision) = ["rke2r", "k3s"].into_iter().find_map(|name| Some((name, build.strip_prefix(name)?)))?;
    let numbers = kubernetes.split('-').next()?.split('.').chain([revision]).map(|number| number.parse().ok());
    Some((name, numbers.collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
        Value::Map(entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    fn servers(name: &str, quantity: impl Into<Value>, config: &str, max_unavailable: &str) -> Value {
        Value::from([object([
            ("name", name.into()),
            ("quantity", quantity.into()),
            ("etcd_role", true.into()),
            ("control_plane_role", true.into()),
            ("machine_config", [object([("name", config.into())])].into()),
            ("rolling_update", [object([("max_unavailable", max_unavailable.into())])].into()),
        ])])
    }

    #[test]
    fn each_harm_has_its_warning() {
        const LOSS: &str = "will replace or delete machines";
        const QUORUM: &str = "may lose its etcd quorum";
        for (planned, expected) in [
            (servers("a", 5, "small", "100%"), &[][..]),
            (servers("a", Value::Unknown, "small", ""), &[]),
            (servers("a", 2, "small", ""), &[LOSS]),
            (servers("a", 3, "large", "34%"), &[LOSS]),
            (servers("a", 3, "large", "2"), &[LOSS, QUORUM]),
            (servers("a", 1, "small", ""), &[LOSS, QUORUM]),
            (servers("b", 3, "small", ""), &[LOSS, QUORUM, "loses its last control-plane node"]),
            (Value::Unknown, &["may lose machines"]),
        ] {
            let warnings = of_pools(&servers("a", 3, "small", ""), &planned);
            assert_eq!(warnings.iter().map(|it| it.summary).collect::<Vec<_>>(), expected, "{planned}");
        }
    }

    #[test]
    fn versions_are_compared_by_number() {
        let warns = |planned| of_version("v1.33.9+rke2r2", planned).is_some();
        assert!(["v1.33.9+rke2r1", "v1.9.20+rke2r3", "v1.34.0+k3s1"].into_iter().all(warns));
        assert!(!["v1.33.10+rke2r1", "v1.34.0-rc1+rke2r1", ""].into_iter().any(warns));
    }
}

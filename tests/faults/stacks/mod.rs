//! One small configuration for each system, and a view of its server that shares no code with tetra.

mod etcd;
mod openstack;
pub mod ovh;
mod rancher2;

use serde_json::Value;
use tetra_harness::{Implementation, Schedule};

/// The password or key that a stack's resources hold.
pub const SECRET: &str = "stack-s3cret";

/// Something that exists on the server and is not being deleted.
#[derive(Clone, Debug)]
pub struct Object {
    /// The resource that made it.
    pub address: &'static str,
    pub id: String,
    pub import_id: String,
    /// The server's copy of the text that an update changes.
    pub note: String,
}

impl Object {
    fn new(address: &'static str, id: &Value, note: &Value) -> Self {
        let (id, note) = (id.as_str().unwrap().to_owned(), note.as_str().unwrap_or_default().to_owned());
        Self { address, import_id: id.clone(), id, note }
    }
}

pub trait Stack {
    /// The provider block, which goes through the proxies, and resources that all carry `note`.
    fn config(&self, note: &str) -> String;
    fn objects(&self) -> Vec<Object>;
    /// What the provider block holds that no log may show.
    fn credential(&self) -> &'static str;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Etcd,
    OpenStack,
    Ovh,
    Rancher,
}

impl System {
    /// The lab is slow, so it gets one seed in ten.
    pub fn of(seed: u64) -> Self {
        match seed % 10 {
            0..3 => Self::Etcd,
            3..6 => Self::Ovh,
            6..9 => Self::Rancher,
            _ => Self::OpenStack,
        }
    }

    pub fn provider(self) -> &'static str {
        match self {
            Self::Etcd => "etcd",
            Self::OpenStack => "openstack",
            Self::Ovh => "ovh",
            Self::Rancher => "rancher2",
        }
    }

    pub fn upstream(self) -> Implementation {
        // The last release with node templates.
        if self == Self::Rancher { Implementation::UpstreamVersion("8.5.0") } else { Implementation::Upstream }
    }
}

/// The real servers, which start on first use and which runs share.
#[derive(Default)]
pub struct Servers {
    etcd: etcd::Server,
    project: openstack::SharedProject,
}

impl Servers {
    pub fn stack(&self, system: System, schedule: &Schedule) -> Box<dyn Stack + '_> {
        match system {
            System::Etcd => Box::new(self.etcd.stack(schedule)),
            System::OpenStack => Box::new(self.project.stack(schedule)),
            System::Ovh => Box::new(ovh::OvhStack::new(schedule)),
            System::Rancher => Box::new(rancher2::RancherStack::new(schedule)),
        }
    }
}

/// A name for one run's objects on a shared server.
fn run_name() -> String {
    format!("run-{:010x}", fastrand::u64(..1 << 40))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

//! Running `tetra adopt`, and planning what it has written.

use std::path::Path;

use crate::{Outcome, Running, Workspace};

/// The variables that stand for the settings of the tests' provider blocks, which `tetra adopt` does not read.
const VARIABLES: [(&str, &str, &str); 16] = [
    ("etcd", "endpoints", "ETCDCTL_ENDPOINTS"),
    ("etcd", "username", "ETCDCTL_USERNAME"),
    ("etcd", "password", "ETCDCTL_PASSWORD"),
    ("openstack", "auth_url", "OS_AUTH_URL"),
    ("openstack", "region", "OS_REGION_NAME"),
    ("openstack", "user_name", "OS_USERNAME"),
    ("openstack", "password", "OS_PASSWORD"),
    ("openstack", "user_domain_name", "OS_USER_DOMAIN_NAME"),
    ("openstack", "tenant_id", "OS_PROJECT_ID"),
    ("ovh", "endpoint", "OVH_ENDPOINT"),
    ("ovh", "application_key", "OVH_APPLICATION_KEY"),
    ("ovh", "application_secret", "OVH_APPLICATION_SECRET"),
    ("ovh", "consumer_key", "OVH_CONSUMER_KEY"),
    ("rancher2", "api_url", "RANCHER_URL"),
    ("rancher2", "token_key", "RANCHER_TOKEN_KEY"),
    ("rancher2", "bootstrap", "RANCHER_BOOTSTRAP"),
];

impl Workspace {
    /// Puts the login of a provider block, which has one setting a line, into the environment.
    pub fn logged_in_as(mut self, block: &str) -> Self {
        let settings: Vec<_> = block.lines().filter_map(|line| line.split_once('=')).collect();
        for (_, name, variable) in VARIABLES.iter().filter(|it| block.contains(&format!("provider \"{}\"", it.0))) {
            if let Some((_, value)) = settings.iter().find(|(setting, _)| setting.trim() == *name) {
                let scheme = if *name == "endpoints" && block.contains("skip_tls") { "http://" } else { "" };
                self.set_env(variable, format!("{scheme}{}", value.trim().trim_matches('"')));
            }
        }
        self
    }

    pub fn adopt(&self, tetra: impl AsRef<Path>, args: &[&str]) -> Outcome {
        Running::start(self.command(tetra.as_ref()).arg("adopt").args(args)).wait()
    }

    /// Asserts that the plan imports every block of `imports.tf`, and does nothing else.
    #[track_caller]
    pub fn assert_only_imports(&self) {
        let count = self.read("imports.tf").matches("import {").count();
        let plan = self.run(&["plan", "-no-color"]);
        let summary = format!("Plan: {count} to import, 0 to add, 0 to change, 0 to destroy.");
        let is_change = |line: &&str| ["~", "+", "-", "#"].iter().any(|sign| line.trim_start().starts_with(sign));
        let changes: Vec<_> = plan.stdout.lines().filter(is_change).filter(|it| !it.ends_with("be imported")).collect();
        assert!(plan.success() && plan.mentions(&summary), "not {summary:?}:\n{}\n{}", changes.join("\n"), plan.stderr);
    }
}

//! What a plan says before it deletes something that cannot be made again.

use tetra_harness::{Apply, Cli, Plan};

use crate::support::{Project, unique};

#[test]
fn a_plan_names_what_would_be_lost() {
    let config = include_str!("losses.tf").replace("example", &unique("example"));
    let losses = [
        "all of the zone's records",
        "all files on the share",
        "the secret",
        "all of its databases",
        "all of its tables",
        "every resource of the stack",
        "the cluster and all that runs in it",
    ];
    let project = Project::new();
    project
        .member()
        .scenario()
        .step(Apply::config(config).no_warnings())
        .step(losses.into_iter().fold(Plan::config(""), Plan::warns))
        .run(Cli::Tofu);
}

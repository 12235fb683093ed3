//! `tetra doctor`.

use tetra_harness::{Cli, Running, Workspace};

use crate::support::{Project, TETRA, lab};

#[test]
fn doctor_shows_sources_and_says_what_to_fix() {
    let project = Project::new();
    let member = project.member();
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    let doctor = |variables: &[(&str, &str)]| {
        Running::start(workspace.command(TETRA).args(["doctor", "--only", "openstack"]).envs(variables.to_vec())).wait()
    };
    assert!(doctor(&[]).mentions("openstack: not configured"));

    let auth = format!("{{auth_url: '{}', username: {}, project_id: '{}'}}", lab::auth_url(), member.name, project.id);
    let other = Project::new();
    let foreign = auth.replace(&project.id, &other.id);
    workspace.write(
        "clouds.yaml",
        format!("clouds: {{lab: {{region_name: {}, auth: {auth}}}, other: {{auth: {foreign}}}}}", lab::REGION),
    );
    assert!(doctor(&[]).mentions("clouds.yaml has: lab"));
    let right = ("OS_PASSWORD", lab::PASSWORD);
    for (variables, is_healthy, expected) in [
        (&[right][..], true, &["******** (OS_PASSWORD)", "clouds.yaml (cloud \"lab\")", "roles member, reader"][..]),
        (&[right, ("OS_USERNAME", "stale")], true, &["overriding OS_USERNAME", "block-storage endpoint"]),
        (&[("OS_PASSWORD", "wrong-password")], false, &["401 Unauthorized", "name, domain or secret is wrong"]),
        (&[right, ("OS_REGION_NAME", "Atlantis")], false, &["(from OS_REGION_NAME)", "offered in: RegionOne"]),
        (&[right, ("OS_CLOUD", "prod")], false, &["The clouds there are: lab"]),
        (&[right, ("OS_CLOUD", "other")], false, &["The secret is right", "no role in the project", &project.id]),
        (&[("OS_PASSWORD", "")], false, &["auth_url", "no OpenStack credentials", "add one to the cloud \"lab\""]),
    ] {
        let report = doctor(&[&[("OS_CLOUD", "lab")], variables].concat());
        assert!(report.success() == is_healthy && expected.iter().all(|text| report.mentions(text)), "{report}");
        assert!(!report.mentions("-password") && !report.mentions("(OS_CLOUD) that"), "{report}");
    }
}

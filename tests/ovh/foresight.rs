//! Plans that see what an apply will lack, and applies that destroy nothing in vain.

use tetra_harness::{Cli, Outcome, Workspace};
use tetra_ovh_sim::{self as sim, Effect, Fault};

use crate::support::*;

const NO_SUCH_ID: &str = "00000000-0000-4000-8000-000000000000";

fn summaries(outcome: &Outcome) -> Vec<String> {
    let mut all: Vec<_> =
        outcome.warnings().into_iter().map(|it| it.summary.split(": ").next().unwrap().to_owned()).collect();
    all.retain(|it| !it.contains("loses data"));
    all.sort();
    all.dedup();
    all
}

#[test]
fn a_plan_names_what_is_missing_and_which_quota_falls_short() {
    let cloud = simulator();
    let workspace = Workspace::new(TETRA, Cli::Terraform, &["ovh"]);
    let elsewhere = sim::image_id("SBG5", "Debian 13");
    let share = format!(
        r#"name = "files"; size = 150; protocol = "NFS"; share_type = "STANDARD_1AZ"
        share_network_id = "{NO_SUCH_ID}""#
    );
    let config = [
        instance("flavor", "").replace(&flavor("b3-8"), NO_SUCH_ID),
        instance("image", "").replace(&image("Debian 13"), &elsewhere),
        instance("key", r#"ssh_key_name = "mine""#),
        instance("disk", &format!(r#"volume_ids = ["{NO_SUCH_ID}"]"#)),
        volume("region", "").replace("GRA11", "GRA111"),
        volume("further", "").replace("GRA11", "SGP1"),
        volume("zone", r#"availability_zone = "eu-west-par-d""#).replace("GRA11", "EU-WEST-PAR"),
        volume("zoned", r#"availability_zone = "eu-west-par-c""#).replace("GRA11", "EU-WEST-PAR"),
        resource("storage_file_share", "files", &share),
        resource("ssh_key", "new", r#"name = "new"; public_key = "ssh-ed25519 AAAA me""#),
        instance("many", "count = 9; ssh_key_name = ovh_cloud_ssh_key.new.name"),
    ];
    workspace.configure(provider(&cloud) + "\n" + &config.concat());
    let found = summaries(&workspace.plan().assert_success());
    for expected in [
        format!(r#"No flavor has the id "{NO_SUCH_ID}""#),
        format!(r#"No volume has the id "{NO_SUCH_ID}""#),
        format!(r#"No share network has the id "{NO_SUCH_ID}""#),
        format!(r#"The image "{elsewhere}" is in SBG5, not in GRA11"#),
        r#"No SSH key is named "mine""#.to_owned(),
        r#"No region is named "GRA111""#.to_owned(),
        r#"No zone is named "eu-west-par-d""#.to_owned(),
        "The plan exceeds the project quota `compute.cores` by 4".to_owned(),
    ] {
        assert!(found.contains(&expected), "{expected}: {found:#?}");
    }
    assert_eq!(found.iter().filter(|it| !it.contains("compute.cores")).count(), 7, "{found:#?}");

    cloud.inject(Fault::on("GET", "/project/", Effect::Status(403)).always());
    assert_eq!(summaries(&workspace.plan().assert_success()), [""; 0]);
}

#[test]
fn an_instance_is_neither_deleted_nor_reinstalled_in_vain() {
    let cloud = simulator();
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["ovh"]);
    workspace.configure(provider(&cloud) + "\n" + &instance("web", ""));
    workspace.apply().assert_success();
    cloud.take_calls();

    workspace.configure(provider(&cloud) + "\n" + &instance("web", r#"ssh_key_name = "mine""#));
    workspace.apply().assert_error("It is kept").assert_error(r#"No SSH key is named "mine""#);

    let elsewhere = instance("web", "").replace(r#""GRA11""#, r#""GRA111""#);
    workspace.configure(provider(&cloud) + "\n" + &elsewhere);
    workspace.apply().assert_error("It is kept").assert_error(r#"No region is named "GRA111""#);

    let smaller = instance("web", r#"user_data = "bmV3""#).replace(&flavor("b3-8"), &flavor("d2-2"));
    workspace.configure(provider(&cloud) + "\n" + &smaller);
    workspace.apply().assert_error("A resize cannot shrink the root disk from 50 to 25 GB");
    assert!(cloud.take_calls().iter().all(|call| call.request.method == "GET"));
}

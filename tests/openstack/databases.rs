//! Trove.

use std::fs;

use tetra_harness::{Cli, Workspace};

use crate::support::{Project, TETRA};

const SERVER: &str = r#"
resource "openstack_db_configuration_v1" "busy" {
  name        = "busy"
  description = "For many clients"
  datastore {
    type    = "mysql"
    version = "8.4"
  }
  configuration {
    name  = "max_connections"
    value = 500
  }
}

resource "openstack_db_instance_v1" "shop" {
  name             = "shop"
  flavor_id        = "2"
  size             = 5
  configuration_id = openstack_db_configuration_v1.busy.id
  datastore {
    type    = "mysql"
    version = "8.4"
  }
}
"#;

#[test]
fn an_adopted_server_plans_nothing_and_can_be_made_again() {
    let project = Project::new();
    let provider = project.member().provider("");
    let folder = || Workspace::new(TETRA, Cli::Tofu, &["openstack"]).as_shipped().logged_in_as(&provider);
    let (first, mut adopted) = (folder(), folder());
    first.configure(SERVER);
    first.apply().assert_success();

    adopted.adopt(TETRA, &["--type=openstack_db_*"]).assert_success();
    let written = adopted.read("openstack_db.tf").split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        r#"flavor_id = "2""#,
        "size = 5",
        "configuration_id = openstack_db_configuration_v1.busy.id",
        r#"datastore { type = "mysql" version = "8.4" }"#,
        r#"configuration { name = "max_connections" value = "500" }"#,
    ] {
        assert!(written.contains(expected), "{expected} is missing: {written}");
    }
    for cli in Cli::BOTH {
        adopted.switch_cli(cli);
        adopted.assert_only_imports();
    }

    first.destroy().assert_success();
    fs::remove_file(adopted.path("imports.tf")).unwrap();
    adopted.apply().assert_success();
    adopted.destroy().assert_success();
}

//! `init` under `tetra exec` leaves what upstream's would.

use tetra_harness::{Cli, required_providers};

use crate::support::*;

#[test]
fn init_locks_and_upgrades_upstream_also_behind_a_script() {
    for cli in Cli::BOTH {
        let mut workspace = bare_workspace(cli);
        mirror_upstream(&workspace, "0.10.0");
        put_on_path(&mut workspace);
        workspace.write("keys/versions.tf", required_providers(&["etcd"]));
        workspace
            .write("versions.tf", "terraform {\n backend \"local\" {}\n}\nmodule \"keys\" { source = \"./keys\" }");
        let upstreams = upstreams_lock_file(&workspace);

        exec(&workspace, &["init", "-backend=false", "-lockfile=readonly"]).assert_error("lacks upstream's providers");
        let first = exec(&workspace, &["init", "-backend-config=path=elsewhere.tfstate"]).assert_success();
        assert_eq!(workspace.read(LOCK_FILE), upstreams);
        assert_eq!(first.stdout.matches("successfully initialized").count(), 1, "{first}");
        assert!(workspace.read(".terraform/terraform.tfstate").contains("elsewhere.tfstate"));

        mirror_upstream(&workspace, "0.11.0");
        workspace.set_env("TF_CLI_ARGS_init", "-reconfigure");
        let script = r#"cd .. && "${0##*/}" -chdir=work init -upgrade"#;
        tetra(&workspace, &["exec", "sh", "-c", script, cli.path().to_str().unwrap()]).assert_success();
        assert!(workspace.read(LOCK_FILE).contains("\"0.11.0\""));
    }
}

#[test]
fn an_init_that_fails_keeps_its_status_and_one_that_only_upstream_fails_says_why() {
    let workspace = bare_workspace(Cli::Tofu);
    let offline = exec(&workspace, &["init"]).assert_success();
    assert!(offline.stderr.contains("were not installed or locked"), "{offline}");
    assert!(offline.stderr.contains("ferlab-ste-justine/etcd"), "{offline}");

    mirror_upstream(&workspace, "0.11.0");
    workspace.write("main.tf", "module \"a\" { source = \"./missing\" }");
    let failed = exec(&workspace, &["init"]);
    assert_eq!((failed.status.code(), workspace.path(LOCK_FILE).exists()), (Some(1), false), "{failed}");
}

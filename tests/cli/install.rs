//! Both ways to a mirror: `tetra install`, and the zips of `make dist`.

use std::fs;

use tetra_harness::{Cli, Workspace};

use crate::support::*;

fn init_and_apply(workspace: &Workspace) {
    require(workspace, "tetra.invalid/tetra/etcd", VERSION);
    workspace.configure(OFFLINE_CONFIG);
    workspace.run(&["init"]).assert_success();
    workspace.apply().assert_success();
    assert_eq!(workspace.state().output("end"), "/b");
}

#[test]
#[cfg(unix)]
fn both_clis_find_an_installation_unasked() {
    for cli in Cli::BOTH {
        let workspace = bare_workspace(cli);
        // No provider_installation block, so that the CLI searches its usual folders; and no service at our host.
        fs::write(workspace.cli_config(), "host \"tetra.invalid\" { services = {} }\n").unwrap();
        let installed = tetra(&workspace, &["install"]).assert_success();
        assert!(installed.stdout.contains(r#"etcd = { source = "tetra.invalid/tetra/etcd" }"#), "{installed}");
        assert!(!workspace.path("~/.terraform.d").exists());
        init_and_apply(&workspace);
    }
}

#[test]
fn installing_again_into_a_chosen_folder_works() {
    let workspace = bare_workspace(Cli::Tofu);
    for _ in 0..2 {
        tetra(&workspace, &["install", "--only", "etcd", "--dir", "my mirror"]).assert_success();
    }
    assert_eq!(fs::read_dir(workspace.path("my mirror/tetra.invalid/tetra")).unwrap().count(), 1);
    use_only_mirror(&workspace, &workspace.path("my mirror"));
    init_and_apply(&workspace);

    tetra(&workspace, &["install", "--dir", "main.tf"]).assert_error("cannot install into");
}

#[test]
fn the_release_zips_install_from_a_mirror() {
    let workspace = bare_workspace(Cli::Tofu);
    let dist = workspace.path("dist");
    python_tool("dist", &["--only", "etcd", dist.to_str().unwrap()]).assert_success();

    let sums =
        workspace.read(&format!("dist/mirror/tetra.invalid/tetra/etcd/terraform-provider-etcd_{VERSION}_SHA256SUMS"));
    assert!(sums.contains(&format!("  terraform-provider-etcd_{VERSION}_manifest.json\n")), "{sums}");
    assert_eq!(sums.matches(".zip\n").count(), 1, "{sums}");
    use_only_mirror(&workspace, &dist.join("mirror"));
    init_and_apply(&workspace);
}

//! `tetra use` and `tetra unuse`, and requiring tetra.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use tetra_harness::{Cli, Outcome, Running, Workspace};

use crate::support::*;

const NOTE: &str = "Run `tetra use` in this folder";

/// A login shell's `tofu` is a script that prints what it was told, behind a version manager that has no version
/// selected, and so runs the next `tofu` on `PATH`.
fn with_a_version_manager() -> Workspace {
    let mut workspace = bare_workspace(Cli::Tofu);
    let manager = r#"PATH=$(echo "$PATH" | sed "s|$HOME/manager:||"); [ -z "$AGAIN" ] && AGAIN=1 exec tofu "$@""#;
    for (file, script) in [("~/manager/tofu", manager), ("~/bin/tofu", r#"echo "${TETRA_SERVED:-upstream}""#)] {
        workspace.write(file, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(workspace.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }
    fs::create_dir(workspace.path("~/tools")).unwrap();
    for tool in ["sh", "sed"] {
        symlink(tetra_harness::tool(tool), workspace.path(&format!("~/tools/{tool}"))).unwrap();
    }
    workspace.set_env("PATH", std::env::join_paths(["~/bin", "~/tools"].map(|it| workspace.path(it))).unwrap());
    workspace.write("~/.profile", r#"PATH="$HOME/manager:$PATH""#);
    workspace
}

fn in_a_new_shell(workspace: &Workspace, script: &str) -> Outcome {
    Running::start(workspace.command("/bin/sh").args(["-ec", &format!(". ~/.profile; {script}"), TETRA])).wait()
}

#[test]
fn plain_commands_use_tetra_until_it_is_undone_and_the_lock_file_is_upstreams() {
    for cli in Cli::BOTH {
        let mut workspace = bare_workspace(cli);
        mirror_upstream(&workspace, "0.11.0");
        put_on_path(&mut workspace);
        workspace.configure(OFFLINE_CONFIG.replace("skip_tls", &format!("requires_tetra = {NOTE:?}\nskip_tls")));
        let (own_settings, upstreams) = (fs::read(workspace.cli_config()).unwrap(), upstreams_lock_file(&workspace));
        let name = cli.path().file_name().unwrap().to_str().unwrap().to_owned();

        tetra(&workspace, &["use"]).assert_success();
        let ran = in_a_new_shell(&workspace, &format!("{name} init; {name} apply -auto-approve")).assert_success();

        assert!(!ran.mentions("Warning"), "{ran}");
        assert_eq!(workspace.state().output("end"), "/b");
        assert_eq!(workspace.read(LOCK_FILE), upstreams);
        assert_eq!(fs::read(workspace.cli_config()).unwrap(), own_settings);

        tetra(&workspace, &["unuse"]).assert_success();
        for file in [".tetra-providers", "~/.tetra", "~/.profile"] {
            assert!(!workspace.path(file).exists(), "{file}");
        }
        workspace.run(&["plan", "-no-color"]).assert_error(UPSTREAM_RAN);
    }
}

#[test]
fn the_closest_choice_counts_and_a_version_manager_keeps_its_place() {
    let workspace = with_a_version_manager();
    workspace.write("project/stack/main.tf", "");
    workspace.write("project/legacy/.tetra-providers", "# Not yet.\n");
    workspace.write("cloned/.tetra-providers", "\u{feff} ETCD # ours\r\n");
    let used = |script| in_a_new_shell(&workspace, script).assert_success().stdout.replace('\n', " ");

    tetra(&workspace, &["use", "--only", "etcd", "project"]).assert_success();
    let folders = "tofu; for it in project/stack project/legacy cloned; do tofu -chdir=$it plan; done";
    assert_eq!(used(folders), "upstream etcd upstream etcd ");
    assert_eq!(used("cd project/stack; tofu; TETRA_USE=none tofu"), "etcd upstream ");
    assert_eq!(used(r#"cd project/legacy; TETRA_USE=etcd tofu; "$0" exec --only etcd sh -c tofu"#), "etcd etcd ");

    tetra(&workspace, &["use", "--user", "--only", "etcd"]).assert_success();
    assert_eq!(used(folders), "etcd etcd upstream etcd ");
    tetra(&workspace, &["unuse", "project/stack"]).assert_error("project/.tetra-providers still chooses tetra");

    assert!(tetra(&workspace, &["unuse", "--user"]).assert_success().mentions("The shims stay"));
    assert_eq!(used(folders), "upstream etcd upstream etcd ");
    tetra(&workspace, &["unuse", "project"]).assert_success();
    assert_eq!(used(folders), "upstream upstream upstream upstream ");
}

#[test]
fn start_up_files_gain_one_last_line_and_are_given_back_as_they_were() {
    let mut workspace = with_a_version_manager();
    let own = b"# caf\xe9\r\nalias a=b\n";
    workspace.write("~/dotfiles/bashrc", own);
    workspace.write("~/.bash_profile", own);
    symlink("dotfiles/bashrc", workspace.path("~/.bashrc")).unwrap();
    let read = |workspace: &Workspace, file| fs::read(workspace.path(file)).unwrap();

    for shell in ["/bin/bash", "/bin/bash", "/bin/zsh", "/usr/bin/fish"] {
        workspace.set_env("SHELL", shell);
        tetra(&workspace, &["use"]).assert_success();
    }

    let line = b"export PATH=\"$HOME/.tetra/shims:$PATH\" # added by `tetra use`\n";
    for file in ["~/dotfiles/bashrc", "~/.bash_profile"] {
        assert_eq!(read(&workspace, file), [own.as_slice(), line].concat(), "{file}");
    }
    assert_eq!(read(&workspace, "~/.zshrc"), line);
    assert!(workspace.read("~/.config/fish/config.fish").starts_with("set -gx PATH"));
    assert!(!workspace.path("~/.tetra/shims/terraform").exists(), "it is not installed");

    tetra(&workspace, &["unuse"]).assert_success();
    assert_eq!([read(&workspace, "~/dotfiles/bashrc"), read(&workspace, "~/.bash_profile")], [own, own]);
    assert!(workspace.path("~/.bashrc").is_symlink() && !workspace.path("~/.zshrc").exists());
}

#[test]
fn a_ci_job_keeps_the_checkouts_choice_and_edits_no_start_up_file() {
    let mut workspace = with_a_version_manager();
    workspace.write(".tetra-providers", "etcd");
    workspace.write("stack/main.tf", "");
    let profile = workspace.read("~/.profile");

    tetra(&workspace, &["use", "--no-modify-path"]).assert_success();
    workspace.set_env("GITHUB_PATH", workspace.path("~/paths"));
    tetra(&workspace, &["use", "stack"]).assert_success();

    assert_eq!(workspace.read("~/paths"), format!("{}\n", workspace.path("~/.tetra/shims").display()));
    assert_eq!([workspace.read(".tetra-providers"), workspace.read("~/.profile")], ["etcd", &profile]);
    assert!(!workspace.path("stack/.tetra-providers").exists());
}

#[test]
fn mistakes_stop_the_run_and_are_named() {
    let mut workspace = with_a_version_manager();
    tetra(&workspace, &["use", "missing"]).assert_error("missing is not a folder");
    tetra(&workspace, &["use"]).assert_success();

    workspace.write(".tetra-providers", "etdc\n");
    in_a_new_shell(&workspace, "tofu").assert_error(r#".tetra-providers: there is no provider "etdc""#);

    workspace.set_env("PATH", workspace.path("~/.tetra/shims"));
    workspace.set_env("TETRA_USE", "etcd");
    let alone = Running::start(&mut workspace.command(workspace.path("~/.tetra/shims/tofu"))).wait();
    assert_eq!(alone.assert_error("cannot run tofu: it is not on PATH").status.code(), Some(127));
    tetra(&workspace, &["use"]).assert_error("neither `tofu` nor `terraform` is on PATH");
}

#[test]
#[cfg(feature = "openstack")]
#[ignore = "needs PEERS"]
fn peer_upstream_refuses_a_configuration_that_requires_tetra() {
    for cli in Cli::BOTH {
        let workspace = Workspace::new(TETRA, cli, &["openstack"]);
        workspace.switch_to(tetra_harness::Implementation::Upstream);
        workspace.configure(format!(
            r#"provider "openstack" {{
              auth_url       = "http://127.0.0.1:1/v3"
              requires_tetra = "{NOTE}"
            }}
            resource "openstack_compute_keypair_v2" "a" {{ name = "a" }}"#
        ));
        for command in [&["validate"][..], &["plan", "-target=openstack_compute_keypair_v2.a"]] {
            let refused = workspace.run(&[command, &["-no-color"]].concat()).assert_error("Unsupported argument");
            assert!(refused.mentions(NOTE), "{refused}");
        }
    }
}

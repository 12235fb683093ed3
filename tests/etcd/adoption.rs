//! `tetra adopt`, and all of it that does not depend on the system.

use std::fs;

use serde_json::json;
use tetra_harness::{Cli, Workspace};

use crate::server::{Etcd, Release, encode};
use crate::{TETRA, provider};

fn folder(etcd: &Etcd) -> Workspace {
    Workspace::new(TETRA, Cli::Tofu, &["etcd"]).as_shipped().logged_in_as(&provider(&etcd.address(), "skip_tls = true"))
}

#[test]
fn keys_users_and_roles_are_adopted_and_secrets_stay_out_of_the_configuration() {
    let (etcd, awkward) = (Etcd::start(Release::Current), "${a} %{b} $${c} \"d\" \\ é\r\n");
    etcd.put(&format!("/app/{awkward}"), awkward);
    for key in ["/app/mode", "/app-mode", "/日本", "/registry/pods/a"] {
        etcd.put(key, "on");
    }
    etcd.put("/app/logo", [0xff, 0]);
    etcd.put("/app/empty", "");
    etcd.put("/db/password", "hunter2");
    let lease = etcd.call("lease/grant", json!({"TTL": 600}))["ID"].clone();
    etcd.call("kv/put", json!({"key": encode("/leader"), "value": encode("a"), "lease": lease}));
    etcd.call("auth/role/add", json!({"name": "reader"}));
    etcd.add_user("shop", "s3cret", "reader");
    etcd.grant("reader", "/app/", "/app0", "READ");

    let (mut folder, revision) =
        (folder(&etcd), || etcd.call("kv/range", json!({"key": "AA=="}))["header"]["revision"].clone());
    let before = revision();
    let outcome = folder.adopt(TETRA, &["--secrets-file=secrets.auto.tfvars"]).assert_success();
    assert_eq!(revision(), before);
    let written = folder.read("etcd_objects.tf");
    for wanted in ["\"app_mode_2\"", "value = var.db_password_value", "[etcd_role.reader.name]"] {
        assert!(written.contains(wanted), "{wanted} is missing:\n{written}");
    }
    for unwanted in ["hunter2", "/leader", "/registry", "clear_on_deletion"] {
        assert!(!written.contains(unwanted) && !outcome.mentions(unwanted), "{unwanted} is there:\n{written}");
    }
    assert_eq!(written.matches("resource ").count(), 9, "{written}");
    #[cfg(unix)]
    {
        let permissions = fs::metadata(folder.path("secrets.auto.tfvars")).unwrap().permissions();
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o777, 0o600);
    }
    folder.run(&["fmt", "-check", "-diff"]).assert_success();
    for cli in Cli::BOTH {
        folder.switch_cli(cli);
        folder.assert_only_imports();
    }

    // A later run adds files of its own, and refers to what the module has by then.
    folder.apply().assert_success();
    fs::remove_file(folder.path("imports.tf")).unwrap();
    etcd.put("/app.mode", "off");
    etcd.call("auth/user/add", json!({"name": "till", "password": "s3cret"}));
    etcd.call("auth/user/grant", json!({"user": "till", "role": "reader"}));
    folder.adopt(TETRA, &[]).assert_success();
    let added = folder.read("etcd_objects_2.tf");
    assert!(added.contains("\"app_mode_3\"") && added.contains("[etcd_role.reader.name]"), "{added}");
    assert_eq!(folder.read("etcd_objects.tf"), written);
    folder.assert_only_imports();
}

#[test]
fn what_cannot_be_done_is_said() {
    let etcd = Etcd::start(Release::Current);
    etcd.put("/app/mode", "on");
    etcd.call("auth/role/add", json!({"name": "reader"}));
    etcd.add_user("shop", "s3cret", "reader");
    etcd.grant("reader", "\0", "\0", "READ");
    etcd.enable_auth();
    let mut folder = folder(&etcd);
    folder.set_env("ETCDCTL_USERNAME", "shop");
    folder.set_env("ETCDCTL_PASSWORD", "s3cret");

    let partial = folder.adopt(TETRA, &["--list"]);
    assert_eq!((partial.status.code(), &*partial.stdout), (Some(1), "etcd_key\t/app/mode\t/app/mode\n"), "{partial}");
    assert!(partial.mentions("Listing etcd_user was refused"), "{partial}");

    folder.write("taken", "{}");
    for (argument, problem) in [
        ("--type=etcd_kye", "no resource type fits"),
        ("--type=etcd_synchronized_directory", "cannot be adopted"),
        ("--state=taken", "not a state"),
        ("--secrets-file=taken", "exists already"),
        ("taken", "is not a folder"),
    ] {
        assert_eq!(folder.adopt(TETRA, &[argument]).assert_error(problem).status.code(), Some(2));
    }
    folder.write(".terraform/terraform.tfstate", r#"{"backend": {"type": "s3"}}"#);
    folder.adopt(TETRA, &[]).assert_error("--state <(tofu state pull)");
    assert!(!folder.path("imports.tf").exists());
}

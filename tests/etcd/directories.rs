//! Directories synchronized with a prefix, in both directions.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use serde_json::json;
use tetra_harness::Action::Create;
use tetra_harness::{Apply, Cli, Fail, Import, Plan, Step, Workspace};

use crate::server::{Etcd, Release};
use crate::{PAIRS, directory, scenario};

const UP: &str = "etcd_synchronized_directory.up";
const DOWN: &str = "etcd_synchronized_directory.down";

fn metadata(workspace: &Workspace, path: &str) -> fs::Metadata {
    fs::metadata(workspace.path(path)).unwrap()
}

#[test]
fn files_and_keys_follow_their_source() {
    for (cli, release) in PAIRS {
        let etcd = Etcd::start(release);
        etcd.put("/down/deep/er/bytes", [0xff, 0]);
        etcd.put("/down/conf", "1");
        let config = directory("up", "directory", "") + &directory("down", "key-prefix", r#"files_permission = "600""#);
        let first_copy = |workspace: &mut Workspace| {
            assert_eq!(etcd.dump("/up/"), ".hidden=h sub/a=1");
            assert_eq!(fs::read(workspace.path("down/deep/er/bytes")).unwrap(), [0xff, 0]);
            assert_eq!(["down/conf", "down/deep"].map(|path| metadata(workspace, path).mode() & 0o777), [0o600, 0o700]);
            let absolute = format!("{}/", fs::canonicalize(workspace.path("up")).unwrap().display());
            assert_eq!(workspace.state().id(UP), format!(r#"{{"KeyPrefix":"/up/","Directory":{}}}"#, json!(absolute)));
        };
        let change_both = |workspace: &mut Workspace| {
            fs::remove_file(workspace.path("up/.hidden")).unwrap();
            fs::set_permissions(workspace.path("down/conf"), fs::Permissions::from_mode(0o644)).unwrap();
            fs::hard_link(workspace.path("down/conf"), workspace.path("held-open")).unwrap();
            workspace.write("down/stray", "x");
            etcd.put("/down/conf", "2");
            etcd.delete("/down/deep/er/bytes");
            etcd.put("/down/deep", "now a file");
        };
        let second_copy = |workspace: &mut Workspace| {
            assert_eq!(etcd.dump("/up/"), "sub/a=1");
            assert_eq!(
                ["down/conf", "held-open", "down/deep"].map(|path| workspace.read(path)),
                ["2", "1", "now a file"]
            );
            assert_eq!(metadata(workspace, "down/conf").mode() & 0o777, 0o644);
            assert_eq!(fs::read_dir(workspace.path("down")).unwrap().count(), 2);
        };
        let full_id = |state: &tetra_harness::State| {
            state.id(UP).replace('}', r#","Source":"directory","Recurrence":"onchange"}"#)
        };
        scenario(&etcd)
            .file("up/.hidden", "h")
            .file("up/sub/a", "1")
            .step(Plan::config(&config).no_warnings())
            .step(Step::custom(|workspace| assert!(!workspace.path("down").exists(), "a plan must write nothing")))
            .step(Apply::config(&config))
            .step(Step::custom(first_copy))
            .step(
                Import::of([DOWN])
                    .then_updates(DOWN)
                    .ignoring(DOWN, &["directory", "source", "recurrence", "files_permission"])
                    .with_id(UP, full_id)
                    .ignoring(UP, &["directory"]),
            )
            .step(Step::custom(change_both))
            .step(Apply::again().expect_all([UP, DOWN], Create).warns("down/stray").warns(r#""/up/.hidden""#))
            .step(Step::custom(second_copy))
            .run(cli);
    }
}

#[test]
fn a_directory_of_many_pages_goes_there_and_back() {
    let etcd = Etcd::start(Release::Oldest);
    // The first page is too large, and the last ones hold small files.
    let content = |index: u8| vec![index; if index < 8 { 900_000 } else { 10 }];
    let name = |folder: &str, index: u8| format!("{folder}/{index:03}");
    let down = directory("down", "key-prefix", &format!("depends_on = [{UP}]")).replace("/down/", "/up/");
    let (up, assert_copied) = (directory("up", "directory", ""), |workspace: &mut Workspace| {
        let read = |folder, index| fs::read(workspace.path(&name(folder, index))).unwrap();
        assert!((0..100).all(|index| read("down", index) == read("up", index)));
    });
    scenario(&etcd)
        .step(Step::custom(|workspace| (0..100).for_each(|index| workspace.write(&name("up", index), content(index)))))
        .step(Apply::config(up + &down).warns("not atomic"))
        .step(Step::custom(assert_copied))
        .step(Step::custom(|workspace| {
            workspace.write(&name("up", 99), content(98));
            workspace.write(&name("down", 7), content(6));
        }))
        .step(Apply::again().expect_all([UP, DOWN], Create).no_warnings())
        .step(Step::custom(assert_copied))
        .run(Cli::Tofu);
}

#[test]
fn a_key_cannot_leave_its_directory() {
    let etcd = Etcd::start(Release::Current);
    ["/dots/fine", "/dots/../escaped", "/linked/out/escaped"].into_iter().for_each(|key| etcd.put(key, "x"));
    let config = directory("dots", "key-prefix", "")
        + &directory("linked", "key-prefix", "")
        + &directory("missing", "directory", "");
    scenario(&etcd)
        .file("linked/precious", "x")
        .step(Step::custom(|workspace| symlink(workspace.dir(), workspace.path("linked/out")).unwrap()))
        .step(
            Fail::apply(config, r#"the key "/dots/../escaped" would be written outside"#)
                .and(r#"the key "/linked/out/escaped" would be written outside"#)
                .and("missing: No such file"),
        )
        .step(Step::custom(|workspace| {
            assert_eq!(
                ["escaped", "dots", "linked/precious"].map(|path| workspace.path(path).exists()),
                [false, false, true]
            );
        }))
        .run(Cli::Tofu);
}

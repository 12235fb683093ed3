//! Uploads are streamed.

use std::fs::File;

use tetra_harness::{Cli, Workspace};

use super::{container, object};
use crate::support::Service::ObjectStore;
use crate::support::{Project, TETRA};

/// A provisioner runs while the provider is still up, and both are children of the CLI.
const ARGUMENTS: &str = r#"
    source = "big"
    provisioner "local-exec" {
      command = "grep -h VmHWM $(grep -ls \"^PPid:.$PPID$\" /proc/[0-9]*/status) > peaks"
    }
"#;

/// The provider's peak resident memory, in MiB, once it has uploaded a file of this size.
fn peak_after_upload(mebibytes: u64) -> u64 {
    let project = Project::new();
    let member = project.member();
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    File::create(workspace.path("big")).unwrap().set_len(mebibytes << 20).unwrap();
    workspace.configure(member.provider("") + &container("big", "") + &object("a", ARGUMENTS));
    workspace.apply().assert_success();
    let stored = member.api.call(ObjectStore, "HEAD", "/big/a").succeed();
    assert_eq!(stored.header("content-length"), Some((mebibytes << 20).to_string()));
    member.api.delete(ObjectStore, "/big/a");

    let peaks: Vec<u64> = workspace.read("peaks").split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(peaks.len() >= 2, "expected the shell and the provider: {peaks:?}");
    let peak = peaks.into_iter().max().unwrap() >> 10;
    println!("a file of {mebibytes} MiB: {peak} MiB at the peak");
    peak
}

#[test]
fn memory_does_not_grow_with_the_file() {
    assert!(peak_after_upload(96) < peak_after_upload(1) + 24);
}

#[test]
#[ignore = "slow, and needs 2 GiB of disk"]
fn memory_does_not_grow_with_a_huge_file() {
    assert!(peak_after_upload(2048) < peak_after_upload(1) + 24);
}

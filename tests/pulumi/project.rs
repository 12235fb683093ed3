//! `tetra pulumi enable` and `disable`, and a stack with a type that tetra lacks.

use std::fs;

use serde_json::json;

use crate::ovh;
use crate::stack::{plugins, succeed};

#[test]
fn a_project_is_enabled_in_each_clone_and_disabled_again() {
    let (_cloud, stack) = ovh::start();
    let project_file = || fs::read_to_string(stack.path("Pulumi.yaml")).unwrap();
    succeed(&mut stack.tetra("pulumi disable --only etcd,openstack,rancher2"));
    let committed = project_file();

    fs::remove_dir_all(stack.path(".tetra")).unwrap();
    stack.preview("").fails_with(".tetra/pulumi");
    fs::create_dir(stack.path("within")).unwrap();
    succeed(stack.tetra("pulumi enable within --plugin").arg(plugins().join("tetra-pulumi")));
    assert_eq!(project_file(), committed);
    let preview = succeed(&mut stack.pulumi("preview"));
    assert!(preview.contains("3 to create") && !preview.contains("warning"), "{preview}");

    succeed(&mut stack.tetra("pulumi disable"));
    assert_eq!(project_file(), include_str!("../../examples/pulumi/ovh/Pulumi.yaml"));
    assert!(!stack.path(".tetra").exists());
}

#[test]
fn a_type_that_tetra_lacks_stops_a_destroy_before_anything_is_deleted() {
    const LATER: &str = "ovh:index/later:Later";
    let (cloud, stack) = ovh::start();
    stack.up("").succeeds();
    let (mut entries, key) = (stack.entries(), stack.resources().remove("operator").unwrap());
    let urn = format!("urn:pulumi:test::example-ovh::{LATER}::later");
    // The instance depends on it, and so would be deleted first.
    entries.last_mut().unwrap()["dependencies"].as_array_mut().unwrap().push(json!(urn));
    let later = json!({"urn": urn, "type": LATER, "id": "1", "custom": true, "provider": key["provider"]});
    entries.insert(entries.len() - 1, later);
    stack.store(&entries);

    let (objects, lack) = (cloud.leftovers(), format!("tetra serves the ovh package here, and does not have {LATER}"));
    stack.run("destroy --yes").fails_with(&lack).fails_with("`tetra pulumi disable --only ovh`");
    assert_eq!((cloud.leftovers(), stack.resources().len()), (objects, 3));
    stack.write_program(&format!("import pulumi\npulumi.CustomResource('{LATER}', 'another')"));
    stack.preview("").fails_with(&lack);
}

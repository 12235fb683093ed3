//! What is generated from the schemas must keep up with them.

use crate::support::python_tool;

fn assert_passes(command: &str, options: &[&str]) {
    let built_in = tetra::providers::all().into_iter().flat_map(|provider| ["--only", provider.name]);
    python_tool(command, &built_in.chain(options.iter().copied()).collect::<Vec<_>>()).assert_success();
}

#[test]
fn every_example_validates() {
    assert_passes("examples", &[]);
}

#[test]
fn the_reference_pages_are_whole_and_current() {
    assert_passes("reference", &["--check"]);
}

#[test]
fn the_schemas_break_nothing_that_was_recorded() {
    assert_passes("snapshot", &["--check"]);
}

#[test]
fn every_type_has_a_state_sample_that_opens_whole() {
    assert_passes("states", &[]);
}

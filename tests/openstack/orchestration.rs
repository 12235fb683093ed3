//! Heat and Mistral.

use tetra_harness::{Apply, Cli, Fail};

use crate::support::Project;
use crate::support::Service::Workflow;

const MAIN: &str = "heat_template_version: 2021-04-16
resources:
  part: {type: parts/greeting.yaml}
outputs:
  greeting: {value: {get_attr: [part, text]}}
";
const PART: &str = "heat_template_version: 2021-04-16
outputs:
  text: {value: {get_file: greeting.txt}}
";

#[test]
fn a_template_brings_the_files_that_it_refers_to() {
    let stack = |template: &str| {
        format!(
            r#"resource "openstack_orchestration_stack_v1" "it" {{
              name          = "greeter"
              template_opts = {{ URL = "{template}" }}
            }}"#
        )
    };
    let project = Project::new();
    project
        .member()
        .scenario()
        .file("heat/main.yaml", MAIN.replace('\n', "\r\n"))
        .file("heat/parts/greeting.yaml", PART)
        .file("heat/parts/greeting.txt", "Hello")
        .file("lonely.yaml", PART)
        .step(Fail::apply(stack("lonely.yaml"), "greeting.txt").absent("openstack_orchestration_stack_v1.it"))
        .step(Apply::config(stack("heat/main.yaml")).attr(
            "openstack_orchestration_stack_v1.it",
            "outputs.0.output_value",
            "Hello",
        ))
        .run(Cli::Tofu);
}

#[test]
fn a_workflow_is_found_by_its_name() {
    const FOUND: &str = "data.openstack_workflow_workflow_v2.it";
    let project = Project::new();
    let workflow =
        |name: &str| format!("{name}:\n  input: [owner]\n  tags: [ops]\n  tasks: {{rest: {{action: std.noop}}}}\n");
    let definition = format!("version: '2.0'\n{}{}", workflow("rotate"), workflow("rotate_all"));
    let request = project.member().api.call(Workflow, "POST", "/workflows");
    let made = request.header("content-type", "text/plain").bytes(definition).succeed().json();
    let lookup = |name: &str| format!("data \"openstack_workflow_workflow_v2\" \"it\" {{\nname = \"{name}\"\n}}");
    project
        .member()
        .scenario()
        .step(
            Apply::config(lookup("rotate"))
                .attr(FOUND, "id", made["workflows"][0]["id"].clone())
                .attr(FOUND, "input", "owner")
                .attr(FOUND, "tags.0", "ops"),
        )
        .step(Fail::plan(lookup("rot"), "No workflow"))
        .run(Cli::Tofu);
}

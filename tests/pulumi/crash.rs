//! A killed `pulumi up`.

use tetra_harness::{Fault, Gate, Rule, wait_until};

use crate::openstack::stack_of;
use crate::openstack_lab::{Project, Service};
use crate::stack::{TETRA, command, succeed};

#[test]
fn a_killed_run_is_recovered() {
    let project = Project::new();
    let user = project.member();
    let (proxy, _) = user.behind_proxy(Service::Network);
    let overrides = format!(r#"{{"network":"{}/v2.0/"}}"#, proxy.url());
    let stack = stack_of(user, &[("openstack:endpointOverrides", &overrides)]);
    let program = "import pulumi_openstack as openstack\nopenstack.networking.Network('main', name='main')\n";
    stack.write_program(program);
    let networks = || user.api.get(Service::Network, "/v2.0/networks?name=main")["networks"].as_array().unwrap().len();

    let gate = Gate::default();
    proxy.add(Rule::new("POST", "*/networks", Fault::HoldAfter(gate.clone())));
    let mut up = stack.start("up --yes --skip-preview");
    wait_until("the network to be made", || gate.arrived() == 1);
    up.kill();
    succeed(&mut stack.pulumi("cancel --yes"));

    stack.up("").fails_with("left objects that are not in state");
    assert_eq!(networks(), 1);
    let printed = succeed(command(TETRA).arg("recover").arg(stack.path("")).env("HOME", stack.path("")));
    let import = printed.lines().find_map(|line| line.strip_prefix("pulumi ")).expect(&printed).replace('\'', "");
    let (options, arguments) = import.split_once(" -- ").unwrap();
    succeed(stack.pulumi(options).args(["--yes", "--"]).args(arguments.split(' ')));

    stack.up("").succeeds();
    assert_eq!(networks(), 1);
    stack.destroy();
    assert_eq!(networks(), 0);
}

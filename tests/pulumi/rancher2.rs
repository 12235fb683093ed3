use serde_json::json;
use tetra_rancher_sim::{Kind, Options, Simulator, TOKEN};

use crate::stack::{Stack, id_of, tool};

const PASSWORD: &str = "passw0rd-for-openstack";

#[test]
fn a_node_template() {
    let server = Simulator::start(Options::default()).unwrap();
    let secrets = [("rancher2:tokenKey", TOKEN), ("openstackPassword", PASSWORD)];
    let stack = Stack::new("rancher2", &[("rancher2:apiUrl", &server.url())], &secrets);
    let template = || server.objects(Kind::NodeTemplate).remove(0);

    stack.up("").does(&["create credential", "create worker"]);
    assert!(template()["name"].as_str().unwrap().starts_with("worker-"), "it is named automatically");
    assert_eq!(stack.export("driver"), "openstack");
    assert!(!stack.stored().contains(PASSWORD) && !stack.stored().contains(TOKEN));
    stack.assert_settled();

    stack.up("--config flavor=m1.xlarge").does(&["update worker"]);
    assert_eq!(template()["openstackConfig"]["flavorName"], "m1.xlarge");

    assert!(
        server.edit(Kind::NodeTemplate, &stack.id("worker"), |it| it["openstackConfig"]["netName"] = json!("other"))
    );
    stack.refresh();
    stack.up("").does(&["update worker"]);
    assert_eq!(template()["openstackConfig"]["netName"], "nodes");

    stack.import_afresh("10.3.0", id_of);
    // Rancher never shows the password.
    stack.up("").does(&["update credential"]);
    stack.destroy();
    assert!(server.objects(Kind::NodeTemplate).is_empty() && server.objects(Kind::CloudCredential).is_empty());
}

#[test]
fn a_cluster_with_a_project_on_the_current_sdk() {
    let server = Simulator::start(Options::default()).unwrap();
    let stack = Stack::new("rancher2", &[("rancher2:apiUrl", &server.url())], &[("rancher2:tokenKey", TOKEN)]);
    stack.use_packages(&tool("current"));
    stack.write_program(include_str!("rancher2_cluster.py"));

    stack.up("").does(&["create cluster", "create machines", "create project"]);
    assert_eq!([stack.export("kind"), stack.export("pods")], ["LinodeConfig", "9"]);
    assert!(stack.export("command").as_str().unwrap().contains("--token"));
    stack.assert_settled();
    assert!(stack.stored().contains("default_13_"));
    stack.up("--config nodes=3").does(&["update cluster"]);
    stack.write_program("import pulumi_rancher2\npulumi_rancher2.get_principal(name='ada', exact_match=True)");
    stack.preview("").fails_with("tetra does not support `exactMatch`");
    stack.destroy();
}

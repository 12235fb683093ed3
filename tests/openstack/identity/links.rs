//! Role assignments, standing for every link.

use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, Fault, Rule, Step};

use crate::support::Service::Identity;
use crate::support::{Project, lab, scenario, unique};

const GRANT: &str = "openstack_identity_role_assignment_v3.a";

#[test]
fn a_grant_is_neither_taken_over_nor_believed_without_keystones_word() {
    let (project, keystone) = (Project::new(), lab::admin());
    let (proxy, provider) = project.admin().behind_proxy(Identity);
    let (place, user) = (&project.id, &project.admin().id);
    let role = keystone.create(Identity, "/roles", "role", json!({"name": unique("role")}));
    let path = format!("/projects/{place}/users/{user}/roles/{role}");
    let config = format!(
        "resource \"openstack_identity_role_assignment_v3\" \"a\" {{\n\
         project_id = \"{place}\"\nuser_id = \"{user}\"\nrole_id = \"{role}\"\n}}"
    );
    let empty_200 = |method| {
        let proxy = &proxy;
        Step::outside(move |_| {
            proxy.clear();
            proxy.add(Rule::new(method, "*/roles/*", Fault::status(200)).always());
        })
    };
    keystone.call(Identity, "PUT", &path).succeed();
    scenario(provider)
        .step(Fail::apply(&config, "exists already").and(format!("id = \"/{place}//{user}/{role}\"")).absent(GRANT))
        .step(Step::outside(|_| keystone.delete(Identity, &path)))
        .step(empty_200("PUT"))
        .step(Fail::apply(&config, "answers 204").absent(GRANT))
        .step(empty_200("DELETE"))
        .step(Apply::config(&config))
        .step(Fail::destroy("answers 204").attr(GRANT, "role_id", role.as_str()))
        .step(empty_200("GET"))
        .step(Fail::plan(&config, "answers 204"))
        .step(Step::outside(|_| proxy.clear()))
        .check_destroyed(|_| assert_eq!(keystone.find(Identity, &path), None))
        .run(Cli::Tofu);
    keystone.delete(Identity, &format!("/roles/{role}"));
}

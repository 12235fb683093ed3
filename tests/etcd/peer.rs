//! State moves between tetra and the upstream provider, in both directions.

use tetra_harness::Implementation::{Tetra, Upstream};
use tetra_harness::{Apply, Cli, Fail, Plan, Step};

use crate::server::{Etcd, ROOT_PASSWORD, Release};
use crate::{block, copy, directory, key, key_prefix, permission, provider, resource, scenario};

/// Every type, with none of tetra's additions.
fn everything(value: &str) -> String {
    key("k", value)
        + &key_prefix("p", &format!("{{ a = 1, b = {value} }}"))
        + &resource("range_scoped_state", "r", r#"key = "<&"; range_end = ">""#)
        + &copy("c", "/from/", "/to/", "onchange")
        + &directory("up", "directory", "")
        + &resource("role", "r", &format!(r#"name = "r"; {}"#, permission("/a", &format!("/b{value}"), "read")))
        + &resource("role", "bare", r#"name = "bare""#)
        + &resource("user", "u", &format!(r#"username = "u"; password = "{value}"; roles = [etcd_role.r.name]"#))
        + &resource("user", "bare", r#"username = "bare""#)
        + &resource("user", "empty", r#"username = "empty"; roles = []"#)
        + &resource("auth", "it", "enabled = true")
        + &block(r#"data "etcd_key" "d""#, r#"key = "/from/a""#)
        + &block(r#"data "etcd_key" "none""#, r#"key = "/none"; must_exist = false"#)
        + &block(r#"data "etcd_prefix_range_end" "d""#, r#"key = "/from/""#)
        + &block(
            r#"data "etcd_key_range" "d""#,
            r#"key = "/from/"; range_end = data.etcd_prefix_range_end.d.range_end"#,
        )
        + &block(
            r#"output "read""#,
            "value = [data.etcd_key.d.value, data.etcd_key.none.value, data.etcd_key_range.d.id, \
             data.etcd_key_range.d.results[0].mod_revision, etcd_range_scoped_state.r.id]",
        )
}

#[test]
#[ignore = "needs PEERS"]
fn peer_state_plans_empty_in_both_directions() {
    for (cli, first, second) in Cli::BOTH.into_iter().flat_map(|cli| [(cli, Upstream, Tetra), (cli, Tetra, Upstream)]) {
        let etcd = Etcd::start(Release::Current);
        etcd.put("/from/a", "1");
        etcd.enable_auth();
        let login = format!("skip_tls = true\nusername = \"root\"\npassword = \"{ROOT_PASSWORD}\"");
        scenario(&etcd)
            .preamble(provider(&etcd.address(), &login))
            .file("up/a", "1")
            .step(first)
            .step(Apply::config(everything("1")))
            .step(second)
            .step(Plan::empty())
            .step(Apply::config(everything("2")))
            .step(first)
            .step(Plan::empty())
            .step(Apply::config(everything("3")))
            .step(second)
            .check_destroyed(|_| assert_eq!(etcd.dump("/"), "from/a=1 to/a=1 up/a=1"))
            .run(cli);
    }
}

#[test]
#[ignore = "needs PEERS"]
fn peer_user_with_an_empty_password_is_reported() {
    let etcd = Etcd::start(Release::Current);
    etcd.enable_auth();
    let login = format!("skip_tls = true\nusername = \"root\"\npassword = \"{ROOT_PASSWORD}\"");
    scenario(&etcd)
        .preamble(provider(&etcd.address(), &login))
        .step(Upstream)
        .step(
            Apply::config(resource("user", "u", r#"username = "u""#)).check(|_| assert!(etcd.login("u", "").is_some())),
        )
        .step(Tetra)
        .step(Plan::empty().warns("empty password"))
        .step(Apply::again().arg("-replace=etcd_user.u").check(|_| assert!(etcd.login("u", "").is_none())))
        .step(Plan::empty().no_warnings())
        .run(Cli::Tofu);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_key_that_an_application_has_set_survives_a_switch_and_the_way_back() {
    let etcd = Etcd::start(Release::Current);
    scenario(&etcd)
        .step(Upstream)
        .step(Apply::config(key("k", "changeme")))
        .step(Step::outside(|_| etcd.put("/k", "hunter2")))
        .step(Tetra)
        .step(Fail::plan(key("k", "changeme"), "TETRA_ACCEPT=etcd_key:/k"))
        .step(Upstream)
        .step(Plan::empty())
        .step(Step::outside(|_| assert_eq!(etcd.dump("/"), "k=hunter2")))
        .run(Cli::Terraform);
}

use crate::etcd_server::{Etcd, Release};
use crate::stack::{Stack, command, id_of, plugin, succeed};

const TOKEN: &str = "t0ken-of-the-shop";

fn generate_sdk(stack: &Stack) {
    succeed(command(plugin("etcd")).arg("--sdks").arg(stack.path("sdk")));
    let install = "-m pip install --quiet --no-index --no-deps --no-build-isolation --no-cache-dir --target site";
    succeed(command("python").current_dir(stack.path("")).args(install.split(' ')).arg("./sdk/python"));
}

#[test]
fn keys_through_a_generated_sdk() {
    let etcd = Etcd::start(Release::Current);
    let stack =
        Stack::new("etcd", &[("etcd:endpoints", &etcd.address()), ("etcd:skipTls", "true")], &[("token", TOKEN)]);
    generate_sdk(&stack);
    let contents = |level: &str| format!("features/checkout=on features/reviews=off log-level={level} token={TOKEN}");

    stack.up("").does(&["create features", "create log-level", "create token"]);
    assert_eq!(etcd.dump("/shop/"), contents("info"));
    assert_eq!(stack.export("featuresEnd"), "/shop/features0");
    assert!(!stack.stored().contains(TOKEN));
    stack.assert_settled();

    etcd.put("/shop/log-level", "trace");
    stack.up("--config logLevel=debug").fails_with("run `pulumi refresh`");
    assert_eq!(etcd.dump("/shop/"), contents("trace"));
    stack.refresh();
    stack.up("").does(&["update log-level"]);
    assert_eq!(etcd.dump("/shop/"), contents("debug"));
    assert!(!stack.stored().contains(TOKEN));

    // Were the old prefix cleared last, it would take the new one's keys with it.
    stack
        .up("--config featurePrefix=/shop/features/v2/")
        .does(&["delete-replaced features", "create-replacement features"]);
    assert_eq!(etcd.dump("/shop/features/"), "v2/checkout=on v2/reviews=off");

    stack.import_afresh("0.1.0", id_of);
    stack.assert_settled();
    stack.destroy();
    assert_eq!(etcd.dump("/shop/"), "");
}

#[test]
fn what_is_replaced_or_renamed_still_exists() {
    let etcd = Etcd::start(Release::Current);
    let stack = Stack::new("etcd", &[("etcd:endpoints", &etcd.address()), ("etcd:skipTls", "true")], &[]);
    generate_sdk(&stack);
    let write_program = |name: &str| {
        let program = format!(
            "import pulumi_etcd as etcd\n\
             etcd.Key('{name}-key', key='/key', value='1')\n\
             etcd.KeyPrefix('{name}-prefix', prefix='/prefix/', keys=[etcd.KeyPrefixKeyArgs(key='a', value='2')])\n\
             etcd.User('{name}-user', username='shop')\n"
        );
        stack.write_program(&program);
    };
    let assert_all_exist = || {
        assert_eq!(etcd.dump("/"), "key=1 prefix/a=2");
        stack.refresh();
        assert_eq!(stack.resources().len(), 3);
        stack.assert_settled();
    };
    write_program("old");
    stack.up("").succeeds();

    let urns = stack.resources().into_values().map(|state| format!("--replace {} ", state["urn"].as_str().unwrap()));
    stack.up(&urns.collect::<String>()).succeeds().warns_once("etcd_user \"shop\" too");
    assert_all_exist();

    write_program("new");
    stack.up("").succeeds();
    assert_all_exist();

    stack.destroy();
    assert_eq!(etcd.dump("/"), "");
}

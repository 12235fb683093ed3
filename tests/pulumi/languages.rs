//! The etcd examples on the SDKs as they are packaged, which `make pulumi-examples` installs.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use crate::etcd_server::{Etcd, Release};
use crate::stack::{Stack, plugins, succeed};

fn start(example: &str) -> (Etcd, Stack) {
    let etcd = Etcd::start(Release::Current);
    let stack =
        Stack::new(example, &[("etcd:endpoints", &etcd.address()), ("etcd:skipTls", "true")], &[("token", "t")]);
    (etcd, stack)
}

fn built(path: &str) -> PathBuf {
    plugins().with_file_name("pulumi-examples").join(path).canonicalize().expect("run `make pulumi-examples`")
}

/// `up` is given the log level.
fn create_update_and_destroy(etcd: &Etcd, stack: &Stack, up: impl Fn(&str)) {
    for level in ["info", "debug"] {
        up(level);
        assert_eq!(etcd.get("/shop/log-level").unwrap(), level.as_bytes());
    }
    stack.destroy();
    assert_eq!(etcd.dump("/"), "");
}

#[test]
#[ignore = "needs `make pulumi-examples`"]
fn python() {
    let (etcd, stack) = start("etcd");
    stack.use_packages(&built("etcd/site"));
    succeed(stack.command("python", "-c").arg("import pulumi_etcd.config"));
    create_update_and_destroy(&etcd, &stack, |level| {
        stack.up(&format!("--config logLevel={level}")).succeeds();
        stack.assert_settled();
    });
}

#[test]
#[ignore = "needs `make pulumi-examples`"]
fn yaml() {
    let (etcd, stack) = start("etcd-yaml");
    create_update_and_destroy(&etcd, &stack, |level| {
        stack.up(&format!("--config logLevel={level}")).succeeds();
        assert_eq!(stack.export("end"), "/shop/log-levem");
        stack.assert_settled();
    });
}

/// Through the Automation API, which needs no language host.
#[test]
#[ignore = "needs `make pulumi-examples`"]
fn typescript() {
    const DRIVER: &str = r#"
        const { LocalWorkspace } = require("@pulumi/pulumi/automation");
        const inline = { stackName: "test", projectName: "example-etcd-typescript", program: async () => require("./bin") };
        LocalWorkspace.selectStack(inline, { workDir: "." }).then(stack => stack.up());
    "#;
    let (etcd, stack) = start("etcd-typescript");
    for folder in ["bin", "node_modules"] {
        symlink(built(&format!("etcd-typescript/{folder}")), stack.path(folder)).unwrap();
    }
    fs::write(stack.path("up.js"), DRIVER).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let node = std::env::split_paths(&path).map(|folder| folder.join("node")).find(|it| it.exists()).unwrap();
    create_update_and_destroy(&etcd, &stack, |level| {
        succeed(&mut stack.pulumi(&format!("config set logLevel {level}")));
        succeed(&mut stack.command(node.to_str().unwrap(), "up.js"));
        assert_eq!(stack.export("end"), "/shop/log-levem");
    });
}

#[test]
#[ignore = "needs `make pulumi-examples`"]
fn dotnet_has_source_and_no_logo() {
    let sdk = built("etcd/sdk/dotnet");
    assert!(fs::read_to_string(sdk.join("Provider.cs")).unwrap().contains("double>? Retries"));
    let project = fs::read_to_string(sdk.join("Pulumi.Etcd.csproj")).unwrap();
    assert!(!project.contains("logo") && !sdk.join("logo.png").exists(), "{project}");
}

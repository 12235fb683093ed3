//! The provider block and its variables, on the wire.

use tetra_harness::{Authority, Cli, Running, TlsProxy, Workspace};
use tetra_rancher_sim::TOKEN;

use crate::support::*;

const LOOKUP: &str = r#"data "rancher2_node_driver" "a" { name = "linode" }"#;

#[test]
fn variables_and_certificates() {
    let (server, authority) = (server(), Authority::generate());
    let port = server.url().rsplit(':').next().unwrap().parse().unwrap();
    let proxy = TlsProxy::start(port, &authority.server(), None);
    let (access_key, secret_key) = TOKEN.split_once(':').unwrap();
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &["rancher2"]);
    let plan = |workspace: &Workspace, arguments: &str| {
        workspace.configure(hcl(&format!(r#"provider "rancher2" {{; {arguments}; }}; {LOOKUP}"#)));
        workspace.plan()
    };
    plan(&workspace, r#"api_url = """#).assert_error("URL is not set");
    workspace.set_env("RANCHER_URL", proxy.url());
    plan(&workspace, "bootstrap = true").assert_error("the provider has no API key");
    workspace.set_env("RANCHER_ACCESS_KEY", access_key);
    workspace.set_env("RANCHER_SECRET_KEY", secret_key);
    plan(&workspace, r#"timeout = "1s""#).assert_error("TLS failed").assert_error("certificate of the authority");
    plan(&workspace, "insecure = true; retries = 3").assert_success();
    workspace.set_env("RANCHER_CA_CERTS", &authority.cert_pem);
    plan(&workspace, "").assert_success();
    plan(&workspace, r#"token_key = "token-other:wrong""#).assert_error("401 Unauthorized").assert_error("has expired");

    let doctor =
        Running::start(workspace.command(TETRA).args(["doctor", "--only", "rancher2"])).wait().assert_success();
    for expected in ["Rancher v2.11.3 accepts the API key", "RANCHER_SECRET_KEY", "(PEM text)"] {
        assert!(doctor.stdout.contains(expected), "{doctor}");
    }
    assert!(!doctor.stdout.contains(secret_key), "{doctor}");
}

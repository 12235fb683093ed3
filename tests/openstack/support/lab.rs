//! The running lab, and what it holds from the start.

use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

use super::{Api, Service};

pub const REGION: &str = "RegionOne";
/// The password of `admin`, `demo`, the Swauth user and every test's users.
pub const PASSWORD: &str = "lab-password";
pub const SWAUTH_USER: &str = "test:tester";
/// A public image.
pub const IMAGE: &str = "lab-image";
/// The external network, which is also the pool of floating IPs.
pub const EXTERNAL_NETWORK: &str = "public";
/// A public volume type.
pub const MULTIATTACH_TYPE: &str = "multiattach";
/// A volume or server with this metadata key fails to build. A server's fault quotes the value.
pub const FAIL: &str = "lab_fail";
/// A volume or server with this metadata key stays in creation until the key is removed.
pub const HOLD: &str = "lab_hold";

static AUTH_URL: LazyLock<Option<String>> = LazyLock::new(|| {
    let clouds: Value = serde_json::from_slice(&fs::read(folder().join("clouds.yaml")).ok()?).ok()?;
    let url = clouds["clouds"]["admin"]["auth"]["auth_url"].as_str()?;
    TcpStream::connect(url.split('/').nth(2)?).ok().map(|_| url.to_owned())
});

/// Holds `clouds.yaml`, `openrc` and `log/`.
pub fn folder() -> PathBuf {
    let named = env::var_os("TETRA_LAB").filter(|folder| !folder.is_empty());
    Path::new(env!("CARGO_MANIFEST_DIR")).join(named.unwrap_or_else(|| ".tools/openstack-lab".into()))
}

/// Keystone's URL, ending in `/v3`.
pub fn auth_url() -> &'static str {
    AUTH_URL.as_deref().unwrap_or_else(|| {
        panic!(
            "no OpenStack lab is running in {}: run `make lab-up`, or set TETRA_LAB to the folder of one that is",
            folder().display()
        )
    })
}

/// The cloud's administrator, in the `admin` project.
pub fn admin() -> &'static Api {
    static ADMIN: LazyLock<Api> = LazyLock::new(|| Api::login("admin", "admin"));
    auth_url(); // a missing lab is then reported by every test, not only by the one that poisons the lock
    &ADMIN
}

/// The root under which Swift takes the v1.0 login, at `auth/v1.0`.
pub fn swauth_url() -> String {
    admin().origin(Service::ObjectStore) + "/"
}

pub fn image_id() -> String {
    first_id(&admin().get(Service::Image, &format!("/v2/images?name={IMAGE}&visibility=public"))["images"])
}

pub fn external_network_id() -> String {
    let path = format!("/v2.0/networks?name={EXTERNAL_NETWORK}&router:external=true");
    first_id(&admin().get(Service::Network, &path)["networks"])
}

/// The lines with this text in `log/NAME.log`, such as `access` or `cinder`. All tests write there: look for an id.
pub fn log_lines(name: &str, text: &str) -> Vec<String> {
    let log = fs::read(folder().join(format!("log/{name}.log"))).unwrap();
    String::from_utf8_lossy(&log).lines().filter(|line| line.contains(text)).map(str::to_owned).collect()
}

pub fn first_id(list: &Value) -> String {
    list[0]["id"].as_str().unwrap_or_else(|| panic!("expected an object with an id in {list}")).to_owned()
}

//! `rancher2_cluster_driver`.

use crate::clients::rancher2::norman::KONTAINER_DRIVERS;
use crate::clients::rancher2::{Client, driver_progress};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman, as_stored};
use crate::transport::wait::Progress;

/// A program with which Rancher makes clusters on one hosted Kubernetes service.
#[derive(Model)]
#[tf(camel_case, each = as_stored)]
pub struct ClusterDriver {
    /// The name of a new driver, until Rancher installs it and calls it after its binary. That causes no change.
    #[tf(required, recorded)]
    name: Field<String>,
    /// Where the Rancher server downloads the binary. No two drivers may have the same.
    #[tf(required)]
    url: Field<String>,
    /// Where the installed binary came from. Rancher sets it, so the only value that may be given is that of `url`.
    #[tf(optional, computed, optional_upstream, recorded, unsent, follows = ["url", "active"])]
    actual_url: Field<String>,
    /// The MD5, SHA-1, SHA-256 or SHA-512 of the download, in hexadecimal.
    #[tf(optional)]
    checksum: Field<String>,
    /// Whether the driver is installed and on offer.
    #[tf(required)]
    active: Field<bool>,
    /// Whether the driver comes with Rancher. Destroying such a driver only removes it from state.
    #[tf(required, replace, wire = "builtIn")]
    builtin: Field<bool>,
    /// The URL of the script that adds the driver's form to Rancher's UI.
    #[tf(optional)]
    ui_url: Field<String>,
    /// The hosts that the form may reach through Rancher's proxy.
    #[tf(optional)]
    whitelist_domains: Field<Vec<String>>,
    #[tf(flatten)]
    common: Common,
}

/// A driver stays active while the binary from a new URL is fetched.
fn progress(driver: &Json) -> transport::Result<Progress<()>> {
    let is_behind = driver["active"] == true && driver["builtIn"] != true && driver["actualUrl"] != driver["url"];
    Ok(match driver_progress(driver)? {
        Progress::Done(()) if is_behind => Progress::Pending("its binary is not downloaded yet".into()),
        progress => progress,
    })
}

const DIALECT: Norman = Norman { progress, ..Norman::of(&KONTAINER_DRIVERS) };

impl Managed for ClusterDriver {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_cluster_driver", Upstream::Sdk, Loses::Nothing, "index/ClusterDriver")
            .deleted_first()
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&DIALECT, Proof::Unique(&["url"])).found_by(&["url"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.actual_url.non_empty().zip(self.url.get()).is_some_and(|(actual, url)| actual != url) {
            diagnostics.invalid("actual_url", "Rancher sets `actual_url` to `url`, and takes no other value.");
        }
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let (name, actual_url) = (self.name.clone(), self.actual_url.clone());
        self.absorb(object)?;
        if name.non_empty().is_some() {
            self.name = name;
        }
        // An inactive driver has downloaded nothing yet.
        if actual_url == self.url && !self.active.is_true() {
            self.actual_url = actual_url;
        }
        Ok(())
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        if !self.builtin.is_true() {
            return engine::delete(self, cx).await;
        }
        let detail = format!("{} comes with Rancher, so it was only removed from state.", self.common.id.text());
        cx.warn("", "The cluster driver stays on the server", detail);
        Ok(())
    }
}

/// Finds a cluster driver by name, and by URL if one is given.
#[derive(Model)]
pub struct ClusterDriverLookup {
    /// The name that Rancher gave the driver, such as `linodekubernetesengine`.
    #[tf(required, non_empty)]
    name: Field<String>,
    #[tf(flatten, computed, filters = ["url"])]
    found: ClusterDriver,
}

impl Lookup for ClusterDriverLookup {
    type Client = Client;
    const ABOUT: About = About::data_source("rancher2_cluster_driver", Upstream::Sdk, "index/getClusterDriver");
    const DIALECT: &'static dyn Dialect = &DIALECT;
}

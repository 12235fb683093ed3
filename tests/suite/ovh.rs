//! The OVHcloud simulator.

use serde_json::json;
use tetra_harness::{FaultProxy, Schedule};
use tetra_ovh_sim::{self as sim, Options, Simulator};
use tetra_suite::Site;

pub fn site(login: &str, schedule: &Schedule) -> Site {
    assert_eq!(login, "", "the simulator has one login");
    // Tiny pages make every search test paging too.
    let cloud = Simulator::start(Options { page_size: 2, ..Options::default() }).unwrap();
    let proxy = FaultProxy::following(schedule, &cloud.endpoint());
    let provider = format!(
        r#"provider "ovh" {{
          endpoint           = "{}/1.0"
          application_key    = "{}"
          application_secret = "{}"
          consumer_key       = "{}"
        }}"#,
        proxy.url(),
        sim::APPLICATION_KEY,
        sim::APPLICATION_SECRET,
        sim::CONSUMER_KEY
    );
    let variables = json!({
        "service_name": sim::PROJECT,
        "flavor_id": sim::flavor_id("GRA11", "b3-8"),
        "larger_flavor_id": sim::flavor_id("GRA11", "b3-16"),
        "image_id": sim::image_id("GRA11", "Debian 13"),
        "other_image_id": sim::image_id("GRA11", "Debian 12"),
    });
    Site { provider, variables, running: Box::new((proxy, cloud)) }
}

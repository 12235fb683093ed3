//! `ovh_cloud_gateway`.

use super::prelude::*;

/// A router that joins private subnets to each other and to the internet.
#[derive(Model)]
#[tf(camel_case)]
pub struct Gateway {
    #[tf(flatten)]
    header: Header,
    #[tf(flatten)]
    region: Region,
    /// The gateway's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// Free text.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The gateway's side towards the internet.
    #[tf(optional)]
    external_gateway: Field<Uplink>,
    /// The subnets to route for.
    #[tf(apply = spelling::list, unordered, wire = "subnets[].id")]
    subnet_ids: Field<Vec<String>>,
    /// The gateway as OVHcloud observes it.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Uplink {
    /// Whether the subnets can reach the internet.
    #[tf(required)]
    enabled: Field<bool>,
    /// The size, which sets bandwidth and price: `S`, `M`, `L`, `XL`, `2XL` or `3XL`.
    #[tf(optional, omit_empty, nullable)]
    model: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The description in effect.
    description: Field<String>,
    /// `ACTIVE`, `BUILD`, `DOWN` or `ERROR`.
    status: Field<String>,
    /// The side towards the internet, as it is.
    external_gateway: Field<Uplink>,
    /// The public address that traffic leaves from.
    external_ip: Field<String>,
    /// The subnets being routed for.
    subnets: Field<Vec<Reference>>,
    /// Where the gateway is.
    location: Field<Location>,
}

impl Kind for Gateway {
    const ONE: About = About::data_source("ovh_cloud_gateway", Upstream::Framework, "index/getCloudGateway");
    const LIST: (About, &'static str) =
        (About::data_source("ovh_cloud_gateways", Upstream::Framework, "index/getCloudGateways"), "gateways");
    const ROUTE: &'static str = "gateway";

    fn tidy(&mut self, before: &Self, _is_first_read: bool) {
        // The API leaves out the model of an uplink that is off or still being built.
        if let (Some(uplink), Some(earlier)) = (self.external_gateway.get_mut(), before.external_gateway.get())
            && uplink.model.non_empty().is_none()
        {
            uplink.model = earlier.model.clone();
        }
        if let Some(observed) = self.current_state.get_mut().filter(|observed| observed.external_gateway.is_null()) {
            observed.external_gateway.set(Uplink { enabled: false.into(), model: Field::Null });
        }
    }
}

impl Enveloped for Gateway {
    const ABOUT: About =
        About::resource("ovh_cloud_gateway", Upstream::Framework, Loses::Nothing, "index/CloudGateway")
            .identity(Self::IDENTITY)
            .timeouts(Timeouts::minutes(60));
}

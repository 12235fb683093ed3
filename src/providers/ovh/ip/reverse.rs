//! `ovh_ip_reverse`.

use std::time::{Duration, Instant};

use crate::engine::Remote;
use crate::providers::ovh::prelude::*;

const REVERSES: Flat = Flat::new("ip/{ip}/reverse", "ipReverse");
const DEFAULT_PATIENCE: Duration = Duration::from_mins(1);
const PAUSE: Duration = Duration::from_secs(5);

/// The host name that reverse DNS gives for an address. It takes the place of any that the address has.
#[derive(Model)]
#[tf(camel_case)]
pub struct Reverse {
    /// The address.
    #[tf(reads = "ipReverse")]
    id: Field<String>,
    /// The IP block that the address is in, such as `203.0.113.0/28`.
    #[tf(required, replace, local, check = check::cidr(), apply = spelling::address)]
    ip: Field<String>,
    /// The address to name.
    #[tf(required, replace, check = check::ip_address(), apply = spelling::address)]
    ip_reverse: Field<String>,
    /// The host name, with or without a final dot. It must resolve to the address.
    #[tf(required, replace, non_empty, same_as = same_host)]
    reverse: Field<String>,
    /// How long to keep trying while OVHcloud does not see the name resolve, such as `5m`. Defaults to a minute.
    #[tf(optional, recorded, unsent, unreadable, check = check::duration().or_empty())]
    readiness_timeout_duration: Field<String>,
}

impl Managed for Reverse {
    type Client = Api;

    // The block comes last in the identity, since it holds a `/`.
    const ABOUT: About = About::resource("ovh_ip_reverse", Upstream::Sdk, Loses::Nothing, "Ip/Reverse")
        .identity(&["ip_reverse", "ip"])
        .import_id("IP|IP_REVERSE")
        .also_imports(|id| id.split_once('|').map(|(block, address)| format!("{address}/{block}")))
        .pulumi_names(&[("ip_reverse", "ReverseIp"), ("reverse", "ReverseValue")])
        .immutable()
        .deleted_first();
    const REST: Rest = Rest::object(&REVERSES, Proof::Address("ip_reverse")).keyed_by("ip_reverse");

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        // Only for the warning, so a login that may not read it can still write it.
        let earlier = REVERSES.of(self, cx)?.get(self.ip_reverse.text()).await.unwrap_or_default();
        self.create_once_resolved(cx).await?;
        if let Some(name) = earlier["reverse"].as_str().filter(|name| !same_host(name, self.reverse.text())) {
            let detail = format!("{} was named {name}. Destroying this does not bring that back.", self.id.text());
            cx.warn("reverse", "An earlier reverse name was replaced", detail);
        }
        Ok(())
    }
}

impl Reverse {
    /// The API answers 400 until its resolvers see the name's own record, which may just have been made.
    async fn create_once_resolved(&mut self, cx: &Context<Api>) -> Result<()> {
        let patience = check::parse_duration(self.readiness_timeout_duration.text()).unwrap_or(DEFAULT_PATIENCE);
        let started = Instant::now();
        loop {
            let error = match engine::create(self, cx).await {
                Err(error) if error.cause.status == Some(400) && !self.id.is_known() => error,
                outcome => return outcome,
            };
            let Some(left) = patience.checked_sub(started.elapsed()) else {
                let hint = "If the name's record is new, raise `readiness_timeout_duration`.";
                return Err(Error::from(error.cause.with_hint(hint)).at("reverse"));
            };
            operation::pause(left.min(PAUSE)).await?;
        }
    }
}

fn same_host(a: &str, b: &str) -> bool {
    a.trim_end_matches('.').eq_ignore_ascii_case(b.trim_end_matches('.'))
}

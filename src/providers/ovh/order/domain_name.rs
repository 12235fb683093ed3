//! `ovh_domain_name`.

use super::prelude::*;
use super::purchase::Basket;
use super::vrack_services::Task;

/// Registers a domain name, for a year unless `plan` says otherwise. Destroying it terminates the registration.
#[derive(Model)]
#[tf(camel_case)]
pub struct Domain {
    #[tf(flatten)]
    terms: Terms,
    /// The same as `domain_name`.
    id: Field<String>,
    /// The name to register, such as `example.com`.
    // An imported order does not tell it.
    #[tf(required, replace, non_empty, same_as = str::eq_ignore_ascii_case, unreadable, reads = "id")]
    domain_name: Field<String>,
    /// What is asked of the registry. A change is sent, but not waited for, since it can take days.
    #[tf(optional, computed)]
    target_spec: Field<Spec>,
    /// What the registry has now.
    #[tf(volatile)]
    current_state: Field<State>,
    /// The work that is under way on the domain.
    #[tf(volatile)]
    current_tasks: Field<Vec<Task>>,
    /// A hash of what has been asked of the domain. Leave it out: each update sends the current one.
    #[tf(optional, computed, volatile, unsent, recorded)]
    checksum: Field<String>,
    /// `READY`, `CREATING`, `UPDATING`, `DELETING`, `SUSPENDED`, `ERROR` or `OUT_OF_SYNC`.
    #[tf(volatile)]
    resource_status: Field<String>,
    /// What access policies know it by.
    iam: Field<Iam>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Spec {
    /// Who answers for the domain.
    #[tf(optional, computed)]
    dns_configuration: Field<Delegation>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Delegation {
    /// The name servers.
    #[tf(optional, computed)]
    name_servers: Field<Vec<NameServer>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct NameServer {
    /// The server's host name.
    #[tf(optional, computed)]
    name_server: Field<String>,
    /// Its IPv4 address, for a server within the domain itself.
    #[tf(optional, computed)]
    ipv4: Field<String>,
    /// Its IPv6 address, for a server within the domain itself.
    #[tf(optional, computed)]
    ipv6: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct State {
    /// The domain's name.
    name: Field<String>,
    /// Its ending, such as `com`.
    extension: Field<String>,
    /// Where it is in its life, such as `OK`, `PENDING_CREATE` or `EXPIRED`.
    main_state: Field<String>,
    /// Any disputes and abuse cases.
    additional_states: Field<Vec<String>>,
    /// `PROTECTED` against transfers, or `UNPROTECTED`.
    protection_state: Field<String>,
    /// `SUSPENDED` or `NOT_SUSPENDED`.
    suspension_state: Field<String>,
    /// Who answers for it.
    dns_configuration: Field<LiveDelegation>,
}

#[derive(Model)]
#[tf(camel_case)]
struct LiveDelegation {
    /// Whose servers they are, such as `HOSTING` or `EXTERNAL`.
    configuration_type: Field<String>,
    /// Whether the registry takes IPv6 glue records.
    #[tf(reads = "glueRecordIPv6Supported")]
    glue_record_ipv6supported: Field<bool>,
    /// Whether the registry takes glue records at all.
    host_supported: Field<bool>,
    /// The most name servers that the registry takes.
    #[tf(reads = "maxDNS")]
    max_dns: Field<i64>,
    /// The fewest that it takes.
    #[tf(reads = "minDNS")]
    min_dns: Field<i64>,
    /// The name servers.
    name_servers: Field<Vec<LiveNameServer>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct LiveNameServer {
    #[tf(flatten, computed)]
    server: NameServer,
    /// Whose server it is, such as `HOSTING` or `EXTERNAL`.
    name_server_type: Field<String>,
}

impl Service for Domain {
    const ABOUT: About =
        About::resource("ovh_domain_name", Upstream::Framework, Loses::Data("the right to the name"), "Domain/Name")
            .timeouts(TIMEOUTS)
            .adds(&["timeouts"])
            .deleted_first();
    const OFFER: &'static Offer = &Offer {
        billed_as: Some("/domain/{serviceName}"),
        ..Offer::new("domain name", "domain", "v2/domain/name", "id")
    };

    /// A server that takes another's place in the list must not inherit its addresses.
    fn plan(&mut self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let stored = prior.map(Self::to_value).unwrap_or_default();
        let [stored, configured] =
            [&stored, call.config()].map(|it| it.get("target_spec").get("dns_configuration").get("name_servers"));
        let planned = self.target_spec.get_mut().and_then(|it| it.dns_configuration.get_mut()?.name_servers.get_mut());
        for (position, server) in planned.into_iter().flatten().enumerate() {
            let is_new = server.name_server.to_value() != *stored.at(position).get("name_server");
            for (name, address) in [("ipv4", &mut server.ipv4), ("ipv6", &mut server.ipv6)] {
                if is_new && configured.at(position).get(name).is_null() {
                    *address = Field::Unknown;
                }
            }
        }
        Ok(())
    }

    fn basket(&self) -> Basket {
        let (mut basket, name) = (Basket::new(Self::OFFER.product, self), self.domain_name.text());
        if basket.plans.is_empty() {
            // A name is registered right below its ending, so that is all after its first label.
            let ending = name.split_once('.').map(|(_, ending)| ending);
            basket.plans.push(json!({
                "planCode": ending, "duration": "P1Y", "pricingMode": "create-default", "quantity": 1,
            }));
        }
        basket.plans.iter_mut().for_each(|plan| plan["domain"] = name.into());
        basket
    }
}

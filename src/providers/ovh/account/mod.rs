//! The account, and what limits its projects' spending.

mod alerting;
mod location;
mod me;
mod payment;
mod quota;
mod quota_limits;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<alerting::Alerting>().resource::<quota::Quota>();
    registry.data_source::<me::Me>().data_source::<location::Site>().data_source::<quota::QuotaLookup>();
    registry.data_source::<payment::BankAccount>().data_source::<payment::CreditCard>();
}

//! The etcd provider.

mod adoption;
mod auth;
mod directory;
mod download;
mod json_id;
mod key;
mod key_lookup;
mod key_prefix;
mod key_range;
mod payload;
mod prefix;
mod prefix_range_end;
mod range_scoped_state;
mod role;
mod settings;
mod source;
mod synchronization;
mod synchronized_directory;
mod synchronized_key_prefixes;
mod takeover;
mod user;
mod wording;

pub use settings::Etcd;

use crate::clients::etcd::Client;
use crate::framework::prelude::*;

type Cx = Context<Client>;

fn register(registry: &mut Registry<Client>) {
    registry
        .adoption(adoption::rules)
        .resource::<auth::Auth>()
        .listable::<key::Key>()
        .resource::<key_prefix::KeyPrefix>()
        .resource::<range_scoped_state::RangeScopedState>()
        .resource::<role::Role>()
        .resource::<synchronized_directory::SynchronizedDirectory>()
        .resource::<synchronized_key_prefixes::SynchronizedKeyPrefixes>()
        .resource::<user::User>()
        .data_source::<key_lookup::KeyLookup>()
        .data_source::<key_range::KeyRangeLookup>()
        .data_source::<prefix_range_end::PrefixRangeEnd>()
        .ephemeral::<key_lookup::EphemeralKey>()
        .function::<prefix_range_end::PrefixRangeEndFunction>();
}

/// The client with which to look at what a create would overwrite. That must
/// not fail or stall the plan of a cluster that the same apply is about to start.
async fn client_before_create<R: Resource<Client = Client>>(plan: &Plan<R>) -> Option<&Client> {
    let client = plan.client.as_deref().filter(|_| plan.prior.is_none())?;
    client.is_reachable().await.then_some(client)
}

/// Whether a create's id belongs in state after this outcome of the call that makes the object.
fn may_have_happened<T>(outcome: &transport::Result<T>) -> bool {
    outcome.as_ref().err().is_none_or(|error| error.is(ErrorKind::ReplyLost))
}

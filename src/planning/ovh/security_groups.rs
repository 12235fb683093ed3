//! An instance's security groups: omitted, empty and listed are three different things.

/// The groups that the instance will have. `None` leaves it to the platform, which applies the
/// project's default group. Removing the argument keeps the groups that are there.
pub fn planned<'a, T>(configured: Option<&'a [T]>, prior: Option<&'a [T]>) -> Option<&'a [T]> {
    configured.or(prior)
}

/// Whether this plan is the one that leaves the instance without a group, and so without inbound traffic.
pub fn stops_inbound_traffic<T>(configured: Option<&[T]>, prior: Option<&[T]>) -> bool {
    planned(configured, prior).is_some_and(<[T]>::is_empty) && !prior.is_some_and(<[T]>::is_empty)
}

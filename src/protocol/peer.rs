//! One CLI's connection to a provider.

use std::ops::Deref;

use super::view::View;
use crate::configuration::Caller;
use crate::framework::Session;

pub struct Peer {
    session: Session,
    pub view: View,
}

impl Peer {
    pub fn new(session: Session, caller: Caller) -> Self {
        Self { view: View::new(session.catalog.clone(), caller), session }
    }
}

impl Deref for Peer {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

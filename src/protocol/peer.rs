//! One CLI's connection to a provider.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::hints::RunHints;
use super::view::View;
use crate::configuration::Caller;
use crate::framework::Session;

pub struct Peer {
    session: Session,
    pub view: View,
    pub hints: RunHints,
}

impl Peer {
    pub fn new(mut session: Session, caller: Caller) -> Self {
        let view = View::new(session.catalog.clone(), caller.clone());
        let hints = RunHints::new(caller.clone());
        if !view.is_full() {
            session.names = Some(Arc::new(LazyLock::new(Box::new(move || caller.names()))));
        }
        session.is_lenient = view.has_upstreams_modes();
        Self { session, view, hints }
    }
}

impl Deref for Peer {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

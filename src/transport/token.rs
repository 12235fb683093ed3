//! One login for all concurrent callers.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::Instant;

use super::{Error, ErrorKind, Result, operation};

/// Refused credentials are not tried again this soon, since a few failures can lock an account.
const REFUSAL_MEMORY: Duration = Duration::from_secs(60);
const LARGEST_RENEWAL_MARGIN: Duration = Duration::from_secs(60);

/// What a login gives.
pub struct Issued<T> {
    pub token: T,
    /// If known, the token is replaced shortly before it runs out.
    pub lifetime: Option<Duration>,
}

pub struct TokenCache<T>(Mutex<State<T>>);

enum State<T> {
    Empty,
    Valid { token: Arc<T>, renew_at: Option<Instant> },
    Failed { error: Error, until: Instant },
}

impl<T> Default for TokenCache<T> {
    fn default() -> Self {
        Self(Mutex::new(State::Empty))
    }
}

impl<T> TokenCache<T> {
    /// The current token. Without one, a single caller runs `login` and all who wait share its outcome.
    pub async fn get<F>(&self, login: impl FnOnce() -> F) -> Result<Arc<T>>
    where
        F: Future<Output = Result<Issued<T>>>,
    {
        let asked = Instant::now();
        let mut state = operation::unless_stopped(self.0.lock()).await?;
        match &*state {
            State::Valid { token, renew_at } if renew_at.is_none_or(|at| asked < at) => return Ok(Arc::clone(token)),
            State::Failed { error, until } if asked < *until => return Err(error.clone()),
            _ => {}
        }
        match login().await {
            Ok(Issued { token, lifetime }) => {
                let token = Arc::new(token);
                let usable = lifetime.map(|lifetime| lifetime - (lifetime / 10).min(LARGEST_RENEWAL_MARGIN));
                let renew_at = usable.and_then(|usable| Instant::now().checked_add(usable));
                *state = State::Valid { token: Arc::clone(&token), renew_at };
                Ok(token)
            }
            // These end the caller's own operation and say nothing about the login.
            Err(error) if matches!(error.kind, ErrorKind::Interrupted | ErrorKind::Timeout) => Err(error),
            Err(error) => {
                let memory = if error.is(ErrorKind::Unauthorized) { REFUSAL_MEMORY } else { Duration::ZERO };
                *state = State::Failed { error: error.clone(), until: Instant::now() + memory };
                Err(error)
            }
        }
    }

    /// Forgets the token if it is the one that the server refused, and not already its successor.
    pub async fn discard(&self, was_refused: impl FnOnce(&T) -> bool) {
        let mut state = self.0.lock().await;
        if matches!(&*state, State::Valid { token, .. } if was_refused(token)) {
            *state = State::Empty;
        }
    }
}

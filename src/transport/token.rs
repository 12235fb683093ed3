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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn concurrent_callers_share_a_login_its_renewal_and_its_refusal() {
        let (cache, logins) = (TokenCache::default(), AtomicUsize::new(0));
        let login = || async {
            tokio::task::yield_now().await;
            match logins.fetch_add(1, SeqCst) {
                0 => Ok(Issued { token: 0, lifetime: None }),
                1 => Ok(Issued { token: 1, lifetime: Some(Duration::from_secs(3600)) }),
                _ => Err(Error::new(ErrorKind::Unauthorized, "wrong password")),
            }
        };
        let after_refusal_of = async |stale| {
            cache.discard(|token| *token == stale).await;
            cache.get(login).await.ok().map(|token| *token)
        };
        for (stale, expected) in [(-1, Some(0)), (0, Some(1)), (1, None), (1, None)] {
            assert_eq!(join_all((0..20).map(|_| after_refusal_of(stale))).await, [expected; 20]);
        }
        assert_eq!(logins.load(SeqCst), 3);
    }

    #[tokio::test]
    async fn a_token_that_has_run_out_is_replaced() {
        let cache = TokenCache::default();
        for token in [1, 2] {
            let login = || async { Ok(Issued { token, lifetime: Some(Duration::ZERO) }) };
            assert_eq!(*cache.get(login).await.unwrap(), token);
        }
    }
}

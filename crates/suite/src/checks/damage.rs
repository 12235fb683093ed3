//! Replies that arrive whole, and make no sense.

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::Value;
use tetra_harness::damage;

use crate::plugin::OrRefused;
use crate::subject::Subject;

const REFRESHES: u64 = 6;

/// A refresh may fail, but neither panics nor gives the CLI a value that does not fit the schema.
pub fn replies(it: &mut Subject) -> Result<()> {
    it.restore()?;
    let session = it.outsider.session()?;
    // The login and the version documents stay sound, so that the object is reached.
    session.refresh(it.kind, &it.stored)?;
    for seed in 0..REFRESHES {
        let mut dice = Rng::with_seed(seed);
        it.gateway.schedule.edit_replies(move |body| {
            let mut reply: Value = serde_json::from_str(body).ok()?;
            damage::json(&mut reply, &mut dice);
            Some(if seed == 0 { "[".repeat(100_000) } else { reply.to_string() })
        });
        let refreshed = session.refresh(it.kind, &it.stored).or_refused();
        it.gateway.schedule.calm();
        let error = refreshed?.err().unwrap_or_default();
        ensure!(!error.contains("panicked"), "{error}");
    }
    Ok(())
}

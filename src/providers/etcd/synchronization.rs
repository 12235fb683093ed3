//! What the two synchronizing resources share. Each stands for a copy that has been made, so a
//! refresh reports it gone whenever the copy is due again.

use super::source::{Comparison, Source};
use super::wording::sample;
use super::{Cx, client_before_create, takeover};
use crate::clients::etcd::Client;
use crate::framework::prelude::*;
use crate::planning::etcd::diff;

const RECURRENCES: &[&str] = &["once", "onchange", "always"];
/// Lets an import id say what etcd cannot.
pub const RECURRENCE_MEMBER: (&str, &[&str]) = ("Recurrence", RECURRENCES);

/// When to copy.
#[derive(Model)]
pub struct Schedule {
    /// When to copy: `once`, at creation; `onchange`, when a plan finds a difference; or `always`, at
    /// every apply. Use `always` if the same apply changes the source.
    #[tf(default = "always", one_of = RECURRENCES, recorded, unreadable)]
    recurrence: Field<String>,
}

impl Schedule {
    /// Unless the id says otherwise, an import starts no copy by itself.
    pub fn imported(recurrence: Field<String>) -> Self {
        Self { recurrence: recurrence.non_empty().unwrap_or("once").into() }
    }

    fn recurs(&self) -> bool {
        self.recurrence.text() != "once"
    }
}

/// How the destination compares with the source.
pub enum Gap {
    None,
    /// With the names of what only the destination holds, if anything.
    Some {
        surplus: Option<String>,
    },
    /// The copy would fail as things stand, though the apply may yet mend that.
    Blocked(transport::Error),
}

impl Gap {
    pub async fn under(client: &Client, prefix: &str, wanted: &impl Source) -> Result<Self> {
        let (live, sizes) = (Comparison::make(client, prefix, wanted).await?, wanted.sizes());
        let changes = diff::changes(&live.held, &sizes);
        let surplus: Vec<_> = changes.iter().filter(|it| it.written.is_none()).map(|it| it.key).collect();
        Ok(Self::new(changes.is_empty(), prefix, surplus))
    }

    pub fn new(is_equal: bool, prefix: &str, surplus: Vec<impl AsRef<[u8]>>) -> Self {
        let surplus = (!surplus.is_empty()).then(|| sample(prefix, surplus.len(), surplus));
        if is_equal { Self::None } else { Self::Some { surplus } }
    }
}

pub trait Synchronization: Resource<Client = Client> {
    fn schedule(&self) -> &Schedule;

    /// Whether source and destination are known yet.
    fn is_located(&self) -> bool;

    /// Sets `id`.
    fn identify(&mut self) -> Result<()>;

    /// Writes nothing.
    fn gap(&self, client: &Client) -> impl Future<Output = Result<Gap>> + Send;

    fn copy(&self, cx: &Cx) -> impl Future<Output = Result<()>> + Send;
}

/// The plan shows no keys or files, so only a warning can tell what the copy deletes.
pub async fn plan<S: Synchronization>(planned: &S, plan: &Plan<S>) -> Result<()> {
    let updates = |prior: &S| planned.schedule().recurs() && prior.to_value() != planned.to_value();
    if plan.prior.is_none() && planned.is_located() {
        takeover::note_blindness(plan, &id_of(planned)?, client_before_create(plan).await.is_none());
    }
    if plan.prior.as_ref().is_none_or(updates)
        && planned.is_located()
        && let Some(client) = &plan.client
        && client.is_reachable().await
    {
        match planned.gap(client).await {
            Ok(Gap::Some { surplus: Some(names) }) => {
                let detail = format!("The copy deletes {names}, which the source does not hold.");
                plan.loses("", "Synchronizing will delete data", detail);
            }
            Ok(Gap::Blocked(error)) if error.is(ErrorKind::Invalid) => {
                plan.warn("", "Synchronizing will fail unless the source changes first", error.to_string());
            }
            _ => {}
        }
    }
    Ok(())
}

fn id_of<S: Synchronization>(resource: &S) -> Result<String> {
    let mut identified = S::from_value(&resource.to_value());
    identified.identify()?;
    Ok(identified.to_value().get("id").as_str().unwrap_or_default().to_owned())
}

pub async fn create<S: Synchronization>(resource: &mut S, cx: &Cx) -> Result<()> {
    if takeover::was_blind(cx)
        && let Gap::Some { surplus } = resource.gap(&cx.client).await?
    {
        takeover::check::<S>(cx, &id_of(resource)?, surplus)?;
    }
    resource.copy(cx).await?;
    resource.identify()
}

pub async fn read(resource: &impl Synchronization, cx: &Cx) -> Result<Presence> {
    let is_due = match resource.schedule().recurrence.text() {
        _ if cx.is_importing() => false,
        "always" => true,
        "onchange" => !matches!(resource.gap(&cx.client).await?, Gap::None),
        _ => false,
    };
    Ok(if is_due { Presence::Gone } else { Presence::Present })
}

/// A copy that has just been made to recur may be due already.
pub async fn update(resource: &impl Synchronization, cx: &Cx) -> Result<()> {
    if resource.schedule().recurs() { resource.copy(cx).await } else { Ok(()) }
}

/// The methods of `Resource` that are the same for every [`Synchronization`].
macro_rules! synchronizing {
    () => {
        async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
            synchronization::plan(self, plan).await
        }

        async fn create(&mut self, cx: &Cx) -> Result<()> {
            synchronization::create(self, cx).await
        }

        async fn read(&mut self, cx: &Cx) -> Result<Presence> {
            synchronization::read(self, cx).await
        }

        async fn update(&mut self, _: &Self, cx: &Cx) -> Result<()> {
            synchronization::update(self, cx).await
        }

        /// The copy stays.
        async fn delete(&self, _: &Cx) -> Result<()> {
            Ok(())
        }
    };
}

pub(super) use synchronizing;

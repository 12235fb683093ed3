//! Which object a planned create replaces, where that is the CLI's own decision and a provider is not told.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::Locked;
use crate::framework::{Private, ResourceType, Stored};
use crate::model::Value;
use crate::transport::operation;

/// In a plan's private state only: where [`Predecessors::kept`] has the object that was planned.
const KEPT_AT: &str = "kept_at";
/// Between an object's refresh and its plan, the CLI only evaluates its arguments.
const LONGEST_EVALUATION: Duration = Duration::from_secs(3);
const TICK: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Predecessors {
    kept: Mutex<Vec<Stored>>,
    unplanned: Mutex<Vec<Refreshed>>,
}

struct Refreshed {
    type_name: &'static str,
    import_id: Option<String>,
    object: Stored,
    at: Instant,
}

impl Predecessors {
    /// `private` is what came with the create.
    pub async fn of(&self, resource: &ResourceType, successor: &Value, private: &Private) -> Option<Stored> {
        match private.get(KEPT_AT).as_u64() {
            Some(position) => self.kept.locked().get(usize::try_from(position).ok()?).cloned(),
            None => self.tainted(resource, successor).await,
        }
    }

    /// For `-replace` and `replace_triggered_by`, the CLI plans the object as usual, then plans a create with the
    /// private state of that first plan. This leaves there what [`Self::of`] needs.
    pub fn keep(&self, prior: Stored, planned: &mut Private) {
        let mut kept = self.kept.locked();
        planned.put(KEPT_AT, Some(kept.len().into()));
        kept.push(prior);
    }

    pub fn leave_no_trace(planned: &mut Private) {
        planned.put(KEPT_AT, None);
    }

    pub fn note_refresh(&self, resource: &ResourceType, object: Stored) {
        let import_id = resource.import_id_of(&object.value);
        self.unplanned.locked().push(Refreshed { type_name: resource.name, import_id, object, at: Instant::now() });
    }

    pub fn note_plan(&self, resource: &ResourceType, prior: &Value) {
        let (mut unplanned, import_id) = (self.unplanned.locked(), resource.import_id_of(prior));
        let position = unplanned.iter().position(|it| it.type_name == resource.name && it.import_id == import_id);
        position.map(|at| unplanned.remove(at));
    }

    /// A tainted object is refreshed, and then only a create is planned. So this waits for the plans of the refreshed
    /// objects that go by the successor's name, and gives one that gets none.
    ///
    /// An object that a `removed` block forgets gets none either, which is why the name must agree.
    async fn tainted(&self, resource: &ResourceType, successor: &Value) -> Option<Stored> {
        let (asked, name, id) = (Instant::now(), successor.get("name"), resource.expected_id(successor));
        let is_candidate = |it: &Refreshed| {
            let is_named_alike = name.is_unknown() || name.as_id_part() == it.object.value.get("name").as_id_part();
            it.type_name == resource.name && it.at <= asked && is_named_alike && (id.is_none() || id == it.import_id)
        };
        loop {
            {
                let mut unplanned = self.unplanned.locked();
                let oldest = unplanned.iter().position(is_candidate)?;
                if unplanned.get(oldest)?.at.elapsed() >= LONGEST_EVALUATION {
                    return Some(unplanned.remove(oldest).object);
                }
            }
            operation::pause(TICK).await.ok()?;
        }
    }
}

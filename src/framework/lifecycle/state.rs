//! Every way into state but apply: refresh, import, query, upgrade and move.

use super::acceptance::ACCEPTED;
use super::labels::display_name;
use super::{Draft, Stored};
use crate::framework::context::{CREATED_HERE, IMPORTED, MAY_BE_WRITE_ONLY, UNREAD_IMPORT};
use crate::framework::{Error, LookupType, Presence, Private, ResourceType, Result, Session};
use crate::model::merge::fill_unknowns;
use crate::model::{Diagnostics, Value};
use crate::planning::refresh::{settle, with_defaults, with_empty_collections, with_stored_defaults, with_zero_values};
use crate::planning::unset;
use crate::planning::write_only::conceal;
use crate::transport::{operation, shared_reads};

impl Stored {
    /// For the seed of an import. See `Call::may_be_write_only`.
    pub fn expect_write_only(&mut self) {
        self.private.ours.insert(MAY_BE_WRITE_ONLY.to_owned(), true.into());
    }
}

impl ResourceType {
    pub async fn read(&self, session: &Session, stored: Stored, diagnostics: &mut Diagnostics) -> Stored {
        let fresh = self.refresh(session, stored, diagnostics).await;
        // Pulumi has no tainted objects, and refreshes all before it plans any.
        let is_plan_next = !session.serves_pulumi() && !fresh.value.is_null() && !diagnostics.has_errors();
        if is_plan_next && session.gate.is_watching() {
            session.gate.predecessors.note_refresh(self, fresh.clone());
        }
        fresh
    }

    async fn refresh(&self, session: &Session, stored: Stored, diagnostics: &mut Diagnostics) -> Stored {
        let (schema, prior) = (self.schema(), stored.value);
        let call = session.call(Value::Null, stored.private);
        if !call.is_connected() && !call.is_importing() {
            let detail = "The provider's settings are not known until apply, so its objects are planned from stored \
                          state. Changes made outside Terraform show in the next plan.";
            diagnostics.warn("", "Objects were not refreshed", detail);
            return Stored::after(&call, prior);
        }

        let mut draft = Draft::new(self, prior.clone());
        let reading = shared_reads::refreshing(draft.read(&call));
        let presence = operation::within(self.timeouts.limit("read", &prior), reading).await;
        let presence = call.finish(presence, format!("Cannot read {}", self.label(&prior)), diagnostics);
        session.summaries.keep_apart(self, &prior, diagnostics);
        let state = match presence {
            None => prior,
            Some(Presence::Gone) => Value::Null,
            Some(Presence::Present) => {
                let mut fresh = fill_unknowns(schema, &draft.value(), &prior);
                fresh.replace_unknowns_with_null();
                // An import has no spelling to keep, and zero values suit both a configured one and none.
                let settled =
                    if call.is_importing() { with_zero_values(schema, fresh) } else { settle(schema, &prior, &fresh) };
                let settled = if call.is_importing() {
                    unset::as_stored(schema, &Value::Null, &Value::Null, with_defaults(schema, settled))
                } else {
                    with_stored_defaults(schema, settled)
                };
                let is_native = call.recall(CREATED_HERE).unwrap_or_default();
                let settled = match session.is_lenient {
                    true if call.is_importing() => unset::as_reported(schema, with_empty_collections(schema, settled)),
                    true => unset::keeping_nulls(schema, &prior, settled),
                    false if is_native => settled,
                    false => with_empty_collections(schema, settled),
                };
                conceal(schema, settled)
            }
        };
        call.forget(UNREAD_IMPORT);
        call.forget(MAY_BE_WRITE_ONLY);
        self.note_acceptance(&state, &call);
        Stored::after(&call, state)
    }

    /// Begins to read the object at `address`, only so that the list of its collection is loaded.
    pub async fn scout(&self, session: &Session, address: &[(String, String)]) {
        let mut object = Value::empty_object();
        address.iter().for_each(|(name, value)| object.set(name, value.as_str()));
        let call = session.call(Value::Null, Private::default());
        let mut instance = (self.instance)(&self.schema().shape(object));
        // Whatever goes wrong will be told by the object's own refresh.
        let _ = shared_reads::scouting(call.guard(instance.read(&call))).await;
    }

    /// The attributes that name the object, once they are all known.
    pub fn identity_of(&self, object: &Value) -> Option<Value> {
        let part = |name: &&str| {
            let value = object.get(name);
            (!value.as_id_part().is_empty()).then(|| ((*name).to_owned(), value.clone()))
        };
        self.identity.iter().map(part).collect::<Option<_>>().map(Value::Map)
    }

    /// The import id as the manual writes it: `SERVICE_NAME/ID`.
    pub fn import_syntax(&self) -> String {
        self.import_form.map_or_else(|| self.identity.join("/").to_uppercase(), str::to_owned)
    }

    pub fn import_id(&self, id: &str) -> Result<Stored> {
        let respelled = (self.respell_import)(id);
        let parts = self.identity.iter().zip(respelled.as_deref().unwrap_or(id).splitn(self.identity.len(), '/'));
        let named = Value::Map(parts.map(|(name, part)| ((*name).to_owned(), part.into())).collect());
        let malformed = || Error::new(format!("The import id {id:?} does not have the form {}.", self.import_syntax()));
        let named = self.schema().shape(named);
        self.import_identity(
            &self.identity_of(&named).filter(|_| self.schema().misfit(&named).is_none()).ok_or_else(malformed)?,
        )
    }

    /// The seed of an imported object. The CLI reads it next.
    pub fn import_identity(&self, identity: &Value) -> Result<Stored> {
        let incomplete =
            || Error::new(format!("The identity needs a value for each of: {}.", self.identity.join(", ")));
        let mut draft = Draft::new(self, self.schema().shape(self.identity_of(identity).ok_or_else(incomplete)?));
        draft.instance.import()?;
        let mut private = Private::default();
        private.ours.extend([UNREAD_IMPORT, IMPORTED, ACCEPTED].map(|key| (key.to_owned(), true.into())));
        Ok(Stored { value: draft.value(), private })
    }

    /// Up to `limit` objects that match, each with a name to show. With `in_full` they are as an import would leave them.
    pub async fn query(
        &self,
        (list, filter): (&LookupType, Value),
        (limit, in_full): (usize, bool),
        session: &Session,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(String, Value)> {
        let found = list.run(session, filter, diagnostics).await.unwrap_or_default().value;
        let mut results = Vec::new();
        for object in found.items().iter().take(limit) {
            let name = display_name(object).unwrap_or_default().to_owned();
            match self.import_identity(object) {
                Ok(seed) if in_full => results.push((name, self.read(session, seed, diagnostics).await.value)),
                Ok(seed) => results.push((name, seed.value)),
                Err(error) => error.report(format!("Cannot list {}", self.name), diagnostics),
            }
        }
        results.retain(|(_, object)| !object.is_null());
        results
    }

    /// Opens state that upstream or any release of tetra stored.
    pub fn upgrade(&self, version: i64, mut state: Value) -> Result<Value> {
        let schema = self.schema();
        if version > self.version {
            return Err(Error::new(format!(
                "The state has schema version {version}, and this release of tetra knows versions up to {}. Upgrade tetra.",
                self.version
            )));
        }
        if version < self.version {
            (self.upgrade)(version, &mut state)?;
        }
        let state = schema.shape(state);
        match schema.misfit(&state) {
            Some(name) => Err(Error::new(format!("The stored value of `{name}` is not of that attribute's type."))),
            None => Ok(conceal(schema, with_stored_defaults(schema, state))),
        }
    }

    /// Takes over an object from another provider's type of this name.
    pub fn move_from(&self, source_type: &str, version: i64, state: Value) -> Result<Value> {
        if source_type != self.name {
            return Err(Error::new(format!(
                "A {source_type} cannot become a {}. Use a `removed` block for the one and an `import` block for the other.",
                self.name
            )));
        }
        self.upgrade(version, state)
    }
}

//! Which ids this run is going to refresh. The CLI names them one at a time, so they are taken from the local state,
//! or else from [notes] of what earlier runs in this folder have read.

mod notes;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use self::notes::Notes;
use super::peer::Peer;
use crate::configuration::{self, Caller};
use crate::framework::crash::fingerprint;
use crate::transport::operation;
use crate::transport::shared_reads::{self, Hints, ONE_ROUND};

/// Touches no file until a refresh could use a list.
pub struct RunHints {
    caller: Caller,
    origin: OnceLock<Origin>,
    has_scouted: AtomicBool,
}

#[derive(Default)]
struct Origin {
    groups: BTreeMap<String, Vec<Arc<Group>>>,
    /// Kept only where no state can tell the next run.
    notes: Option<Notes>,
}

/// Ids that are expected of one collection.
struct Group {
    ids: Arc<BTreeSet<String>>,
    /// A state tells the provider block, and a note the collection's fingerprint.
    provider: String,
    collection: Option<String>,
    /// The attributes from which a read can find the collection. None if the ids are those of another type.
    address: Vec<(String, String)>,
}

impl RunHints {
    pub fn new(caller: Caller) -> Self {
        Self { caller, origin: OnceLock::new(), has_scouted: AtomicBool::new(false) }
    }

    fn origin(&self) -> &Origin {
        self.origin.get_or_init(|| if self.caller.is_targeted() { Origin::default() } else { Origin::load() })
    }
}

impl Origin {
    fn load() -> Self {
        let data_dir = configuration::data_dir(env::var_os("TF_DATA_DIR").as_deref()).to_owned();
        let mut origin = Self::default();
        let mut add = |type_name, group| origin.groups.entry(type_name).or_default().push(Arc::new(group));
        match configuration::local_state_file(&data_dir).and_then(|file| configuration::ids_in_state(&file)) {
            Some(groups) => {
                for configuration::IdGroup { type_name, provider, ids, address } in groups {
                    add(type_name, Group { ids: ids.into(), provider, collection: None, address });
                }
            }
            None if data_dir.is_dir() => {
                let notes = Notes::new(&data_dir);
                for (type_name, collection, ids) in notes.all() {
                    let address = Vec::from_iter(ids.first().map(|id| ("id".to_owned(), id.clone())));
                    let (ids, collection) = (ids.into(), Some(collection));
                    add(type_name, Group { ids, provider: String::new(), collection, address });
                }
                origin.notes = Some(notes);
            }
            None => {}
        }
        origin
    }
}

/// The hints for the refresh of an object of this type.
pub fn of(peer: Arc<Peer>, type_name: &'static str) -> Arc<dyn Hints> {
    Arc::new(TypeHints { peer, type_name })
}

struct TypeHints {
    peer: Arc<Peer>,
    type_name: &'static str,
}

impl Hints for TypeHints {
    fn companions(&self, id: &str) -> Option<Arc<BTreeSet<String>>> {
        let hints = &self.peer.hints;
        let with_it = hints.origin().groups.get(self.type_name)?.iter().filter(|it| it.ids.contains(id));
        let group = with_it.max_by_key(|it| it.ids.len())?;
        if !hints.has_scouted.swap(true, Ordering::Relaxed) {
            self.scout_beside(group);
        }
        Some(group.ids.clone()).filter(|ids| ids.len() > 1)
    }

    fn note(&self, key: &str, id: &str) {
        if let Some(notes) = &self.peer.hints.origin().notes {
            notes.add(self.type_name, key, id);
        }
    }
}

impl TypeHints {
    /// The CLI takes one type after another, and would wait for the list of each. So all are asked for at the start.
    fn scout_beside(&self, first: &Arc<Group>) {
        let is_due = |it: &&Arc<Group>| {
            let is_worth_it = it.ids.len() > 2 * ONE_ROUND && !it.address.is_empty();
            is_worth_it && it.provider == first.provider && !Arc::ptr_eq(it, first)
        };
        for (type_name, groups) in &self.peer.hints.origin().groups {
            for group in groups.iter().filter(is_due) {
                let (peer, type_name, group) = (self.peer.clone(), type_name.clone(), group.clone());
                tokio::spawn(operation::run(peer.stop.clone(), async move {
                    let Some(resource) = peer.catalog.resources.get(type_name.as_str()) else { return };
                    shared_reads::hinted(group.clone(), resource.scout(&peer, &group.address)).await;
                }));
            }
        }
    }
}

impl Hints for Group {
    fn companions(&self, id: &str) -> Option<Arc<BTreeSet<String>>> {
        self.ids.contains(id).then(|| self.ids.clone())
    }

    fn note(&self, _key: &str, _id: &str) {}

    fn are_about(&self, key: &str) -> bool {
        self.collection.as_ref().is_none_or(|collection| *collection == fingerprint(key))
    }
}

//! One provider instance's side of the record: noting its creates, and ending the notes of what it sees in state.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use super::note::{Stage, without_secrets};
use super::review::Review;
use super::run::OwnRun;
use super::{Note, Place, Run, Slip, fingerprint, sweep};
use crate::Locked;
use crate::framework::{Call, Catalog, ResourceType, Result, Session, gate};
use crate::model::Value;
use crate::transport::ErrorKind;

/// How the CLI reaches this process.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// It started the process, and says when it is done with it.
    Plugin,
    /// It connected, and its end looks the same whether it was killed or not.
    Attached,
}

/// Whether the CLI is Pulumi, which stores each object as soon as it is answered.
#[derive(Clone, Copy, PartialEq)]
pub struct Pulumi(pub bool);

pub struct Journal {
    pub(super) place: Place,
    pub(super) provider: &'static str,
    pub(super) settings: String,
    /// The same for all provider instances of one CLI process.
    pub(super) cli: u32,
    pub(super) review: tokio::sync::Mutex<Option<Review>>,
    link: Link,
    pulumi: Pulumi,
    open: Mutex<Open>,
}

#[derive(Default)]
struct Open {
    run: Option<OwnRun>,
    /// The files of all runs' notes, by type and import id. Read at first use.
    files: Option<Files>,
    has_ended: bool,
}

type Files = HashMap<(String, String), Vec<PathBuf>>;

impl Journal {
    pub fn new(catalog: &Catalog, settings: &Value, link: Link, pulumi: Pulumi) -> Self {
        let cli = match link {
            #[cfg(unix)]
            Link::Plugin => std::os::unix::process::parent_id(),
            _ => std::process::id(),
        };
        Self {
            place: if pulumi.0 { Place::of_pulumi(".".as_ref()) } else { Place::of_terraform(".".as_ref()) },
            provider: catalog.name,
            settings: fingerprint(&gate::without_settings(without_secrets(&catalog.settings, settings)).to_string()),
            cli,
            review: tokio::sync::Mutex::default(),
            link,
            pulumi,
            open: Mutex::default(),
        }
    }

    /// Makes a change, which gives the new state, unless an earlier run's objects are in the way.
    pub async fn around(
        &self,
        session: &Session,
        resource: &ResourceType,
        (prior, planned): (&Value, &Value),
        urn: Option<String>,
        call: &Call,
        change: impl Future<Output = (Value, Result<()>)>,
    ) -> (Value, Result<()>) {
        // A type that cannot be imported has nothing on a server.
        let create = (prior.is_null() && resource.import_form != Some("")).then(|| Note {
            settings: self.settings.clone(),
            urn: urn.clone(),
            ..Note::of(resource, planned)
        });
        if let Err(error) = self.admit(session, create.as_ref(), urn.as_deref()).await {
            return (prior.clone(), Err(error));
        }
        if let Some(note) = create {
            self.begin(note, call).await;
            call.notes().witness = Some(resource.witness);
        }
        let (state, result) = change.await;
        self.finish(resource, &state, &result, call);
        if state.is_null() {
            self.settle(resource, prior);
        }
        (state, result)
    }

    /// Notes a create that is about to begin. Having nowhere to write does not stop it.
    async fn begin(&self, note: Note, call: &Call) {
        let written = async {
            let path = self.next_path()?;
            tokio::task::spawn_blocking(|| Slip::create(path, note)).await?
        };
        match written.await {
            Ok(slip) => call.notes().slip = Some(slip),
            Err(error) => call.warn(
                "",
                "Creates are not protected against a crash",
                format!(
                    "tetra cannot write its notes ({error}). If this run is killed, the next one will not know what \
                     it made. Set TF_DATA_DIR or XDG_STATE_HOME to a folder that can be written."
                ),
            ),
        }
    }

    fn next_path(&self) -> io::Result<PathBuf> {
        let mut open = self.open();
        if let Some(run) = &mut open.run {
            return Ok(run.next_path());
        }
        let run = open.run.insert(OwnRun::open(&self.place, self.provider, self.cli)?);
        if self.link == Link::Attached {
            run.mark_as_perhaps_in_order();
        }
        Ok(run.next_path())
    }

    /// Notes how a create ended. `state` is what the CLI is given.
    fn finish(&self, resource: &ResourceType, state: &Value, result: &Result<()>, call: &Call) {
        let Some(mut slip) = call.notes().slip.take() else { return };
        let lost = result.as_ref().err().filter(|error| error.is(ErrorKind::ReplyLost));
        slip.note.private.extend(call.notes().private.ours.clone());
        match (resource.import_id_of(state), lost) {
            (Some(id), _) if !self.pulumi.0 => {
                self.with_files(|files| {
                    files.entry((resource.name.to_owned(), id.clone())).or_default().push(slip.path.clone());
                });
                slip.note.within = resource.whereabouts(state);
                (slip.note.id, slip.note.stage) = (Some(id), Stage::Answered);
                slip.note.sent_at = None;
            }
            (None, Some(lost)) => {
                (slip.note.stage, slip.note.candidates) = (Stage::ReplyLost, lost.cause.candidates.to_vec());
            }
            _ => return slip.remove(),
        }
        slip.save();
    }

    /// Ends the notes of an object that is in state, or has been deleted.
    pub fn settle(&self, resource: &ResourceType, object: &Value) {
        let Some(id) = resource.import_id_of(object) else { return };
        for file in self.with_files(|files| files.remove(&(resource.name.to_owned(), id))).unwrap_or_default() {
            let _ = std::fs::remove_file(file);
        }
    }

    fn with_files<T>(&self, work: impl FnOnce(&mut Files) -> T) -> T {
        work(self.open().files.get_or_insert_with(|| {
            let mut files = Files::new();
            for Slip { note, path } in Run::all(&self.place).into_iter().flat_map(|run| run.slips) {
                if let Some(id) = note.id.or(note.expected) {
                    files.entry((note.type_name, id)).or_default().push(path);
                }
            }
            files
        }))
    }

    pub(super) fn own_lock(&self) -> Option<PathBuf> {
        self.open().run.as_ref().map(|run| run.lock.clone())
    }

    /// The CLI is done with this plugin, but has yet to store what it made.
    pub fn close_in_order(&self) {
        let mut open = self.open();
        if let Some(run) = &mut open.run {
            run.mark_as_perhaps_in_order();
        }
        if self.pulumi.0 || !sweep::once(&self.place) {
            return;
        }
        #[cfg(unix)]
        if sweep::start(self.cli, open.run.as_ref()).is_ok() {
            open.has_ended = true;
            return;
        }
        // With nobody to hold the lock, this CLI's other provider instances would take the run for one that is over.
        let own =
            Run::all(&self.place).into_iter().filter(|run| open.run.as_ref().is_some_and(|it| it.lock == run.lock));
        own.flat_map(|run| run.slips).filter(|slip| slip.note.stage == Stage::Answered).for_each(|slip| slip.remove());
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.locked()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if !self.open().has_ended {
            sweep::once(&self.place);
            self.open().run = None;
            Run::tidy(&self.place);
        }
    }
}

//! A create overwrites only what a plan has warned of.
//!
//! A plan cannot always look: the cluster may be down, or a name unknown. Nor can it tell the apply whether it did,
//! because the CLI plans each create once more just before applying it, and hands on only that second plan. So a plan
//! that warns leaves an empty file, which the second plan finds and the create removes.

use std::fs::{self, File};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::Cx;
use crate::clients::etcd::{Client, Endpoint};
use crate::framework::Acceptance;
use crate::framework::prelude::*;
use crate::transport::file::state_folder;

/// Private, from the plan to the create: an earlier plan has warned.
const FOREWARNED: &str = "forewarned";
/// Private, likewise: the plan before could not reach the cluster.
const WAS_BLIND: &str = "was_blind";

/// Notes whether this plan has warned of what creating the object `id` overwrites.
pub fn note_warning<R: Resource<Client = Client>>(plan: &Plan<R>, id: &str, has_warned: bool) {
    let Some(client) = plan.client.as_ref().filter(|_| plan.prior.is_none()) else { return };
    let notes = notes::<R>(client.endpoints(), id);
    if !has_warned {
        remove(&notes);
    } else if notes.iter().any(|note| note.exists()) {
        plan.remember(FOREWARNED, true);
    } else {
        // If none can be written, the create stops and says how to go on.
        write(&notes);
    }
}

/// For a create, before it writes. `overwritten` says what it would lose, as in "the value of the key".
pub fn check<R: Resource>(cx: &Cx, id: &str, overwritten: Option<String>) -> Result<()> {
    let (is_forewarned, acceptance) =
        (cx.recall(FOREWARNED) == Some(true), Acceptance { type_name: R::ABOUT.name, id });
    cx.forget(FOREWARNED);
    match overwritten {
        Some(what) if !is_forewarned && !acceptance.is_given() => {
            let problem = format!("this would overwrite {what}, and no plan on this machine has warned of that");
            let hint = format!(
                "Nothing was changed. Import what is there, or plan and apply again to overwrite it.\n\n\
                 If you plan on another machine: {}",
                acceptance.how_to_give()
            );
            Err(transport::Error::new(ErrorKind::Conflict, problem).with_hint(hint).into())
        }
        _ => {
            remove(&notes::<R>(cx.client.endpoints(), id));
            Ok(())
        }
    }
}

/// For a copy, which is made anew at every apply and may delete what changed since the plan. So the note is the other
/// way round: it says that the plan could not look at all.
pub fn note_blindness<R: Resource>(plan: &Plan<R>, id: &str, is_blind: bool) {
    // A blind plan may not know the endpoints.
    let notes = notes::<R>(&[], id);
    match (is_blind, notes.iter().any(|note| note.exists())) {
        (true, false) => write(&notes),
        (true, true) => plan.remember(WAS_BLIND, true),
        (false, true) => {
            plan.remember(WAS_BLIND, true);
            remove(&notes);
        }
        (false, false) => {}
    }
}

pub fn was_blind(cx: &Cx) -> bool {
    let was_blind = cx.recall(WAS_BLIND) == Some(true);
    cx.forget(WAS_BLIND);
    was_blind
}

/// Where the note may be, best first.
fn notes<R: Resource>(endpoints: &[Endpoint], id: &str) -> Vec<PathBuf> {
    let subject = format!("{:?}", (std::env::current_dir().ok(), endpoints, R::ABOUT.name, id));
    let name = format!("tetra-planned-{}", hex::encode(&Sha256::digest(subject)[..16]));
    state_folder().into_iter().chain([std::env::temp_dir()]).map(|folder| folder.join(&name)).collect()
}

fn write(notes: &[PathBuf]) {
    let create =
        |note: &PathBuf| note.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(note));
    notes.iter().find(|note| create(note).is_ok());
}

fn remove(notes: &[PathBuf]) {
    for note in notes {
        // There usually is none.
        fs::remove_file(note).ok();
    }
}

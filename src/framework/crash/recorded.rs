//! Which of the noted objects a state holds, or a configuration imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use hcl_edit::expr::Expression;

use super::{LocalState, Note, Place, Run};
use crate::configuration::state::State;
use crate::model::Json;

/// Pairs of a type and an import id.
#[derive(Default)]
pub struct Recorded(BTreeSet<(String, String)>);

impl Recorded {
    /// The objects of the noted types in a state file. `None` if the text is none, or is encrypted.
    pub fn in_state(text: &str, runs: &[Run]) -> Option<Self> {
        // The file is empty until the first apply has stored something.
        if text.trim().is_empty() {
            return Some(Self::default());
        }
        let notes = runs.iter().flat_map(|run| &run.slips).map(|slip| &slip.note);
        let identities: BTreeMap<_, _> = notes.map(|note| (&note.type_name, &note.identity)).collect();
        let mut recorded = BTreeSet::new();
        for (resource, attributes) in serde_json::from_str::<State<Json>>(text).ok()?.objects() {
            let Some(identity) = identities.get(&resource.type_name) else { continue };
            let part = |name| attributes[name].as_str().map_or_else(|| attributes[name].to_string(), str::to_owned);
            recorded.insert((resource.type_name.clone(), identity.iter().map(part).collect::<Vec<_>>().join("/")));
        }
        Some(Self(recorded))
    }

    pub fn in_local_state(place: &Place, runs: &[Run]) -> Option<Self> {
        let LocalState::File(file) = &place.state else { return None };
        Self::in_state(&fs::read_to_string(file).ok()?, runs)
    }

    /// What the root module's `import` blocks name by a plain id. A plan shows a provider its imports, but nothing
    /// tells it whether that plan is the one being applied.
    pub fn in_import_blocks(dir: &Path) -> Self {
        let files = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
        let files = files.filter(|path| path.extension().is_some_and(|it| it == "tf" || it == "tofu"));
        let texts = files.filter_map(|path| fs::read_to_string(path).ok()).filter(|text| text.contains("import"));
        let mut imported = BTreeSet::new();
        for body in texts.filter_map(|text| hcl_edit::parser::parse_body(text.trim_start_matches('\u{feff}')).ok()) {
            for block in body.get_blocks("import") {
                let argument = |name| block.body.get_attribute(name).map(|it| &it.value);
                if let (Some(to), Some(Expression::String(id))) = (argument("to"), argument("id")) {
                    // The type is one of the words of the address.
                    let to = to.to_string();
                    imported.extend(to.trim().split('.').map(|word| (word.to_owned(), id.value().clone())));
                }
            }
        }
        Self(imported)
    }

    pub fn has(&self, note: &Note, id: &str) -> bool {
        self.has_id(&note.type_name, id)
    }

    pub fn has_id(&self, type_name: &str, id: &str) -> bool {
        self.0.contains(&(type_name.to_owned(), id.to_owned()))
    }

    /// Returns whether the object was not here yet.
    pub fn add(&mut self, note: &Note, id: &str) -> bool {
        self.0.insert((note.type_name.clone(), id.to_owned()))
    }

    /// Adds the objects that some create is known to have made.
    pub fn add_noted(&mut self, runs: &[Run]) {
        let notes = runs.iter().flat_map(|run| &run.slips).map(|slip| &slip.note);
        self.0.extend(notes.filter_map(|note| Some((note.type_name.clone(), note.id.clone()?))));
    }

    /// Ends the notes whose objects are here.
    pub fn settle(&self, runs: &mut [Run]) {
        for run in runs {
            let is_here =
                |note: &Note| note.id.as_ref().or(note.expected.as_ref()).is_some_and(|id| self.has(note, id));
            run.slips.extract_if(.., |slip| is_here(&slip.note)).for_each(|slip| slip.remove());
        }
    }
}

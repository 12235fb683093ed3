//! Labels and annotations, which every type has.

use crate::clients::rancher2::Fields;
use crate::framework::Call;
use crate::framework::prelude::*;
use crate::planning::rancher2::metadata::{edits, is_shown};

#[derive(Model)]
pub struct Metadata {
    /// Kubernetes labels. Those that Rancher adds cause no change. Leaving the argument out keeps all; `{}` clears yours.
    #[tf(optional, computed)]
    labels: Field<Map>,
    /// Kubernetes annotations, treated as `labels` are.
    #[tf(optional, computed)]
    annotations: Field<Map>,
}

impl Metadata {
    fn maps(&self) -> [(&'static str, &Field<Map>); 2] {
        [("labels", &self.labels), ("annotations", &self.annotations)]
    }

    /// Keeps the prior maps in the `planned` object unless there is something to do that the server would do.
    pub fn plan(planned: &mut Value, prior: &Value, is_fixed: fn(&str) -> bool, plan: &Call) {
        let (new, old) = (Self::from_value(planned), Self::from_value(prior));
        for ((name, wanted), (_, recorded)) in new.maps().into_iter().zip(old.maps()) {
            let (Some(wanted), Some(recorded)) = (wanted.get(), recorded.get()) else { continue };
            let (fixed, possible): (Vec<_>, Vec<_>) = edits(recorded, wanted).partition(|(key, _)| is_fixed(key));
            for (key, _) in fixed {
                let detail =
                    format!("Rancher takes {key:?} only when the object is created. To set it, use `-replace`.");
                plan.warn(name, format!("A key in `{name}` cannot be changed"), detail);
            }
            if possible.is_empty() {
                planned.set(name, prior.get(name).clone());
            }
        }
    }

    /// Makes a reply's maps differ from `prior`'s only in the keys that an update edits, since it keeps all others.
    /// Once the edits are made, they are the planned maps.
    pub fn narrow_to_edits(&self, prior: &Self, holder: &mut Json) {
        for ((name, wanted), (_, recorded)) in self.maps().into_iter().zip(prior.maps()) {
            let (wanted, recorded) = (wanted.or_default(), recorded.or_default());
            let (mut narrowed, mut is_done) = (recorded.clone(), true);
            for (key, value) in edits(&recorded, &wanted) {
                let stored = holder[name][key].as_str();
                is_done &= stored.map(str::trim) == value.map(str::trim);
                match stored {
                    Some(stored) => narrowed.insert(key.to_owned(), stored.to_owned()),
                    None => narrowed.remove(key),
                };
            }
            holder[name] = if is_done { wanted } else { narrowed }.into_iter().collect();
        }
    }

    /// Drops from a reply the keys that Rancher has added since the maps were recorded.
    pub fn hide_additions(&self, holder: &mut Json) {
        for (name, recorded) in self.maps() {
            if let (Some(recorded), Some(Json::Object(entries))) = (recorded.get(), holder.get_mut(name)) {
                entries.retain(|key, _| is_shown(key, recorded));
            }
        }
    }

    /// Both maps as the server's `current` holder has them, with the edits made since `prior`.
    pub fn merged(&self, prior: &Self, current: &Json) -> Fields {
        let merge = |((name, wanted), (_, recorded)): ((&str, &Field<Map>), (_, &Field<Map>))| {
            let mut entries = current[name].as_object().cloned().unwrap_or_default();
            for (key, value) in edits(&recorded.or_default(), &wanted.or_default()) {
                match value {
                    Some(value) => entries.insert(key.to_owned(), value.into()),
                    None => entries.remove(key),
                };
            }
            (name.to_owned(), entries.into())
        };
        self.maps().into_iter().zip(prior.maps()).map(merge).collect()
    }
}

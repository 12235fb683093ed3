//! Lists that a configuration shares with others, such as tags and a port's security groups.
//!
//! The argument *claims* some of the items. A claimed item that goes missing is drift, and the
//! other items are left alone.

use crate::providers::openstack::shared::prelude::*;

/// The list after a claim went from `old` to `new`.
pub fn rewritten(current: &Json, old: &[String], new: &[String]) -> Vec<String> {
    let current = current.as_array().into_iter().flatten().filter_map(Json::as_str).map(str::to_owned);
    current.filter(|item| !old.contains(item) && !new.contains(item)).chain(new.iter().cloned()).collect()
}

/// Drops what the server no longer has. An import claims `all`.
pub fn refresh(claimed: &mut Field<Vec<String>>, all: &Field<Vec<String>>, cx: &Call) {
    if cx.is_importing() {
        *claimed = all.clone();
    } else if let Some(claimed) = claimed.get_mut() {
        claimed.retain(|item| all.items().contains(item));
    }
}

/// Arguments that an import fills in, though a matching configuration may well leave them out.
pub struct Guessed(pub &'static [&'static str]);

impl Guessed {
    pub fn note_import(&self, cx: &Call) {
        if cx.is_importing() {
            cx.remember(&self.key(), true);
        }
    }

    /// Plans no change to the imported values until the configuration sets one of the arguments.
    pub fn keep_until_configured<R: Resource>(&self, planned: &mut R, plan: &Plan<R>) {
        let mut value = planned.to_value();
        self.keep(&mut value, &plan.prior.as_ref().map(R::to_value).unwrap_or_default(), plan);
        *planned = R::from_value(&value);
    }

    /// The same, on values.
    pub fn keep(&self, planned: &mut Value, prior: &Value, plan: &Call) {
        if self.0.iter().any(|name| !plan.config().get(name).is_empty()) {
            plan.forget(&self.key());
        } else if plan.recall(&self.key()) == Some(true) {
            self.0.iter().for_each(|name| planned.set(name, prior.get(name).clone()));
        }
    }

    fn key(&self) -> String {
        format!("guessed_{}", self.0.join("_"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rewriting_keeps_the_items_of_others_and_can_be_repeated() {
        let (old, new) = (["old".to_owned(), "kept".to_owned()], ["kept".to_owned(), "new".to_owned()]);
        let once = rewritten(&json!(["old", "theirs", "kept"]), &old, &new);
        assert_eq!(once, ["theirs", "kept", "new"]);
        assert_eq!(rewritten(&json!(once), &old, &new), once);
    }
}

//! A taint, as templates and pools both declare it.

use crate::framework::prelude::*;

/// A Kubernetes taint.
#[derive(Model)]
#[tf(camel_case)]
pub struct Taint {
    /// The key that a toleration must match.
    #[tf(required)]
    key: Field<String>,
    /// The value that goes with the key.
    #[tf(required)]
    value: Field<String>,
    /// What happens to pods that do not tolerate it.
    #[tf(default = "NoSchedule", one_of_any_case = ["NoExecute", "NoSchedule", "PreferNoSchedule"])]
    effect: Field<String>,
    /// When the taint was added, in RFC 3339 form.
    #[tf(optional, computed)]
    time_added: Field<String>,
}

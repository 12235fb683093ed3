//! The frame of a state file. `A` says what is kept of each object's attributes.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct State<A: Default> {
    resources: Vec<Resource<A>>,
}

#[derive(Deserialize)]
pub struct Resource<A: Default> {
    mode: String,
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(default)]
    pub provider: String,
    instances: Vec<Instance<A>>,
}

#[derive(Deserialize)]
struct Instance<A: Default> {
    #[serde(default)]
    attributes: A,
}

impl<A: Default> State<A> {
    /// Each managed object, with its resource.
    pub fn objects(&self) -> impl Iterator<Item = (&Resource<A>, &A)> {
        let managed = self.resources.iter().filter(|it| it.mode == "managed");
        managed.flat_map(|resource| resource.instances.iter().map(move |it| (resource, &it.attributes)))
    }
}

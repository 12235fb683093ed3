//! A resource that is one object in a collection.

use super::{Cx, Query, Regional, create_in, id_of, scalars};
use crate::clients::openstack::{Collection, Kind};
use crate::framework::prelude::*;

/// Gives a declaration with a [`super::Base`] its four operations:
///
/// ```ignore
/// impl Rest for Group {
///     const KIND: Kind = keystone::GROUPS;
/// }
///
/// impl Resource for Group {
///     const NAME: &'static str = "openstack_identity_group_v3";
///     rest_resource!(create, read, update, delete);
/// }
/// ```
///
/// The first half of the methods are there to be overridden. An operation with further steps is left
/// out of `rest_resource!` and written with the second half.
pub trait Rest: Model {
    const KIND: Kind;
    /// The keys of the creation body by which a list finds the object, should the reply be lost.
    const FOUND_BY: &'static [&'static str] = &["name"];
    /// The server goes on deleting after it has answered, so the object is polled until it is gone.
    const DELETES_SLOWLY: bool = false;

    /// Override to choose a microversion, or to name a parent.
    fn collection(&self, cx: &Cx) -> impl Future<Output = Result<Collection>> + Send {
        self.collection_of(cx, Self::KIND)
    }

    fn creation_body(&self) -> Result<Json> {
        Ok(self.to_json())
    }

    /// `None` if there is nothing to send.
    fn update_body(&self, prior: &Self) -> Result<Option<Json>> {
        Ok(self.changes_json(prior))
    }

    /// Takes over what the server says.
    fn take(&mut self, object: &Json) -> Result<()> {
        Ok(self.absorb(object)?)
    }

    /// Whether a create or update has finished. An error ends the wait.
    fn progress(_object: &Json) -> transport::Result<Progress<()>> {
        Ok(Progress::Done(()))
    }

    /// For services that still show an object after deleting it.
    fn is_deleted(_object: &Json) -> bool {
        false
    }

    /// A refusal of any write that passes by itself, and is waited out.
    fn is_busy(_refusal: &transport::Error) -> bool {
        false
    }

    /// A refusal to delete that is waited out, because what uses the object may be on its way out too.
    fn is_in_use(refusal: &transport::Error) -> bool {
        refusal.is(ErrorKind::Conflict)
    }

    /// See [`create_in`].
    fn could_be_ours(&self, _object: &Json) -> bool {
        true
    }

    /// Creates the object, and sets only `id` and `region`: the planned values stay for further steps.
    fn send_create(&mut self, cx: &Cx) -> impl Future<Output = Result<Json>> + Send {
        async move {
            self.pin_region(cx);
            let (collection, body) = (self.collection(cx).await?, self.creation_body()?);
            let namesakes: Query = scalars(&body).filter(|(name, _)| Self::FOUND_BY.contains(&name.as_str())).collect();
            let create = || create_in(&collection, &body, &namesakes, |object| self.could_be_ours(object));
            let object = wait::while_busy(&goal::<Self>("be created"), Self::is_busy, create).await?;
            self.set_text("id", id_of(&object));
            Ok(object)
        }
    }

    /// Sends the changes, if there are any, and gives the object as it then is.
    fn send_update(&self, prior: &Self, cx: &Cx) -> impl Future<Output = Result<Option<Json>>> + Send {
        async move {
            let Some(body) = self.update_body(prior)? else { return Ok(None) };
            let (collection, id) = (self.collection(cx).await?, self.text_of("id"));
            let update = || collection.update(&id, body.clone());
            Ok(Some(wait::while_busy(&goal::<Self>("accept a change"), Self::is_busy, update).await?))
        }
    }

    /// Waits, starting from the `latest` sight of the object, until [`Self::progress`] is done, and takes it.
    fn settle(&mut self, latest: Json, cx: &Cx) -> impl Future<Output = Result<()>> + Send {
        async move {
            if let Progress::Done(()) = Self::progress(&latest)? {
                return self.take(&latest);
            }
            let (collection, id) = (self.collection(cx).await?, self.text_of("id"));
            let poll = || async {
                let object = collection.get(&id).await?;
                Ok(match Self::progress(&object)? {
                    Progress::Done(()) => Progress::Done(object),
                    Progress::Pending(seen) => Progress::Pending(seen),
                })
            };
            self.take(&wait::until(&goal::<Self>("be ready"), poll).await?)
        }
    }

    fn create_object(&mut self, cx: &Cx) -> impl Future<Output = Result<()>> + Send {
        async move {
            let object = self.send_create(cx).await?;
            self.settle(object, cx).await
        }
    }

    fn read_object(&mut self, cx: &Cx) -> impl Future<Output = Result<Presence>> + Send {
        async move {
            self.pin_region(cx);
            match self.collection(cx).await?.get(&self.text_of("id")).await.or_absent()? {
                Some(object) if !Self::is_deleted(&object) => self.take(&object).map(|()| Presence::Present),
                _ => Ok(Presence::Gone),
            }
        }
    }

    fn update_object(&mut self, prior: &Self, cx: &Cx) -> impl Future<Output = Result<()>> + Send {
        async move {
            match self.send_update(prior, cx).await? {
                Some(object) => self.settle(object, cx).await,
                None => Ok(()),
            }
        }
    }

    fn delete_object(&self, cx: &Cx) -> impl Future<Output = Result<()>> + Send {
        async move {
            let (collection, id) = (self.collection(cx).await?, self.text_of("id"));
            let is_passing = |refusal: &transport::Error| Self::is_busy(refusal) || Self::is_in_use(refusal);
            wait::while_busy(&goal::<Self>("be free to delete"), is_passing, || collection.delete(&id)).await?;
            if Self::DELETES_SLOWLY {
                let poll = || async {
                    let object = collection.get(&id).await.or_absent()?.filter(|object| !Self::is_deleted(object));
                    Ok(object.map_or(Progress::Done(()), |object| {
                        let status = object["provisioning_status"].as_str().or(object["status"].as_str());
                        Progress::Pending(status.unwrap_or("it still exists").to_owned())
                    }))
                };
                wait::until(&goal::<Self>("be deleted"), poll).await?;
            }
            Ok(())
        }
    }
}

fn goal<R: Rest>(outcome: &str) -> String {
    format!("the {} to {outcome}", R::KIND.singular.replace('_', " "))
}

/// Inside `impl Resource`: the client's type, and the named operations as [`Rest`] has them.
macro_rules! rest_resource {
    (@create) => {
        async fn create(&mut self, cx: &Cx) -> Result<()> {
            self.create_object(cx).await
        }
    };
    (@read) => {
        async fn read(&mut self, cx: &Cx) -> Result<Presence> {
            self.read_object(cx).await
        }
    };
    (@update) => {
        async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
            self.update_object(prior, cx).await
        }
    };
    (@delete) => {
        async fn delete(&self, cx: &Cx) -> Result<()> {
            self.delete_object(cx).await
        }
    };
    ($($operation:ident),*) => {
        type Client = Session;

        $(rest_resource!(@$operation);)*
    };
}
pub(crate) use rest_resource;

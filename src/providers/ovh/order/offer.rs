//! A kind of service that can be ordered, as the engine sees it.

use async_trait::async_trait;

use super::prelude::*;
use super::route;
use crate::clients::ovh::{Client, Collection, Envelope, id_text, is_busy, is_stale_checksum};
use crate::engine::{Errand, Item, Reach, Refusal, Remote};

/// Private: the account under which the service was seen.
const ACCOUNT: &str = "account";

#[derive(Clone, Copy)]
pub struct Offer {
    /// What people call one.
    pub noun: &'static str,
    /// Its name in a cart's routes.
    pub product: &'static str,
    /// The collection of the account's services.
    pub path: &'static str,
    /// The attribute that holds the service's name.
    pub key: &'static str,
    /// A parameter without which a read leaves something out.
    pub query: Option<(&'static str, &'static str)>,
    /// A route below the service, which is read with it into a field of that name.
    pub annex: Option<&'static str>,
    /// Whether a change is under way until its `resourceStatus` says otherwise.
    pub has_status: bool,
    /// Which route of the billing API it belongs to, where services of several kinds share a name.
    pub billed_as: Option<&'static str>,
    /// Whether a configuration that names a service takes that one over, and orders none.
    pub adopts: bool,
}

impl Offer {
    pub const fn new(noun: &'static str, product: &'static str, path: &'static str, key: &'static str) -> Self {
        Self { noun, product, path, key, query: None, annex: None, has_status: false, billed_as: None, adopts: false }
    }

    pub fn services(&self, call: &Call) -> Result<Subscription> {
        let client = Api::client(call)?;
        Ok(Subscription {
            offer: *self,
            objects: route(&client, self.path)?,
            client,
            account: call.recall(ACCOUNT),
            reach: Reach::Whole,
        })
    }

    /// Fails if someone else has changed what the plan changes. The PUT's own check misses what other calls apply.
    pub async fn check_rivals(&self, item: &dyn Item, prior: &dyn Item, call: &Call) -> Result<()> {
        let job = Job::on(Box::new(Subscription { reach: Reach::Changes, ..self.services(call)? }), item, call);
        job.check_rivals(item, prior, &job.remote.get(&job.id(prior)).await?)
    }
}

#[async_trait]
impl Dialect for Offer {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(self.services(errand.call)?))
    }
}

/// The account's services of one kind.
pub struct Subscription {
    pub offer: Offer,
    pub objects: Collection,
    pub client: Client,
    account: Option<String>,
    reach: Reach,
}

impl Subscription {
    pub async fn show(&self, name: &str) -> transport::Result<Json> {
        let query = self.offer.query.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let service = self.objects.read(&[name], &Vec::from_iter(&query)).await?;
        if service.as_object().is_none_or(|fields| fields.is_empty()) {
            return Err(transport::Error::new(ErrorKind::Other, format!("the API's reply is no {}", self.offer.noun)));
        }
        Ok(service)
    }

    /// For a service that was just seen. Without this, it is only never taken to be gone.
    pub async fn note_account(&self, call: &Call) {
        if self.account.is_none()
            && let Ok(account) = self.client.account().await
        {
            call.remember(ACCOUNT, account);
        }
    }

    /// The API answers the same for a service that has ended and for one of another account.
    async fn judge(&self, name: &str, absence: transport::Error) -> transport::Result<Json> {
        let is_same_account = match &self.account {
            Some(account) => *account == self.client.account().await?,
            None => false,
        };
        if is_same_account && self.objects.list(&[]).await?.iter().all(|it| self.objects.id_of(it) != name) {
            return Err(absence.with_kind(ErrorKind::NotFound));
        }
        let owner = self.account.as_ref().map_or_else(|| "its account".to_owned(), |it| format!("the account {it}"));
        Err(absence.with_kind(ErrorKind::Other).with_hint(format!(
            "OVHcloud also says this of another account's service. Check the name, and that the endpoint and \
             credentials are those of {owner}. If the service has ended, remove it with `state rm`."
        )))
    }

    /// The number by which the billing API knows the service.
    pub async fn billing_id(&self, name: &str) -> transport::Result<String> {
        if !self.offer.path.starts_with("v2/") {
            return super::purchase::named(&self.objects.read(&[name, "serviceInfos"], &[]).await?, "serviceId");
        }
        let filters = [("resourceName", name)].into_iter().chain(self.offer.billed_as.map(|it| ("routes", it)));
        let filters: Query = filters.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let found = route(&self.client, "services")?.list(&Vec::from_iter(&filters)).await?;
        id_text(found.first().filter(|_| found.len() == 1).unwrap_or(&Json::Null)).ok_or_else(|| {
            transport::Error::new(ErrorKind::Other, format!("{} billed services are named {name}", found.len()))
        })
    }

    /// Sets the name that the control panel shows, and waits for IAM to have it too.
    pub async fn rename(&self, name: &str, display_name: &str) -> transport::Result<()> {
        let (id, body) = (self.billing_id(name).await?, json!({ "displayName": display_name }));
        route(&self.client, "services")?.write(Method::PUT, &[&id], &body).await?;
        let is_renamed = |service: &Json| {
            let shown = service["iam"]["displayName"].as_str().unwrap_or_default();
            shown == display_name || display_name.is_empty() && shown == name
        };
        self.until(name, "show its new name", is_renamed).await
    }

    /// `outcome` completes "waiting for the service to …".
    pub async fn until(
        &self,
        name: &str,
        outcome: &str,
        holds: impl Fn(&Json) -> bool + Sync,
    ) -> transport::Result<()> {
        let poll = || async {
            let is_there = holds(&self.get(name).await?);
            Ok(if is_there { Progress::Done(()) } else { Progress::Pending("not yet".to_owned()) })
        };
        wait::until(&format!("the {} to {outcome}", self.offer.noun), poll).await
    }
}

#[async_trait]
impl Remote for Subscription {
    fn noun(&self) -> String {
        self.offer.noun.to_owned()
    }

    async fn get(&self, name: &str) -> transport::Result<Json> {
        let mut service = match self.show(name).await {
            Err(error) if error.is(ErrorKind::NotFound) || error.message.contains("This service does not exist") => {
                self.judge(name, error).await?
            }
            shown => shown?,
        };
        if let Some(annex) = self.offer.annex {
            let read = self.objects.read(&[name, annex], &[]).await;
            service[annex] =
                read.map_err(|it| if it.is(ErrorKind::NotFound) { it.with_kind(ErrorKind::Other) } else { it })?;
        }
        Ok(service)
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        let named = |service: &Json| json!({ "id": self.objects.id_of(service) });
        Ok(self.objects.list(&[]).await?.iter().map(named).collect())
    }

    async fn update(&self, name: &str, live: &Json, mut body: Json) -> transport::Result<Json> {
        if let Some(checksum) = live.get("checksum") {
            body["checksum"] = checksum.clone();
        }
        self.objects.write(Method::PUT, &[name], &body).await
    }

    fn reach(&self) -> Reach {
        self.reach
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        match error {
            error if is_stale_checksum(error) => Refusal::Stale,
            error if is_busy(error) => Refusal::Busy,
            _ => Refusal::Final,
        }
    }

    fn progress(&self, service: &Json) -> transport::Result<Progress<()>> {
        if self.offer.has_status { Envelope::of(service)?.progress() } else { Ok(Progress::Done(())) }
    }

    async fn finish(&self, name: &str, _latest: Json) -> transport::Result<Json> {
        self.ready(name, self.get(name).await?).await
    }
}

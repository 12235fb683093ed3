//! Puts each typed resource behind one dynamic interface, so that the lifecycle is compiled once.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::{Call, DataSource, Ephemeral, Listable, Plan, Presence, Resource, Result};
use crate::model::{Diagnostics, Json, Model, Value};
use crate::transport::create::Search;

pub(super) type Work<'a, T = ()> = BoxFuture<'a, Result<T>>;

/// One object of some resource type.
pub(super) trait Instance: Send + Sync {
    fn value(&self) -> Value;
    fn validate(&self, diagnostics: &mut Diagnostics);
    fn data_at_risk(&self) -> Option<String>;
    fn import(&mut self) -> Result<()>;
    fn plan<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a>;
    fn plan_removal<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a>;
    fn create<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a>;
    fn look_for<'a>(&'a mut self, clue: &'a Json, call: &'a Arc<Call>) -> Work<'a, Search<String>>;
    fn read<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a, Presence>;
    fn update<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a>;
    fn delete<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a>;
}

impl<R: Resource> Instance for R {
    fn value(&self) -> Value {
        self.to_value()
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        Resource::validate(self, diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        Resource::data_at_risk(self)
    }

    fn import(&mut self) -> Result<()> {
        Resource::import(self)
    }

    fn plan<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { Resource::plan(self, &Plan::new(prior, call)).await })
    }

    fn plan_removal<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async {
            if let Ok(cx) = call.context() {
                Resource::plan_removal(self, &cx).await;
            }
            Ok(())
        })
    }

    fn create<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { Resource::create(self, &call.context()?).await })
    }

    fn look_for<'a>(&'a mut self, clue: &'a Json, call: &'a Arc<Call>) -> Work<'a, Search<String>> {
        Box::pin(async { Resource::look_for(self, clue, &call.context()?).await })
    }

    fn read<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a, Presence> {
        Box::pin(async { Resource::read(self, &call.context()?).await })
    }

    fn update<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { Resource::update(self, &R::from_value(prior), &call.context()?).await })
    }

    fn delete<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { Resource::delete(self, &call.context()?).await })
    }
}

pub(super) fn read_data_source<D: DataSource>(config: Value, call: Arc<Call>) -> Work<'static, Value> {
    Box::pin(async move {
        let mut source = D::from_value(&config);
        if !source.read_offline() {
            source.read(&call.context()?).await?;
        }
        Ok(source.to_value())
    })
}

pub(super) fn open_ephemeral<E: Ephemeral>(config: Value, call: Arc<Call>) -> Work<'static, Value> {
    Box::pin(async move {
        let mut ephemeral = E::from_value(&config);
        ephemeral.open(&call.context()?).await?;
        Ok(ephemeral.to_value())
    })
}

pub(super) fn close_ephemeral<E: Ephemeral>(call: Arc<Call>) -> Work<'static> {
    Box::pin(async move { E::close(&call.context()?).await })
}

pub(super) fn list<L: Listable>(config: Value, call: Arc<Call>) -> Work<'static, Value> {
    Box::pin(async move {
        let found = L::list(L::Filter::from_value(&config), &call.context()?).await?;
        Ok(Value::List(found.iter().map(L::to_value).collect()))
    })
}

//! Puts each typed resource behind one dynamic interface, so that the lifecycle is compiled once.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::{Call, Context, DataSource, Ephemeral, Listable, Plan, Presence, Resource, Result};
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

/// What differs by type in an [`Instance`]. Each `async` here would be compiled hundreds of times, so there are few.
trait Operations<C>: Send + Sync {
    fn value(&self) -> Value;
    fn validate(&self, diagnostics: &mut Diagnostics);
    fn data_at_risk(&self) -> Option<String>;
    fn import(&mut self) -> Result<()>;
    fn plan<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a>;
    fn plan_removal<'a>(&'a self, cx: &'a Context<C>) -> BoxFuture<'a, ()>;
    fn create<'a>(&'a mut self, cx: &'a Context<C>) -> Work<'a>;
    fn look_for<'a>(&'a mut self, clue: &'a Json, cx: &'a Context<C>) -> Work<'a, Search<String>>;
    fn read<'a>(&'a mut self, cx: &'a Context<C>) -> Work<'a, Presence>;
    fn update<'a>(&'a mut self, prior: &'a Value, cx: &'a Context<C>) -> Work<'a>;
    fn delete<'a>(&'a self, cx: &'a Context<C>) -> Work<'a>;
}

pub(super) fn instance<R: Resource>(value: &Value) -> Box<dyn Instance> {
    Box::new(Box::new(R::from_value(value)) as Box<dyn Operations<R::Client>>)
}

impl<R: Resource> Operations<R::Client> for R {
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

    fn plan_removal<'a>(&'a self, cx: &'a Context<R::Client>) -> BoxFuture<'a, ()> {
        Box::pin(Resource::plan_removal(self, cx))
    }

    fn create<'a>(&'a mut self, cx: &'a Context<R::Client>) -> Work<'a> {
        Box::pin(Resource::create(self, cx))
    }

    fn look_for<'a>(&'a mut self, clue: &'a Json, cx: &'a Context<R::Client>) -> Work<'a, Search<String>> {
        Box::pin(Resource::look_for(self, clue, cx))
    }

    fn read<'a>(&'a mut self, cx: &'a Context<R::Client>) -> Work<'a, Presence> {
        Box::pin(Resource::read(self, cx))
    }

    fn update<'a>(&'a mut self, prior: &'a Value, cx: &'a Context<R::Client>) -> Work<'a> {
        Box::pin(async { Resource::update(self, &R::from_value(prior), cx).await })
    }

    fn delete<'a>(&'a self, cx: &'a Context<R::Client>) -> Work<'a> {
        Box::pin(Resource::delete(self, cx))
    }
}

impl<C: Send + Sync + 'static> Instance for Box<dyn Operations<C>> {
    fn value(&self) -> Value {
        (**self).value()
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        (**self).validate(diagnostics);
    }

    fn data_at_risk(&self) -> Option<String> {
        (**self).data_at_risk()
    }

    fn import(&mut self) -> Result<()> {
        (**self).import()
    }

    fn plan<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a> {
        (**self).plan(prior, call)
    }

    fn plan_removal<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async {
            if let Ok(cx) = call.context() {
                (**self).plan_removal(&cx).await;
            }
            Ok(())
        })
    }

    fn create<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { (**self).create(&call.context()?).await })
    }

    fn look_for<'a>(&'a mut self, clue: &'a Json, call: &'a Arc<Call>) -> Work<'a, Search<String>> {
        Box::pin(async { (**self).look_for(clue, &call.context()?).await })
    }

    fn read<'a>(&'a mut self, call: &'a Arc<Call>) -> Work<'a, Presence> {
        Box::pin(async { (**self).read(&call.context()?).await })
    }

    fn update<'a>(&'a mut self, prior: &'a Value, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { (**self).update(prior, &call.context()?).await })
    }

    fn delete<'a>(&'a self, call: &'a Arc<Call>) -> Work<'a> {
        Box::pin(async { (**self).delete(&call.context()?).await })
    }
}

/// A data source of some type.
trait Source<C>: Send {
    fn value(&self) -> Value;
    fn read_offline(&mut self) -> bool;
    fn read<'a>(&'a mut self, cx: &'a Context<C>) -> Work<'a>;
}

impl<D: DataSource> Source<D::Client> for D {
    fn value(&self) -> Value {
        self.to_value()
    }

    fn read_offline(&mut self) -> bool {
        DataSource::read_offline(self)
    }

    fn read<'a>(&'a mut self, cx: &'a Context<D::Client>) -> Work<'a> {
        Box::pin(DataSource::read(self, cx))
    }
}

pub(super) fn read_data_source<D: DataSource>(config: Value, call: Arc<Call>) -> Work<'static, Value> {
    read_source(Box::new(D::from_value(&config)), call)
}

fn read_source<C: Send + Sync + 'static>(mut source: Box<dyn Source<C>>, call: Arc<Call>) -> Work<'static, Value> {
    Box::pin(async move {
        if !source.read_offline() {
            source.read(&call.context()?).await?;
        }
        Ok(source.value())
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

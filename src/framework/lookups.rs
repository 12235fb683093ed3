//! Runs data sources, ephemeral resources, queries and functions.

use super::{FunctionType, LookupType, Private, Result, Session, Stored};
use crate::model::merge::fill_unknowns;
use crate::model::{Diagnostics, Value};
use crate::planning::proposal::propose;
use crate::planning::refresh::{with_defaults, with_zero_values};

impl LookupType {
    /// How a configuration refers to a data source of this type.
    pub fn subject(&self) -> String {
        format!("data.{}", self.name)
    }

    pub fn validate(&self, config: &Value, diagnostics: &mut Diagnostics) {
        self.schema().validate(config, diagnostics);
        (self.validate)(&with_defaults(self.schema(), config.clone()), diagnostics);
    }

    pub async fn read(&self, session: &Session, config: Value, diagnostics: &mut Diagnostics) -> Option<Value> {
        let found = self.run(session, config, diagnostics).await?.value;
        Some(with_zero_values(self.schema(), self.schema().shape(found)))
    }

    pub async fn open(&self, session: &Session, config: Value, diagnostics: &mut Diagnostics) -> Option<Stored> {
        // Unlike a data source's, the result must repeat the configuration.
        let wanted = propose(self.schema(), &config, &Value::Null);
        if config.contains_unknown() {
            return Some(Stored { value: wanted, private: Private::default() });
        }
        let opened = self.run(session, config, diagnostics).await?;
        Some(Stored { value: fill_unknowns(self.schema(), &wanted, &self.schema().shape(opened.value)), ..opened })
    }

    pub async fn close(&self, session: &Session, private: Private, diagnostics: &mut Diagnostics) {
        let Some(close) = self.close else { return };
        let call = session.call(Value::Null, private);
        // Closing often revokes a credential, which Ctrl-C must not prevent.
        let closed = crate::transport::operation::cleanup(call.guard(close(call.clone()))).await;
        call.finish(closed, format!("Cannot close {}", self.name), diagnostics);
    }

    pub(super) async fn run(&self, session: &Session, config: Value, diagnostics: &mut Diagnostics) -> Option<Stored> {
        let call = session.call(config.clone(), Private::default());
        let found = call.guard((self.look_up)(with_defaults(self.schema(), config), call.clone())).await;
        let mut value = call.finish(found, format!("Cannot read {}", self.name), diagnostics)?;
        value.replace_unknowns_with_null();
        Some(Stored::after(&call, value))
    }
}

impl FunctionType {
    pub fn call(&self, arguments: Vec<Value>) -> Result<Value> {
        let named = self.parameters.attributes.iter().map(|parameter| parameter.name.clone()).zip(arguments);
        let arguments = self.parameters.shape(Value::Map(named.collect()));
        let mut diagnostics = Diagnostics::default();
        self.parameters.validate(&arguments, &mut diagnostics);
        match diagnostics.0.into_iter().next() {
            Some(mistake) => Err(super::Error::new(mistake.detail).at(mistake.path)),
            None => (self.call)(&arguments),
        }
    }
}

//! `etcd_prefix_range_end`, and the function that does the same.

use super::Cx;
use crate::clients::etcd::Client;
use crate::framework::prelude::*;
use crate::planning::etcd::ranges::prefix_end;

/// Works out where the range of keys with a given prefix ends. It needs no server.
#[derive(Model)]
pub struct PrefixRangeEnd {
    /// The prefix.
    id: Field<String>,
    /// The prefix, which is also the first key of the range.
    #[tf(required, non_empty)]
    key: Field<String>,
    /// The first key after all those with the prefix.
    range_end: Field<String>,
}

impl DataSource for PrefixRangeEnd {
    type Client = Client;
    const ABOUT: About = About::data_source("etcd_prefix_range_end", Upstream::Sdk, "index/getPrefixRangeEnd");

    fn read_offline(&mut self) -> bool {
        self.id = self.key.clone();
        self.range_end.set(prefix_end(self.key.text()));
        true
    }

    async fn read(&mut self, _: &Cx) -> Result<()> {
        Ok(())
    }
}

/// The `range_end` that, with the prefix as `key`, covers exactly the keys that start with the prefix.
#[derive(Model)]
pub struct PrefixRangeEndFunction {
    /// What the keys start with. For `""` the result is `"\u0000"`, which means no upper bound.
    #[tf(required)]
    prefix: Field<String>,
}

impl Function for PrefixRangeEndFunction {
    type Output = String;
    const NAME: &'static str = "prefix_range_end";

    fn call(self) -> Result<String> {
        Ok(prefix_end(self.prefix.text()))
    }
}

//! Finding objects, for data sources and queries.

use futures_util::future::BoxFuture;

use super::{Dialect, Errand, Managed, Purpose, Query, scalars};
use crate::framework::{About, At, Call, Context, DataSource, Error, Result, Upstream};
use crate::model::compare::equivalent;
use crate::model::{Attribute, Diagnostics, Json, Model, Object, Value};

const MOST_IDS_SHOWN: usize = 10;

/// A data source that the engine runs. Its arguments are the filters, and it wants exactly one match.
pub trait Lookup: Model {
    type Client: Send + Sync + 'static;

    const ABOUT: About;
    const DIALECT: &'static dyn Dialect;
    /// The argument that, when it is set, is the object's address. The others are then not filters.
    const KEY: Option<&'static str> = None;

    fn validate(&self, _diagnostics: &mut Diagnostics) {}

    /// `query` has every argument that is sent and is a text, number or flag, under its name on the wire.
    fn amend_query(&self, _query: &mut Query) {}

    /// For filters that are not simply an attribute's value.
    fn matches(&self, _object: &Json) -> bool {
        true
    }

    /// Override for further calls, around [`search`].
    fn search(&self, cx: &Context<Self::Client>) -> impl Future<Output = Result<Found>> + Send {
        search(self, cx)
    }

    /// Override to choose among several, or to give them all.
    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&found.only()?)?)
    }
}

impl<L: Lookup> DataSource for L {
    type Client = L::Client;

    const ABOUT: About = L::ABOUT;

    fn validate(&self, diagnostics: &mut Diagnostics) {
        Lookup::validate(self, diagnostics);
    }

    fn read(&mut self, cx: &Context<L::Client>) -> impl Future<Output = Result<()>> + Send {
        read(self, cx)
    }
}

/// The untyped face of a [`Lookup`], through which its steps are compiled once.
trait Seeker<C>: Send + Sync {
    fn filter(&self) -> Filter;
    fn assign(&mut self, arguments: &Value);
    fn hook_query(&self, query: &mut Query);
    fn hook_matches(&self, object: &Json) -> bool;
    fn hook_search<'a>(&'a self, cx: &'a Context<C>) -> BoxFuture<'a, Result<Found>>;
    fn hook_take(&mut self, found: Found) -> Result<()>;
}

impl<L: Lookup> Seeker<L::Client> for L {
    fn filter(&self) -> Filter {
        let (arguments, upstream) = (self.to_value(), L::ABOUT.upstream);
        Filter { dialect: L::DIALECT, schema: L::schema(), arguments, key: L::KEY, upstream }
    }

    fn assign(&mut self, arguments: &Value) {
        *self = L::from_value(arguments);
    }

    fn hook_query(&self, query: &mut Query) {
        self.amend_query(query);
    }

    fn hook_matches(&self, object: &Json) -> bool {
        self.matches(object)
    }

    fn hook_search<'a>(&'a self, cx: &'a Context<L::Client>) -> BoxFuture<'a, Result<Found>> {
        Box::pin(self.search(cx))
    }

    fn hook_take(&mut self, found: Found) -> Result<()> {
        self.take(found)
    }
}

async fn read<C>(seeker: &mut dyn Seeker<C>, cx: &Context<C>) -> Result<()> {
    let Filter { dialect, mut arguments, .. } = seeker.filter();
    dialect.locate(&mut arguments, cx)?;
    seeker.assign(&arguments);
    let found = seeker.hook_search(cx).await?;
    seeker.hook_take(found)
}

/// Every match of a data source.
pub fn search<L: Lookup>(lookup: &L, call: &Call) -> impl Future<Output = Result<Found>> + Send {
    matches_of(lookup, call)
}

async fn matches_of<C>(seeker: &dyn Seeker<C>, call: &Call) -> Result<Found> {
    seeker.filter().find(&|query| seeker.hook_query(query), &|object| seeker.hook_matches(object), call).await
}

/// The one match, as its own address shows it. For an API whose lists leave something out.
pub async fn search_in_full<L: Lookup>(lookup: &L, call: &Call) -> Result<Found> {
    let listed = search(lookup, call).await?.only()?;
    let errand = Errand { purpose: Purpose::Read, object: &lookup.to_value(), prior: &Value::Null, call };
    let remote = L::DIALECT.open(errand).await?;
    Ok(Found::new(remote.noun(), Query::new(), vec![remote.get(&remote.id_of(&listed)).await?]))
}

/// Every match of a query's `filter`. `more` is added to what its arguments give.
pub async fn list<M: Managed, F: Model>(filter: &F, more: Query, call: &Call) -> Result<Vec<M>> {
    let filter = Filter {
        dialect: M::REST.dialect,
        schema: F::schema(),
        arguments: filter.to_value(),
        key: None,
        upstream: Upstream::Framework,
    };
    let found = filter.find(&|query| query.extend(more.iter().cloned()), &|_| true, call).await?;
    // What the filter says of the collection, such as its project, is part of each object's identity.
    let mut seed = M::schema().blank();
    M::REST.dialect.needs().into_iter().for_each(|name| seed.set(name, filter.arguments.get(name).clone()));
    let typed = |object| {
        let mut item = M::from_value(&seed);
        item.absorb(object)?;
        Ok(item)
    };
    found.objects.iter().map(typed).collect()
}

/// The id of a data source that gives a list: like upstream's, the CRC-32 of the joined items.
pub fn list_id(joined: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(joined.as_bytes());
    crc.sum().to_string()
}

struct Filter {
    dialect: &'static dyn Dialect,
    schema: &'static Object,
    arguments: Value,
    key: Option<&'static str>,
    upstream: Upstream,
}

impl Filter {
    async fn find(
        &self,
        amend: &(dyn Fn(&mut Query) + Sync),
        matches: &(dyn Fn(&Json) -> bool + Sync),
        call: &Call,
    ) -> Result<Found> {
        let errand = Errand { purpose: Purpose::Read, object: &self.arguments, prior: &Value::Null, call };
        let remote = self.dialect.open(errand).await?;
        if let Some(key) = self.key.filter(|key| !self.arguments.get(key).is_empty()) {
            let object = remote.get(&self.arguments.get(key).as_id_part()).await.at(key)?;
            return Ok(Found::new(remote.noun(), Query::new(), vec![object]));
        }
        let mut query = scalars(&self.schema.creation_json(self.filters())).collect();
        remote.amend_query(&mut query);
        amend(&mut query);
        let mut objects = remote.list(&query).await?;
        // Servers drop filters that they do not know or allow, and some do after the first page.
        objects.retain(|object| self.schema.attributes.iter().all(|it| self.admits(it, object)) && matches(object));
        Ok(Found::new(remote.noun(), query, objects))
    }

    /// To the old SDK, 0 is no filter. Configurations pass it on from outputs that have no value.
    fn filters(&self) -> Value {
        let mut filters = self.arguments.clone();
        for attribute in self.schema.attributes.iter().filter(|it| !it.is_exact) {
            if self.upstream == Upstream::Sdk && filters.get(&attribute.name).as_integer() == Some(0) {
                filters.set(&attribute.name, Value::Null);
            }
        }
        filters
    }

    /// As lenient as the servers' databases, which ignore letter case and trailing spaces.
    fn admits(&self, attribute: &Attribute, object: &Json) -> bool {
        let wanted = self.arguments.get(&attribute.name);
        let is_given = attribute.is_argument() && (!wanted.is_empty() || matches!(wanted, Value::Bool(_)));
        let Some(found) = attribute.found_in(object).filter(|_| is_given) else { return true };
        let folded = |value: &Value| value.as_id_part().trim().to_lowercase();
        match wanted {
            Value::List(items) => items.iter().all(|item| found.children().any(|it| folded(it) == folded(item))),
            Value::Map(entries) => entries.iter().all(|(key, entry)| folded(found.get(key)) == folded(entry)),
            Value::String(_) if folded(wanted) == folded(&found) => true,
            _ => equivalent(attribute, wanted, &found),
        }
    }
}

/// The result of a search.
pub struct Found {
    noun: String,
    query: Query,
    pub objects: Vec<Json>,
}

impl Found {
    pub fn new(noun: impl Into<String>, query: Query, objects: Vec<Json>) -> Self {
        Self { noun: noun.into(), query, objects }
    }

    pub fn ids(&self) -> Vec<String> {
        self.objects.iter().filter_map(|object| super::dialect::scalar(&object["id"])).collect()
    }

    /// Keeps the one with the greatest text under `key`, such as the latest time.
    pub fn keep_greatest(&mut self, key: &str) {
        let all = std::mem::take(&mut self.objects);
        self.objects.extend(all.into_iter().max_by(|a, b| a[key].as_str().cmp(&b[key].as_str())));
    }

    /// The only match, or an error that shows the query and the rivals.
    pub fn only(mut self) -> Result<Json> {
        if let [only] = self.objects.as_mut_slice() {
            return Ok(only.take());
        }
        let filters: Vec<_> = self.query.iter().map(|(name, value)| format!("{name} = {value:?}")).collect();
        let search = if filters.is_empty() { "the arguments".to_owned() } else { filters.join(", ") };
        let (noun, count) = (&self.noun, self.objects.len());
        if count == 0 {
            let advice = "Check the arguments, and that it is visible in this project and region.";
            return Err(Error::new(format!("No {noun} matches {search}.\n\n{advice}")));
        }
        let mut ids = self.ids();
        if count > MOST_IDS_SHOWN {
            ids.truncate(MOST_IDS_SHOWN);
            ids.push("…".into());
        }
        let ids = ids.join(", ");
        Err(Error::new(format!(
            "More than one {noun} matches {search}: {count} do ({ids}).\n\nAdd arguments until only one does."
        )))
    }
}

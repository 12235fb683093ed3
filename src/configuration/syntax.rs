//! Both syntaxes of a configuration file, HCL and JSON, reduced to one tree of names.

use std::fmt;

use anyhow::{Result, anyhow};
use hcl_edit::Span;
use hcl_edit::expr::{Expression, FuncCall, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Attribute, Body, Structure};
use hcl_edit::visit::{self, Visit};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// A block, a label, an argument or an object's key. Labels nest, as they do in JSON, and lists are flattened.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub line: usize,
    /// The value, if it is a plain string; of a bare reference such as `ovh.west`, its first word; of [`IGNORED`], its source.
    pub text: Option<String>,
    pub children: Vec<Node>,
}

impl Node {
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// What is in the children of this name: the labels of all `module` blocks, say.
    pub fn within<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Node> {
        self.named(name).flat_map(|child| &child.children)
    }

    /// The arguments and blocks in a body, `dynamic` ones too, each with the node that holds its contents.
    pub fn arguments(&self) -> impl Iterator<Item = (&Node, &Node)> {
        let plain = self.children.iter().filter(|node| node.name != "dynamic").map(|node| (node, node));
        plain.chain(self.within("dynamic").flat_map(|label| label.named("content").map(move |inner| (label, inner))))
    }

    pub fn text_of<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.named(name).next()?.text.as_deref()
    }
}

/// Something that an expression uses.
pub enum Use {
    /// `a.b[0].c`, with [`INDEX`] for each index or splat.
    Reference(Vec<String>),
    /// A name that is taken from a value in another way: `f(a).name`, `a["name"]`, `lookup(a, "name")`, or the type
    /// `object({ name = string })`.
    Member(String),
    /// `provider::local_name::function(…)`
    Function { local_name: String, function: String },
}

pub const INDEX: &str = "[]";
/// The argument in which attributes are named by bare words.
pub const IGNORED: &str = "ignore_changes";

pub struct Document {
    pub root: Node,
    /// Each with its line.
    pub uses: Vec<(Use, usize)>,
}

pub fn parse_hcl(text: &str) -> Result<Document> {
    let body = hcl_edit::parser::parse_body(text)
        .map_err(|error| anyhow!("line {} is not valid HCL: {}", error.location().line(), error.message()))?;
    let mut reader = Reader::new(text);
    reader.visit_body(&body);
    let children = reader.body(&body);
    Ok(reader.into_document(children))
}

pub fn parse_json(text: &str) -> Result<Document> {
    // This pass also bounds the nesting, which raw values do not.
    serde_json::from_str::<serde_json::Value>(text).map_err(|error| anyhow!("it is not valid JSON: {error}"))?;
    let mut reader = Reader::new(text);
    let children = reader.json(serde_json::from_str(text)?)?;
    Ok(reader.into_document(children))
}

struct Reader<'a> {
    text: &'a str,
    newlines: Vec<usize>,
    /// Where the text that spans refer to begins: a JSON string's offset, and otherwise 0.
    origin: usize,
    uses: Vec<(Use, usize)>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, newlines: text.match_indices('\n').map(|(at, _)| at).collect(), origin: 0, uses: Vec::new() }
    }

    fn into_document(self, children: Vec<Node>) -> Document {
        Document { root: Node { children, ..Node::default() }, uses: self.uses }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.newlines.partition_point(|newline| *newline < offset) + 1
    }

    fn line(&self, item: &impl Span) -> usize {
        self.line_at(self.origin + item.span().map_or(0, |span| span.start))
    }

    fn body(&self, body: &Body) -> Vec<Node> {
        let node = |structure: &Structure| match structure {
            Structure::Attribute(attribute) => self.argument(&attribute.key, self.line(attribute), &attribute.value),
            Structure::Block(block) => {
                let wrap =
                    |name: &str, children| Node { name: name.into(), line: self.line(block), text: None, children };
                // No block has more than two labels.
                let labels = block.labels.iter().take(2).rev();
                wrap(&block.ident, labels.fold(self.body(&block.body), |inner, label| vec![wrap(label, inner)]))
            }
        };
        body.iter().map(node).collect()
    }

    fn argument(&self, name: &str, line: usize, value: &Expression) -> Node {
        let first = value.as_traversal().map_or(value, |traversal| &traversal.expr);
        let text = first.as_str().or(first.as_variable().map(|word| word.as_str())).map(str::to_owned);
        let text = if name == IGNORED { Some(value.to_string()) } else { text };
        Node { name: name.into(), line, text, children: self.keys(value) }
    }

    fn keys(&self, value: &Expression) -> Vec<Node> {
        match value {
            Expression::Array(items) => items.iter().flat_map(|item| self.keys(item)).collect(),
            Expression::Object(object) => object
                .iter()
                .filter_map(|(key, value)| {
                    let name = match key {
                        ObjectKey::Ident(word) => word.as_str(),
                        ObjectKey::Expression(quoted) => quoted.as_str()?,
                    };
                    Some(self.argument(name, self.line(key), value.expr()))
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    fn json(&mut self, value: &'a RawValue) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        match value.get().as_bytes().first() {
            Some(b'{') => {
                let members = serde_json::Deserializer::from_str(value.get()).deserialize_map(Members)?;
                for (name, member) in members.into_iter().filter(|(name, _)| name != "//") {
                    let (line, text) = (self.line_at(self.offset(member)), serde_json::from_str(member.get()).ok());
                    let text = if name == IGNORED { Some(member.get().to_owned()) } else { text };
                    nodes.push(Node { name, line, text, children: self.json(member)? });
                }
            }
            Some(b'[') => {
                for item in serde_json::from_str::<Vec<&RawValue>>(value.get())? {
                    nodes.extend(self.json(item)?);
                }
            }
            Some(b'"') => {
                // Not every string is a template: a variable's description may hold anything.
                if let Ok(template) = hcl_edit::parser::parse_template(&serde_json::from_str::<String>(value.get())?) {
                    self.origin = self.offset(value);
                    self.visit_template(&template);
                }
            }
            _ => {}
        }
        Ok(nodes)
    }
}

impl Visit for Reader<'_> {
    fn visit_attr(&mut self, attribute: &Attribute) {
        // It takes no value from what it names.
        if attribute.key.as_str() != "depends_on" {
            visit::visit_attr(self, attribute);
        }
    }

    fn visit_traversal(&mut self, traversal: &Traversal) {
        let members = traversal.operators.iter().filter_map(|operator| match operator.value() {
            TraversalOperator::GetAttr(name) if !traversal.expr.is_variable() => Some(name.as_str()),
            TraversalOperator::Index(key) => key.as_str(),
            _ => None,
        });
        let line = self.line(traversal);
        self.uses.extend(members.map(|name| (Use::Member(name.into()), line)));
        if let Some(first) = traversal.expr.as_variable() {
            let rest = traversal.operators.iter().map(|operator| match operator.value() {
                TraversalOperator::GetAttr(name) => name.as_str(),
                _ => INDEX,
            });
            let words = std::iter::once(first.as_str()).chain(rest).map(str::to_owned).collect();
            self.uses.push((Use::Reference(words), self.line(traversal)));
        }
        visit::visit_traversal(self, traversal);
    }

    fn visit_func_call(&mut self, call: &FuncCall) {
        let members = match (call.name.name.as_str(), call.args.get(0), call.args.get(1)) {
            ("lookup", _, Some(key)) => key.as_str().map(str::to_owned).into_iter().collect(),
            ("object", Some(members), _) => self.keys(members).into_iter().map(|key| key.name).collect(),
            _ => Vec::new(),
        };
        let line = self.line(call);
        self.uses.extend(members.into_iter().map(|name| (Use::Member(name), line)));
        if let [first, local_name] = call.name.namespace.as_slice()
            && first.as_str() == "provider"
        {
            let (local_name, function) = (local_name.as_str().into(), call.name.name.as_str().into());
            self.uses.push((Use::Function { local_name, function }, self.line(call)));
        }
        visit::visit_func_call(self, call);
    }
}

/// Reads an object's members in order. A name may come twice, as block types do.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

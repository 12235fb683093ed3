//! Both syntaxes of a configuration file, HCL and JSON, reduced to one tree of names.

use std::fmt;
use std::ops::Range;

use anyhow::{Context, Result, anyhow, ensure};
use hcl_edit::Span;
use hcl_edit::expr::{Expression, FuncCall, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Attribute, Body, Structure};
use hcl_edit::visit::{self, Visit};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::from_json;
use super::pieces::{self, MOST_IN_BLOCK, MOST_IN_FILE, tokens};

/// A block, a label, an argument or an object's key. Labels nest, as they do in JSON, and lists are flattened.
#[derive(Default)]
pub struct Node {
    pub name: String,
    pub line: usize,
    /// The value, if it is a plain string; of a bare reference such as `ovh.west`, its first word; of [`KEPT_AS_SOURCE`], its source.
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
pub const CREATES_FIRST: &str = "create_before_destroy";
const KEPT_AS_SOURCE: [&str; 2] = [IGNORED, CREATES_FIRST];
/// The argument in which attributes are named by bare words.
pub const IGNORED: &str = "ignore_changes";

/// As deep as the HCL parser goes, and as many again for what JSON spells with objects and lists.
const DEEPEST_JSON: usize = 128;

pub struct Document {
    pub root: Node,
    /// Each with its line.
    pub uses: Vec<(Use, usize)>,
    pub skipped: Vec<Skipped>,
}

/// A part of a file that is beyond a limit, and was not parsed.
pub struct Skipped {
    pub range: Range<usize>,
    pub line: usize,
    pub cause: String,
}

pub fn parse_hcl(text: &str) -> Result<Document> {
    let (mut reader, mut children, mut spent) = (Reader::new(text), Vec::new(), 0);
    let pieces = pieces::cut(text);
    let (mut rest, mut joined) = (pieces.as_slice(), 1);
    let mut refusal: Option<anyhow::Error> = None;
    while let Some((first, last)) = rest.first().zip(rest.iter().take(joined).next_back()) {
        let range = first.start..last.end;
        let size = tokens(&text[range.clone()]);
        if size > MOST_IN_BLOCK {
            refusal.take().map_or(Ok(()), Err)?;
            reader.skip(range, "this block", MOST_IN_BLOCK);
        } else if spent + size > MOST_IN_FILE {
            reader.skip(range.start..text.len(), "the file", MOST_IN_FILE);
            break;
        } else {
            match hcl_edit::parser::parse_body(&text[range.clone()]) {
                Ok(body) => {
                    reader.origin = range.start;
                    reader.visit_body(&body);
                    children.extend(reader.body(&body));
                    spent += size;
                }
                Err(error) => {
                    let error = mistake(&error, reader.line_at(range.start));
                    // Unless nothing follows, the cut may have been made inside a block.
                    ensure!(joined < rest.len(), error);
                    (refusal, joined) = (Some(error), joined * 2);
                    continue;
                }
            }
        }
        (rest, joined, refusal) = (rest.get(joined..).unwrap_or_default(), 1, None);
    }
    Ok(reader.into_document(children))
}

/// For a text that starts at this line of its file. The parser's own wording would quote the line.
pub fn mistake(error: &hcl_edit::parser::Error, first_line: usize) -> anyhow::Error {
    anyhow!("line {} is not valid HCL: {}", first_line + error.location().line() - 1, error.message())
}

pub fn parse_json(text: &str) -> Result<Document> {
    let (mut reader, mut children) = (Reader::new(text), Vec::new());
    if tokens(text) > MOST_IN_FILE {
        reader.skip(0..text.len(), "the file", MOST_IN_FILE);
    } else {
        children = reader.json(from_json(text).context("it is not valid JSON")?, 0)?;
    }
    Ok(reader.into_document(children))
}

struct Reader<'a> {
    text: &'a str,
    newlines: Vec<usize>,
    /// Where the text that spans refer to begins: the offset of a piece, or of a JSON string.
    origin: usize,
    uses: Vec<(Use, usize)>,
    skipped: Vec<Skipped>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        let newlines = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { text, newlines, origin: 0, uses: Vec::new(), skipped: Vec::new() }
    }

    fn skip(&mut self, range: Range<usize>, subject: &str, limit: usize) {
        let cause = format!("{subject} has more than the limit of {limit} words and punctuation marks");
        self.skipped.push(Skipped { line: self.line_at(range.start), range, cause });
    }

    fn into_document(self, children: Vec<Node>) -> Document {
        Document { root: Node { children, ..Node::default() }, uses: self.uses, skipped: self.skipped }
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
        let text = if KEPT_AS_SOURCE.contains(&name) { Some(value.to_string()) } else { text };
        Node { name: name.into(), line, text, children: self.keys(value) }
    }

    fn keys(&self, value: &Expression) -> Vec<Node> {
        let mut nodes = match value {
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
        };
        nodes.shrink_to_fit();
        nodes
    }

    fn offset(&self, value: &RawValue) -> usize {
        value.get().as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    fn json(&mut self, value: &'a RawValue, depth: usize) -> Result<Vec<Node>> {
        ensure!(depth <= DEEPEST_JSON, "it nests deeper than the limit of {DEEPEST_JSON} levels");
        let mut nodes = Vec::new();
        match value.get().as_bytes().first() {
            Some(b'{') => {
                let members = serde_json::Deserializer::from_str(value.get()).deserialize_map(Members)?;
                for (name, member) in members.into_iter().filter(|(name, _)| name != "//") {
                    let (line, text) = (self.line_at(self.offset(member)), string(member));
                    let text = if KEPT_AS_SOURCE.contains(&&*name) { Some(member.get().to_owned()) } else { text };
                    nodes.push(Node { name, line, text, children: self.json(member, depth + 1)? });
                }
            }
            Some(b'[') => {
                for item in serde_json::from_str::<Vec<&RawValue>>(value.get())? {
                    nodes.extend(self.json(item, depth + 1)?);
                }
            }
            _ => string(value).into_iter().for_each(|text| self.template(&text, value)),
        }
        nodes.shrink_to_fit();
        Ok(nodes)
    }

    /// Not every string is a template: a variable's description may hold anything.
    fn template(&mut self, text: &str, written: &RawValue) {
        if !text.contains("${") && !text.contains("%{") {
            return;
        }
        self.origin = self.offset(written);
        if tokens(text) > MOST_IN_BLOCK {
            self.skip(self.origin..self.origin + written.get().len(), "this template", MOST_IN_BLOCK);
        } else if let Ok(template) = hcl_edit::parser::parse_template(text) {
            self.visit_template(&template);
        }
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

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok())?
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

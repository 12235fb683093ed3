//! What a `terragrunt.hcl` and the files that it includes say of a unit's module. Only paths are evaluated, and no
//! command is ever run.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hcl_edit::Span;
use hcl_edit::expr::{Expression, FuncCall, TraversalOperator};
use hcl_edit::structure::{Block, Body};
use hcl_edit::template::Element;

use crate::cli::check::report::Place;
use crate::configuration::pieces::{MOST_IN_BLOCK, tokens};
use crate::configuration::syntax::mistake;
use crate::configuration::{MAX_FILE_MIB, read_text};

/// How many local values one path may be made from. It ends circles.
const MOST_LOCALS: u8 = 50;

pub struct Unit {
    pub origin: Origin,
    pub includes: Vec<PathBuf>,
    pub generated: Vec<Generated>,
    pub remote_state: Option<Place>,
}

/// Where a unit's module is.
pub enum Origin {
    Itself,
    Local(PathBuf),
    /// In a repository, or wherever an expression that we cannot evaluate leads.
    Elsewhere,
}

/// A configuration file that a `generate` block writes.
pub struct Generated {
    pub name: String,
    /// `None` if it depends on more than what its strings hold.
    pub text: Option<String>,
}

impl Unit {
    pub fn unknown() -> Self {
        Self { origin: Origin::Elsewhere, includes: Vec::new(), generated: Vec::new(), remote_state: None }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        let real = tidy(&std::path::absolute(folder)?);
        let own = File::read(path.to_owned(), &real)?;
        let mut files = Vec::new();
        for include in own.body.get_blocks("include") {
            let Some(path) = own.argument(include, "path") else { return Ok(Self::unknown()) };
            let path = shortened(&real.join(path));
            files.push(File::read(path.clone(), &real).with_context(|| format!("it includes {}", path.display()))?);
        }
        let includes = files.iter().map(|file| file.path.clone()).collect();
        files.push(own);

        // Later files win.
        let (mut unit, mut generated) = (Self { origin: Origin::Itself, includes, ..Self::unknown() }, BTreeMap::new());
        for file in &files {
            for block in file.body.get_blocks("terraform").filter(|block| block.body.has_attribute("source")) {
                let is_local = |it: &String| {
                    it.starts_with("./") || it.starts_with("..") || it == "." || Path::new(it).is_absolute()
                };
                let source = file.argument(block, "source").filter(is_local);
                unit.origin = source.map_or(Origin::Elsewhere, |source| Origin::Local(shortened(&real.join(source))));
            }
            for block in file.body.get_blocks("generate") {
                generated.insert(block.labels.first().map(|label| label.as_str()), (file, block));
            }
            let backend = file.body.get_blocks("remote_state").next().and_then(Span::span);
            let line = backend.map(|span| file.text.get(..span.start).unwrap_or_default().matches('\n').count() + 1);
            unit.remote_state = line.map(|line| Place::line(&file.path, line)).or(unit.remote_state);
            if file.body.has_attribute("generate") {
                return Ok(Self { origin: Origin::Elsewhere, ..unit });
            }
        }
        for (file, block) in generated.into_values() {
            let switch = block.body.get_attribute("disable").map(|it| it.value.as_bool());
            let Some(name) = file.argument(block, "path") else {
                return Ok(Self { origin: Origin::Elsewhere, ..unit });
            };
            let stem = name.strip_suffix(".json").unwrap_or(&name);
            if switch != Some(Some(true)) && (stem.ends_with(".tf") || stem.ends_with(".tofu")) {
                unit.generated.push(Generated { text: file.contents(block), name });
            }
        }
        Ok(unit)
    }
}

struct File<'a> {
    path: PathBuf,
    text: String,
    body: Body,
    /// The absolute folder of the unit that it is read for.
    unit: &'a Path,
}

impl<'a> File<'a> {
    fn read(path: PathBuf, unit: &'a Path) -> Result<Self> {
        let text = read_text(&path, MAX_FILE_MIB)?;
        ensure!(
            tokens(&text) <= MOST_IN_BLOCK,
            "it has more than the limit of {MOST_IN_BLOCK} words and punctuation marks"
        );
        let body = hcl_edit::parser::parse_body(&text).map_err(|error| mistake(&error, 1))?;
        Ok(Self { path, text, body, unit })
    }

    fn argument(&self, block: &Block, name: &str) -> Option<String> {
        self.evaluate(&block.body.get_attribute(name)?.value, &mut { MOST_LOCALS })
    }

    /// A value that is not known stands in as a word, which is valid HCL both inside a string and out.
    fn contents(&self, block: &Block) -> Option<String> {
        let value = &block.body.get_attribute("contents")?.value;
        let Expression::HeredocTemplate(heredoc) = value else { return self.argument(block, "contents") };
        let part = |element: &Element| match element {
            Element::Directive(_) => None,
            _ => self.element(element, &mut { MOST_LOCALS }).or(Some("unknown".to_owned())),
        };
        let text: String = heredoc.template.iter().map(part).collect::<Option<_>>()?;
        hcl_edit::parser::parse_body(&text).is_ok().then_some(text)
    }

    fn element(&self, element: &Element, locals_left: &mut u8) -> Option<String> {
        match element {
            Element::Literal(text) => Some(text.value().clone()),
            Element::Interpolation(inner) => self.evaluate(&inner.expr, locals_left),
            Element::Directive(_) => None,
        }
    }

    fn evaluate(&self, value: &Expression, locals_left: &mut u8) -> Option<String> {
        match value {
            Expression::String(text) => Some(text.value().clone()),
            Expression::StringTemplate(template) => template.iter().map(|it| self.element(it, locals_left)).collect(),
            Expression::FuncCall(call) => self.call(call, locals_left)?.into_os_string().into_string().ok(),
            Expression::Traversal(traversal) if traversal.expr.as_variable()?.as_str() == "local" => {
                let [step] = traversal.operators.as_slice() else { return None };
                let TraversalOperator::GetAttr(name) = step.value() else { return None };
                let local = self.body.get_blocks("locals").find_map(|block| block.body.get_attribute(name.as_str()))?;
                *locals_left = locals_left.checked_sub(1)?;
                self.evaluate(&local.value, locals_left)
            }
            _ => None,
        }
    }

    fn call(&self, call: &FuncCall, locals_left: &mut u8) -> Option<PathBuf> {
        let arguments: Vec<_> = call.args.iter().map(|it| self.evaluate(it, locals_left)).collect::<Option<_>>()?;
        let above = |name: &str| self.unit.ancestors().skip(1).map(|it| it.join(name)).find(|path| path.exists());
        let own_folder = || Some(tidy(std::path::absolute(&self.path).ok()?.parent()?));
        match (call.name.name.as_str(), arguments.as_slice()) {
            ("get_terragrunt_dir" | "get_original_terragrunt_dir", []) => Some(self.unit.to_owned()),
            // In the unit's own file it stands for an included one's folder.
            ("get_parent_terragrunt_dir", []) => own_folder().filter(|folder| folder != self.unit),
            ("get_repo_root" | "get_path_to_repo_root", []) => {
                self.unit.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
            }
            ("find_in_parent_folders", []) => above(super::UNIT),
            ("find_in_parent_folders", [name, ..]) => above(name),
            ("dirname", [path]) => Path::new(path).parent().map(Path::to_owned),
            _ => None,
        }
    }
}

/// Without `.`, `..` and the doubled slash that marks where Terragrunt starts to copy.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            _ => tidy.push(part),
        }
        tidy
    })
}

/// An absolute path as the report should show it.
fn shortened(path: &Path) -> PathBuf {
    let path = tidy(path);
    let within = std::env::current_dir().ok().and_then(|here| Some(Path::new(".").join(path.strip_prefix(here).ok()?)));
    within.unwrap_or(path)
}

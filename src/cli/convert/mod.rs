//! `tetra convert`: writes configuration for a type's successor, from state.

pub mod hcl;
mod node_templates;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::MAX_STATE_MIB;
use crate::configuration::from_json;
use crate::transport::file::text_within;

const USAGE: &str = "tetra exec -- tofu show -json | tetra convert node-templates";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print a rancher2_machine_config_v2 for each rancher2_node_template in a state
    NodeTemplates {
        /// The output of `tetra exec -- tofu show -json`, or of the same with terraform; `-` is standard input
        #[arg(default_value = "-")]
        state: PathBuf,
    },
}

/// The output of `show -json`. Resources stay text, since a parsed one takes tens of times the memory.
#[derive(Deserialize)]
struct Shown<'a> {
    format_version: Option<IgnoredAny>,
    planned_values: Option<IgnoredAny>,
    #[serde(borrow)]
    values: Option<Values<'a>>,
}

#[derive(Default, Deserialize)]
struct Values<'a> {
    #[serde(default, borrow)]
    root_module: Module<'a>,
}

#[derive(Default, Deserialize)]
struct Module<'a> {
    #[serde(default, borrow)]
    resources: Vec<&'a RawValue>,
    #[serde(default, borrow)]
    child_modules: Vec<Module<'a>>,
}

pub fn run(args: &Args) -> Result<()> {
    let What::NodeTemplates { state } = &args.what;
    let conversion = node_templates::convert(&root_module(&read_input(state)?)?)?;
    io::stdout().write_all(conversion.hcl.as_bytes())?;
    eprintln!("{}", conversion.summary);
    Ok(())
}

fn read_input(path: &Path) -> Result<String> {
    let source: Box<dyn Read> = if path == "-" {
        ensure!(!io::stdin().is_terminal(), "no state was given; try `{USAGE}`");
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let text = text_within(source, MAX_STATE_MIB).context("cannot read the state")?;
    // The command before the pipe has failed, most likely for want of a provider that knows node templates.
    ensure!(!text.trim().is_empty(), "the input is empty; try `{USAGE}`");
    Ok(text)
}

fn root_module(text: &str) -> Result<Module<'_>> {
    let shown: Shown = from_json(text).context("the input is not JSON as `tofu show -json` prints it")?;
    ensure!(shown.planned_values.is_none(), "this is a plan; run `tofu show -json` without a file to get the state");
    ensure!(
        shown.format_version.is_some(),
        "this is not the output of `tofu show -json`; a raw state file must go through that first"
    );
    Ok(shown.values.unwrap_or_default().root_module)
}

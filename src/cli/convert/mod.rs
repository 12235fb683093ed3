//! `tetra convert`: writes configuration for a type's successor, from state.

mod hcl;
mod node_templates;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

const MAX_STATE_MIB: u64 = 512;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Print a rancher2_machine_config_v2 for each rancher2_node_template in a state
    NodeTemplates {
        /// The output of `tofu show -json` or `terraform show -json`; `-` is standard input
        #[arg(default_value = "-")]
        state: PathBuf,
    },
}

pub fn run(args: &Args) -> Result<()> {
    let What::NodeTemplates { state } = &args.what;
    let conversion = node_templates::convert(&read_state(state)?)?;
    io::stdout().write_all(conversion.hcl.as_bytes())?;
    eprintln!("{}", conversion.summary);
    Ok(())
}

fn read_state(path: &Path) -> Result<Value> {
    let source: Box<dyn Read> = if path == "-" {
        ensure!(!io::stdin().is_terminal(), "no state was given; try `tofu show -json | tetra convert node-templates`");
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    };
    let mut bytes = Vec::new();
    source.take((MAX_STATE_MIB << 20) + 1).read_to_end(&mut bytes).context("cannot read the state")?;
    ensure!(bytes.len() as u64 <= MAX_STATE_MIB << 20, "the state is larger than the limit of {MAX_STATE_MIB} MiB");
    let text = str::from_utf8(&bytes).context("the state is not UTF-8 text; save it as UTF-8")?;
    let state: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .context("the input is not JSON; give it the output of `tofu show -json`")?;
    if state.get("planned_values").is_some() {
        bail!("this is a plan; run `tofu show -json` without a file to get the state");
    }
    ensure!(
        state.get("format_version").is_some(),
        "this is not the output of `tofu show -json`; a raw state file must go through that first"
    );
    Ok(state)
}

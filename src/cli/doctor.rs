//! `tetra doctor`: shows each system's effective settings, and tries its login.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use futures_util::stream::{FuturesOrdered, StreamExt};

use super::Selection;
use crate::framework::doctor::{Report, Setting};
use crate::protocol::logging;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
}

/// Succeeds when some system is configured, as is each that was asked for by name, and every login works.
pub async fn run(args: &Args) -> Result<ExitCode> {
    logging::init();
    let definitions = args.selection.definitions();
    let mut examinations: FuturesOrdered<_> =
        definitions.iter().map(|provider| async { (provider.name, (provider.doctor)().await) }).collect();
    let (mut configured, mut healthy) = (false, true);
    while let Some((name, report)) = examinations.next().await {
        match report {
            Some(report) => {
                configured = true;
                healthy &= report.login.is_ok();
                print(&mut io::stdout().lock(), name, &report)?;
            }
            None => {
                healthy &= args.selection.only.is_empty();
                writeln!(io::stdout(), "{name}: not configured\n")?;
            }
        }
    }
    writeln!(io::stdout(), "Read from the environment and from credential files. A provider block takes precedence.")?;
    Ok(if configured && healthy { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn print(out: &mut impl Write, system: &str, report: &Report) -> io::Result<()> {
    let widest = |text: fn(&Setting) -> &str| report.settings.iter().map(|it| text(it).chars().count()).max();
    // One long value, such as a URL, should not push every origin off the screen.
    let (names, values) = (widest(|it| &it.name).unwrap_or(0), widest(|it| &it.value).unwrap_or(0).min(40));
    writeln!(out, "{system}")?;
    for Setting { name, value, origin } in &report.settings {
        writeln!(out, "  {name:names$}  {value:values$}  ({origin})")?;
    }
    let verdict = report.login.as_ref().map_or_else(|error| format!("FAILED: {error}"), |who| format!("OK: {who}"));
    verdict.lines().try_for_each(|line| writeln!(out, "{}", format!("  {line}").trim_end()))?;
    writeln!(out)
}

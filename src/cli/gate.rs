//! The options of the loss gate, which reach the providers through the environment.

use std::path::PathBuf;
use std::process::Command;
use std::{env, path};

use anyhow::{Context, Result};
use uuid::Uuid;

use crate::framework::gate::{ALLOW_VARIABLE, REFUSE_VARIABLE, REPORT_VARIABLE, RUN_VARIABLE, start_report};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Make every loss of data an error
    #[arg(long)]
    refuse_data_loss: bool,
    /// Let these objects lose data all the same
    #[arg(long, value_name = "TYPE[:ID|:NAME],...")]
    allow_data_loss: Vec<String>,
    /// Write the run's losses to this file, as JSON [env: TETRA_DATA_LOSS_REPORT]
    #[arg(long, value_name = "FILE")]
    data_loss_report: Option<PathBuf>,
}

impl Options {
    pub fn pass_to(&self, command: &mut Command) -> Result<()> {
        if self.refuse_data_loss {
            command.env(REFUSE_VARIABLE, "1");
        }
        if !self.allow_data_loss.is_empty() {
            let inherited = env::var(ALLOW_VARIABLE).unwrap_or_default();
            command.env(ALLOW_VARIABLE, format!("{},{inherited}", self.allow_data_loss.join(",")));
        }
        // Under an outer `tetra exec`, as with terragrunt, this command is a part of that run.
        let run = env::var(RUN_VARIABLE).unwrap_or_else(|_| Uuid::new_v4().to_string());
        let inherited = env::var_os(REPORT_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
        if let Some(report) = self.data_loss_report.clone().or(inherited) {
            // The CLI may work in another folder.
            let report = path::absolute(report)?;
            start_report(&report, &run).context("cannot write the list of losses")?;
            command.env(REPORT_VARIABLE, report);
        }
        command.env(RUN_VARIABLE, run);
        Ok(())
    }
}

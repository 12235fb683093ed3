//! The options of the loss gate, which reach the providers through the environment.

use std::ffi::OsString;
use std::path::PathBuf;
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
    /// Begins the report, and gives the variables to set for the command.
    pub fn start(&self) -> Result<Vec<(OsString, OsString)>> {
        let mut variables = Vec::new();
        let mut set = |name: &str, value: OsString| variables.push((name.into(), value));
        if self.refuse_data_loss {
            set(REFUSE_VARIABLE, "1".into());
        }
        if !self.allow_data_loss.is_empty() {
            let inherited = env::var(ALLOW_VARIABLE).unwrap_or_default();
            set(ALLOW_VARIABLE, format!("{},{inherited}", self.allow_data_loss.join(",")).into());
        }
        // Under an outer `tetra exec`, as with terragrunt, this command is a part of that run.
        let run = env::var(RUN_VARIABLE).unwrap_or_else(|_| Uuid::new_v4().to_string());
        let inherited = env::var_os(REPORT_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
        if let Some(report) = self.data_loss_report.clone().or(inherited) {
            // The CLI may work in another folder.
            let report = path::absolute(report)?;
            start_report(&report, &run).context("cannot write the list of losses")?;
            set(REPORT_VARIABLE, report.into());
        }
        set(RUN_VARIABLE, run.into());
        Ok(variables)
    }
}

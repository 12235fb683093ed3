//! Runs the simulator until Ctrl-C, and prints the variables that point a provider at it.

use std::time::Duration;

use clap::Parser;
use tetra_rancher_sim::{Options, Release, Simulator, TOKEN};

/// A stand-in for a Rancher server, on loopback.
///
/// To set a fault, POST it to /sim/faults:
/// {"method": "GET", "path": "/v3/nodetemplates", "status": 503, "times": 2, "after_effect": false}
#[derive(Parser)]
#[command(verbatim_doc_comment)]
struct Arguments {
    /// The port to listen on; 0 picks a free one.
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// The Rancher release to act as.
    #[arg(long, value_enum, default_value = "2.11")]
    release: Release,
    /// How many milliseconds each step of background work takes.
    #[arg(long, default_value_t = 500)]
    delay_ms: u64,
    /// The most objects in one page of a list.
    #[arg(long, default_value_t = 1000)]
    page_size: usize,
    /// Starts as just installed: with no token, and "admin" as the password of the user admin.
    #[arg(long)]
    fresh: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let Arguments { port, release, delay_ms, page_size, fresh } = Arguments::parse();
    let simulator = Simulator::start(Options { port, release, delay: Duration::from_millis(delay_ms), page_size })?;
    if fresh {
        simulator.reinstall();
        println!("export RANCHER_URL={}", simulator.url());
    } else {
        println!("export RANCHER_URL={} RANCHER_TOKEN_KEY={TOKEN}", simulator.url());
    }
    Ok(tokio::signal::ctrl_c().await?)
}

//! Runs the simulator on its own, and prints the variables that point a provider at it.

use std::net::SocketAddr;
use std::time::Duration;

use clap::Parser;
use tetra_ovh_sim::{self as sim, Fault, Options, Simulator};

/// Simulates OVHcloud's API, in memory.
#[derive(Parser)]
struct Arguments {
    /// The address to listen on; port 0 takes a free one
    #[arg(long, default_value = "127.0.0.1:0")]
    listen: SocketAddr,
    /// How long each creation, change and deletion takes
    #[arg(long, default_value_t = 500)]
    delay_ms: u64,
    /// Items in each page of a list
    #[arg(long, default_value_t = 100)]
    page_size: usize,
    /// Seconds by which the simulator's clock is ahead
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    clock_skew: i64,
    /// A fault to inject, such as '{"method":"POST","route":"/compute/instance","effect":"lose_reply"}'
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Fault>(text))]
    fault: Vec<Fault>,
    /// Print a line for each call
    #[arg(long)]
    log: bool,
}

fn main() -> anyhow::Result<()> {
    let Arguments { listen, delay_ms, page_size, clock_skew, fault, log } = Arguments::parse();
    let simulator = Simulator::start(Options {
        listen,
        delay: Duration::from_millis(delay_ms),
        page_size,
        clock_skew,
        ..Options::default()
    })?;
    fault.into_iter().for_each(|fault| simulator.inject(fault));
    println!(
        "export OVH_ENDPOINT={} OVH_APPLICATION_KEY={} OVH_APPLICATION_SECRET={} OVH_CONSUMER_KEY={} \
         OVH_CLOUD_PROJECT_SERVICE={}",
        simulator.endpoint(),
        sim::APPLICATION_KEY,
        sim::APPLICATION_SECRET,
        sim::CONSUMER_KEY,
        sim::PROJECT,
    );
    loop {
        std::thread::sleep(Duration::from_millis(50));
        for call in simulator.take_calls().iter().filter(|_| log) {
            println!("{} {}", call.request.method, call.request.target);
        }
    }
}

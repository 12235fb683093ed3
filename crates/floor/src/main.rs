//! The benchmark's floor: a provider that does no work, because it has every answer ready.
//!
//! With `FLOOR_RECORD`, the path of tetra, it passes each call on and adds the answer to the file `FLOOR_ANSWERS`.
//! Without, it answers from that file. So the CLI gets the real schemas and values, byte for byte.

#[cfg(unix)]
mod answers;
#[cfg(unix)]
mod plugin;
#[cfg(unix)]
mod recorder;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    #[cfg(unix)]
    return plugin::serve().await;
    #[cfg(not(unix))]
    anyhow::bail!("the benchmark needs Linux");
}

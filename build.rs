//! Compiles `proto/` with protox, so that building needs no `protoc`, and says how to link.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    // Relocating the program's tables would cost a hundred page faults at every start. The upstream providers, like
    // most Go programs, are linked at a fixed address too.
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if env::var("TARGET")?.ends_with("-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=proto");
    let served = protox::compile(["tfplugin6.proto", "plugin.proto"], ["proto"])?;
    tonic_prost_build::configure().build_client(false).compile_fds(served)?;
    let called = protox::compile(["etcd.proto"], ["proto"])?;
    tonic_prost_build::configure().build_server(false).compile_fds(called)?;
    Ok(())
}

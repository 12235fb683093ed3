#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let program = std::env::args().next().unwrap_or_default();
    let name = program.rsplit("terraform-provider-").next().and_then(|it| it.split('_').next()).unwrap_or_default();
    let provider = tetra::providers::find(name).ok_or_else(|| anyhow::anyhow!("no provider is called {name}"))?;
    tetra::protocol::serve_plugin(provider).await
}

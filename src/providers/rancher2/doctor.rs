//! What `tetra doctor` says of Rancher.

use crate::clients::rancher2::Client;
use crate::clients::rancher2::norman::NODE_TEMPLATES;
use crate::clients::rancher2::settings::Settings;
use crate::framework::doctor::{Report, Setting};
use crate::transport::tls::Pem;
use crate::transport::{ErrorKind, Result, url};

pub async fn examine(settings: Result<Settings>) -> Option<Report> {
    match settings {
        Ok(settings) => {
            let shown = describe(&settings);
            if shown.is_empty() { None } else { Some(Report { settings: shown, login: log_in(&settings).await }) }
        }
        Err(error) => Some(Report { settings: Vec::new(), login: Err(error) }),
    }
}

fn describe(settings: &Settings) -> Vec<Setting> {
    let Settings { api_url, access_key, secret_key, token_key, ca_certs, insecure, bootstrap, .. } = settings;
    let server = settings.root().map_or("(not a URL)".into(), |root| url::redacted(&root));
    let path_or_pem = |value: &str| if Pem::is_inline(value) { "(PEM text)".into() } else { value.to_owned() };
    let shown = [
        api_url.as_ref().map(|it| Setting::plain("api_url", server, it.origin)),
        token_key.as_ref().map(|it| Setting::secret("token_key", it.origin)),
        access_key.as_ref().map(|it| Setting::secret("access_key", it.origin)),
        secret_key.as_ref().map(|it| Setting::secret("secret_key", it.origin)),
        ca_certs.as_ref().map(|it| Setting::plain("ca_certs", path_or_pem(&it.value), it.origin)),
        insecure.as_ref().map(|it| Setting::plain("insecure", it.value, it.origin)),
        bootstrap.as_ref().map(|it| Setting::plain("bootstrap", it.value, it.origin)),
    ];
    shown.into_iter().flatten().collect()
}

async fn log_in(settings: &Settings) -> Result<String> {
    let client = Client::new(settings)?;
    // Unlike an apply, this does not wait for a server that is down.
    client.ping().await?;
    let version = client.server_version().await?;
    let templates = match client.objects(&NODE_TEMPLATES).list(&[]).await {
        Ok(templates) => format!("it can see {} node templates", templates.len()),
        Err(error) if error.is(ErrorKind::Unsupported) => "this release has no node templates".into(),
        Err(error) => return Err(error),
    };
    Ok(format!("Rancher {version} accepts the API key; {templates}"))
}

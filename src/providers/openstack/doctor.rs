//! What `tetra doctor` says about OpenStack.

use crate::clients::openstack::config::{self, Block, Effective, Environment};
use crate::clients::openstack::settings::Settings;
use crate::clients::openstack::{ServiceType, Session, Token};
use crate::framework::doctor::{Report, Setting};
use crate::transport::{Result, url};

pub async fn examine(environment: &Environment) -> Option<Report> {
    if !config::is_configured(environment) {
        return None;
    }
    let resolution = config::resolve(&Block::default(), environment);
    let mut settings: Vec<_> = resolution.effective.into_iter().map(describe).collect();
    let login = log_in(resolution.settings, &mut settings).await;
    Some(Report { settings, login })
}

fn describe(Effective { name, value, origin, overrides }: Effective) -> Setting {
    let losers: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    match losers.as_slice() {
        [] => Setting::plain(name, value, origin),
        _ => Setting::plain(name, value, format!("{origin}, overriding {}", losers.join(" and "))),
    }
}

/// Adds the address of each service to `shown`.
async fn log_in(settings: Result<Settings>, shown: &mut Vec<Setting>) -> Result<String> {
    let mut settings = settings?;
    // Someone is waiting for the verdict.
    settings.http.retry.retries = Some(settings.http.retry.retries.unwrap_or(1).min(1));
    let session = Session::new(settings)?;
    session.log_in_by_steps().await?;
    let token = session.token().await?;
    let (mut reachable, mut first_failure) = (0, None);
    for service in ServiceType::ALL {
        match session.service(service, None).await {
            Ok(found) => {
                reachable += usize::from(service != ServiceType::Identity);
                let is_overridden = session.settings().services.get(&service).is_some_and(|own| own.location.is_some());
                let origin = if is_overridden { "its override" } else { "the service catalog" };
                shown.push(Setting::plain(
                    format!("{} endpoint", service.name()),
                    url::redacted(found.endpoint()),
                    origin,
                ));
            }
            Err(error) => {
                let is_listed = token.catalog.iter().any(|entry| service.is_listed_as(&entry.service_type));
                first_failure = first_failure.or(is_listed.then_some(error));
            }
        }
    }
    // A cloud may lack any one service, but a region or interface that has none of them is a mistake.
    match first_failure {
        Some(error) if reachable == 0 && token.project.is_some() => Err(error.context("the login works, but")),
        _ => Ok(identity(&token)),
    }
}

fn identity(token: &Token) -> String {
    let Some(user) = &token.user else { return "logged in".to_owned() };
    let scope = match (&token.project, &token.domain) {
        (Some(project), _) => format!("in project {} ({})", project.name, project.id),
        (None, Some(domain)) => format!("in domain {} ({})", domain.name, domain.id),
        (None, None) if token.system => "with system scope".to_owned(),
        (None, None) => {
            return format!("logged in as {} with no project; set OS_PROJECT_NAME to manage one", user.name);
        }
    };
    let mut roles: Vec<_> = token.roles.iter().map(|role| role.name.as_str()).collect();
    roles.sort_unstable();
    format!("logged in as {} {scope}, with the roles {}", user.name, roles.join(", "))
}

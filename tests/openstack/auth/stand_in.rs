//! What the lab cannot run: Identity v2.0, an OpenID Connect provider, and Keystone's federation endpoint.
//!
//! They follow the Identity API references and RFC 6749, and hand out a real token of the lab.

use std::collections::HashMap;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use serde_json::{Value, json};
use tetra_harness::{block_on, http_client};

use crate::support::{Service, User, lab};

pub const ACCESS_TOKEN: &str = "issued-access-token";

#[derive(Clone)]
struct Cloud {
    url: String,
    token: String,
    user_id: String,
    project_id: String,
    volumes: String,
}

/// Gives its URL. Every login is as `user`.
pub fn start(user: &User) -> String {
    let listener = block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let cloud = Cloud {
        url: url.clone(),
        token: user.api.token.clone(),
        user_id: user.id.clone(),
        project_id: user.project_id.clone(),
        volumes: user.api.endpoint(Service::Volume).to_owned(),
    };
    let app = Router::new()
        .route("/legacy/v2.0/tokens", post(v2_login))
        .route("/.well-known/openid-configuration", get(discovery))
        .route("/token", post(grant))
        .route("/v3/OS-FEDERATION/identity_providers/corp/protocols/openid/auth", post(federated_login))
        .route("/v3/auth/tokens", post(pass_to_keystone));
    block_on(async { drop(tokio::spawn(axum::serve(listener, app.with_state(cloud)).into_future())) });
    url
}

fn keystone_refusal(message: &str) -> Response {
    (StatusCode::UNAUTHORIZED, Json(json!({"error": {"code": 401, "title": "Unauthorized", "message": message}})))
        .into_response()
}

async fn v2_login(State(cloud): State<Cloud>, Json(body): Json<Value>) -> Response {
    let accepted = [
        json!({"passwordCredentials": {"username": "old", "password": "v2-secret"}, "tenantName": "attic"}),
        json!({"token": {"id": "v2-token"}, "tenantName": "attic"}),
    ];
    if !accepted.contains(&body["auth"]) {
        return keystone_refusal("Invalid user / password");
    }
    let service = |kind: &str, url: &str| json!({"type": kind, "name": kind, "endpoints": [{"region": lab::REGION, "publicURL": url}]});
    // As on clouds of that age, Cinder's retired API comes first.
    let catalog = [
        service("identity", &lab::auth_url().replace("/v3", "/v2.0")),
        service("volumev2", &cloud.volumes.replace("/v3/", "/v2/")),
        service("volumev3", &cloud.volumes),
    ];
    let token = json!({"id": cloud.token, "issued_at": "2020-01-01T00:00:00.000000", "expires": "2099-01-01T00:00:00Z",
        "tenant": {"id": cloud.project_id, "name": "attic"}});
    let user = json!({"id": cloud.user_id, "name": "old", "roles": [{"name": "member"}]});
    Json(json!({"access": {"token": token, "user": user, "serviceCatalog": catalog}})).into_response()
}

async fn discovery(State(cloud): State<Cloud>) -> Json<Value> {
    Json(json!({"issuer": cloud.url, "token_endpoint": format!("{}/token", cloud.url)}))
}

async fn grant(headers: HeaderMap, Form(form): Form<HashMap<String, String>>) -> Response {
    let field = |name| form.get(name).map_or("", String::as_str);
    let refusal =
        |status, error, text| (status, Json(json!({"error": error, "error_description": text}))).into_response();
    // ci:client-secret
    if headers.get("authorization").is_none_or(|value| value != "Basic Y2k6Y2xpZW50LXNlY3JldA==") {
        return refusal(StatusCode::UNAUTHORIZED, "invalid_client", "Unknown client or secret");
    }
    match (field("grant_type"), field("scope"), field("username"), field("password")) {
        ("client_credentials", "openid profile", "", "") | ("password", "openid profile", "ann", "ann-secret") => {
            Json(json!({"access_token": ACCESS_TOKEN, "token_type": "Bearer", "expires_in": 300})).into_response()
        }
        _ => refusal(StatusCode::BAD_REQUEST, "invalid_grant", "Not granted"),
    }
}

async fn federated_login(State(cloud): State<Cloud>, headers: HeaderMap) -> Response {
    if headers.get("authorization").is_none_or(|value| *value != format!("Bearer {ACCESS_TOKEN}")) {
        return keystone_refusal("The request you have made requires authentication.");
    }
    let unscoped = json!({"token": {"methods": ["openid"], "user": {"id": cloud.user_id}}});
    (StatusCode::CREATED, [("x-subject-token", cloud.token)], Json(unscoped)).into_response()
}

async fn pass_to_keystone(Json(body): Json<Value>) -> Response {
    let reply = http_client().post(format!("{}/auth/tokens", lab::auth_url())).json(&body).send().await.unwrap();
    (reply.status(), reply.headers().clone(), reply.bytes().await.unwrap()).into_response()
}

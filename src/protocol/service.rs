//! The provider's gRPC methods: each decodes its request, calls the framework and encodes the reply.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use futures_util::stream::{self, BoxStream, StreamExt};
use tonic::{Request, Response, Status};

use super::peer::Peer;
use super::reply::{answer, decode, decode_stored, encode, find, identity, path};
use super::unserved::Shown;
use super::{hints, schema, wire};
use crate::framework::{Catalog, LookupType, Private, Stored};
use crate::model::{Step, Value};
use crate::transport::shared_reads;

const CAPABILITIES: Option<wire::ServerCapabilities> = Some(wire::ServerCapabilities {
    plan_destroy: true,
    get_provider_schema_optional: true,
    move_resource_state: true,
});

type Reply<T> = Result<Response<T>, Status>;

pub struct ProviderService;

/// The session of the connection that the request came on, and its message.
fn open<T>(request: Request<T>) -> Result<(Arc<Peer>, T), Status> {
    Ok((peer_of(&request)?, request.into_inner()))
}

fn peer_of<T>(request: &Request<T>) -> Result<Arc<Peer>, Status> {
    request.extensions().get::<Arc<Peer>>().cloned().ok_or_else(|| Status::internal("the connection has no session"))
}

fn by_name<T, U>(types: &BTreeMap<&str, T>, describe: impl Fn(&T) -> U) -> HashMap<String, U> {
    types.iter().map(|(name, it)| ((*name).to_owned(), describe(it))).collect()
}

fn names<T>(types: &BTreeMap<&str, T>) -> Vec<wire::metadata_response::Name> {
    types.keys().map(|name| wire::metadata_response::Name { name: (*name).to_owned() }).collect()
}

async fn validate_lookup(
    request: Request<wire::ConfigRequest>,
    kind: for<'a> fn(&'a Catalog) -> &'a BTreeMap<&'static str, LookupType>,
) -> Reply<wire::DiagnosticsResponse> {
    let (session, request) = open(request)?;
    let ((), diagnostics) = answer(("validate", &request.type_name.clone()), &session, |session, exchange| {
        Box::pin(async move {
            let lookup = find(kind(&session.catalog), &request.type_name)?;
            let config = exchange.decode(lookup.schema(), request.config)?;
            lookup.validate(&config, &mut exchange.diagnostics);
            Ok(())
        })
    })
    .await;
    Ok(Response::new(wire::DiagnosticsResponse { diagnostics }))
}

/// Answers a call about the type that `$request.$name` names. The body gives the reply without its diagnostics.
macro_rules! about {
    ($action:literal, $request:ident.$name:ident in $kind:ident, |$found:ident, $session:ident, $exchange:ident| $body:expr) => {{
        let (session, $request) = open($request)?;
        let (mut reply, diagnostics) = answer(($action, &$request.$name.clone()), &session, |$session, $exchange| {
            Box::pin(async move {
                let $found = find(&$session.catalog.$kind, &$request.$name)?;
                Ok($body)
            })
        })
        .await;
        reply.diagnostics = diagnostics;
        Ok(Response::new(reply))
    }};
}

#[tonic::async_trait]
impl wire::provider_server::Provider for ProviderService {
    async fn get_metadata(&self, request: Request<wire::Empty>) -> Reply<wire::MetadataResponse> {
        let catalog = &open(request)?.0.catalog;
        Ok(Response::new(wire::MetadataResponse {
            server_capabilities: CAPABILITIES,
            resources: names(&catalog.resources),
            data_sources: names(&catalog.data_sources),
            ephemeral_resources: names(&catalog.ephemerals),
            list_resources: names(&catalog.lists),
            functions: names(&catalog.functions),
        }))
    }

    async fn get_provider_schema(&self, request: Request<wire::Empty>) -> Reply<wire::SchemaResponse> {
        let peer = open(request)?.0;
        let (catalog, view) = (&peer.catalog, &peer.view);
        let of_lookup = |lookup: &LookupType| schema::of_object(lookup.schema());
        Ok(Response::new(wire::SchemaResponse {
            server_capabilities: CAPABILITIES,
            provider: Some(schema::of_settings(view)),
            resource_schemas: by_name(&catalog.resources, |it| schema::of_resource(it, view)),
            data_source_schemas: by_name(&catalog.data_sources, |it| schema::of_data_source(it, view)),
            ephemeral_resource_schemas: by_name(&catalog.ephemerals, of_lookup),
            list_resource_schemas: by_name(&catalog.lists, of_lookup),
            functions: by_name(&catalog.functions, schema::of_function),
        }))
    }

    /// Always served: they are no part of state or plans, and Terraform cannot show a stored identity without them.
    async fn get_resource_identity_schemas(
        &self,
        request: Request<wire::Empty>,
    ) -> Reply<wire::IdentitySchemasResponse> {
        let identity_schemas = by_name(&open(request)?.0.catalog.resources, schema::of_identity);
        Ok(Response::new(wire::IdentitySchemasResponse { identity_schemas }))
    }

    async fn get_functions(&self, request: Request<wire::Empty>) -> Reply<wire::FunctionsResponse> {
        let functions = by_name(&open(request)?.0.catalog.functions, schema::of_function);
        Ok(Response::new(wire::FunctionsResponse { functions }))
    }

    async fn validate_provider_config(
        &self,
        request: Request<wire::ValidateProviderRequest>,
    ) -> Reply<wire::ValidateProviderResponse> {
        let (session, request) = open(request)?;
        let ((), diagnostics) = answer(("validate", session.catalog.name), &session, |session, exchange| {
            Box::pin(async move {
                let config = exchange.decode(&session.catalog.settings, request.config)?;
                session.validate(&config, &mut exchange.diagnostics);
                Ok(())
            })
        })
        .await;
        Ok(Response::new(wire::ValidateProviderResponse { diagnostics }))
    }

    async fn configure_provider(&self, request: Request<wire::ConfigureRequest>) -> Reply<wire::DiagnosticsResponse> {
        let (session, request) = open(request)?;
        let ((), diagnostics) = answer(("configure", session.catalog.name), &session, |session, exchange| {
            Box::pin(async move {
                session.view.learn_from(&decode(request.config.clone())?);
                let config = exchange.decode(&session.catalog.settings, request.config)?;
                session.open_journal(&config, &request.terraform_version);
                session.configure(config, &mut exchange.diagnostics).await;
                Ok(())
            })
        })
        .await;
        Ok(Response::new(wire::DiagnosticsResponse { diagnostics }))
    }

    async fn stop_provider(&self, request: Request<wire::Empty>) -> Reply<wire::Empty> {
        tracing::debug!("asked to stop");
        open(request)?.0.stop.cancel();
        Ok(Response::new(wire::Empty {}))
    }

    async fn validate_resource_config(
        &self,
        request: Request<wire::ValidateResourceRequest>,
    ) -> Reply<wire::DiagnosticsResponse> {
        about!("validate", request.type_name in resources, |resource, session, exchange| {
            let config = exchange.decode(resource.schema(), request.config)?;
            let allows_write_only = request.client_capabilities.is_some_and(|it| it.write_only_attributes_allowed);
            resource.validate(&config, allows_write_only, &mut exchange.diagnostics);
            wire::DiagnosticsResponse::default()
        })
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<wire::UpgradeRequest>,
    ) -> Reply<wire::UpgradeStateResponse> {
        about!("open the state of", request.type_name in resources, |resource, session, _exchange| {
            let state = resource.upgrade(request.version, decode_stored(request.raw_state)?)?;
            session.saw_in_state(resource, &state);
            let upgraded_state = Shown::new(&session.view, resource).value(state);
            wire::UpgradeStateResponse { upgraded_state, diagnostics: Vec::new() }
        })
    }

    async fn upgrade_resource_identity(
        &self,
        request: Request<wire::UpgradeRequest>,
    ) -> Reply<wire::UpgradeIdentityResponse> {
        about!("open the identity of", request.type_name in resources, |resource, session, _exchange| {
            let upgraded_identity = identity(resource, &decode_stored(request.raw_state)?);
            wire::UpgradeIdentityResponse { upgraded_identity, diagnostics: Vec::new() }
        })
    }

    async fn read_resource(&self, request: Request<wire::ReadRequest>) -> Reply<wire::ReadResponse> {
        let peer = peer_of(&request)?;
        about!("read", request.type_name in resources, |resource, session, exchange| {
            let value = exchange.decode(resource.schema(), request.current_state)?;
            let shown = Shown::new(&session.view, resource);
            let stored = shown.before_read(value, Private::decode(&request.private));
            let reading = resource.read(session, stored, &mut exchange.diagnostics);
            let read = shared_reads::hinted(hints::of(peer, resource.name), reading).await;
            let Stored { value, private } = shown.after_read(read);
            wire::ReadResponse {
                new_identity: shown.identity(&value),
                new_state: shown.value(value),
                private: private.encode(),
                diagnostics: Vec::new(),
            }
        })
    }

    async fn plan_resource_change(&self, request: Request<wire::PlanRequest>) -> Reply<wire::PlanResponse> {
        about!("plan", request.type_name in resources, |resource, session, exchange| {
            let value = exchange.decode(resource.schema(), request.prior_state)?;
            let (shown, private) = (Shown::new(&session.view, resource), Private::decode(&request.prior_private));
            let prior = Stored { value: shown.whole(value, &private), private };
            let config = exchange.decode(resource.schema(), request.config)?;
            let planned = resource.plan(session, prior, config, &mut exchange.diagnostics).await;
            wire::PlanResponse {
                planned_identity: shown.identity(&planned.object.value),
                planned_state: shown.value(planned.object.value),
                planned_private: planned.object.private.encode(),
                requires_replace: planned.replacing.into_iter().map(|name| path(&name.into())).collect(),
                legacy_type_system: session.view.needs_legacy_rules(resource),
                diagnostics: Vec::new(),
            }
        })
    }

    async fn apply_resource_change(&self, request: Request<wire::ApplyRequest>) -> Reply<wire::ApplyResponse> {
        about!("apply", request.type_name in resources, |resource, session, exchange| {
            let (shown, private) = (Shown::new(&session.view, resource), Private::decode(&request.planned_private));
            let prior = shown.whole(exchange.decode(resource.schema(), request.prior_state)?, &private);
            let value = exchange.decode(resource.schema(), request.planned_state)?;
            let planned = Stored { value: shown.whole(value, &private), private };
            let config = exchange.decode(resource.schema(), request.config)?;
            let applied = resource.apply(session, prior, planned, config, &mut exchange.diagnostics).await;
            let applied = shown.after_apply(applied);
            wire::ApplyResponse {
                new_identity: shown.identity(&applied.value),
                new_state: shown.value(applied.value),
                private: applied.private.encode(),
                legacy_type_system: session.view.needs_legacy_rules(resource),
                diagnostics: Vec::new(),
            }
        })
    }

    async fn import_resource_state(&self, request: Request<wire::ImportRequest>) -> Reply<wire::ImportResponse> {
        about!("import", request.type_name in resources, |resource, session, _exchange| {
            let mut seed = match decode(request.identity.and_then(|it| it.identity_data))? {
                Value::Null => resource.import_id(&request.id)?,
                given => resource.import_identity(&given)?,
            };
            if session.view.names_write_only(resource) {
                seed.expect_write_only();
            }
            let Stored { value, private } = seed;
            let shown = Shown::new(&session.view, resource);
            let imported = wire::import_response::Imported {
                type_name: request.type_name,
                identity: shown.identity(&value),
                state: shown.value(value),
                private: private.encode(),
            };
            wire::ImportResponse { imported_resources: vec![imported], diagnostics: Vec::new() }
        })
    }

    async fn move_resource_state(&self, request: Request<wire::MoveRequest>) -> Reply<wire::MoveResponse> {
        about!("move to", request.target_type_name in resources, |resource, session, _exchange| {
            let state = decode_stored(request.source_state)?;
            let state = resource.move_from(&request.source_type_name, request.source_schema_version, state)?;
            let shown = Shown::new(&session.view, resource);
            wire::MoveResponse {
                target_identity: shown.identity(&state),
                target_state: shown.value(state),
                target_private: request.source_private,
                diagnostics: Vec::new(),
            }
        })
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<wire::ConfigRequest>,
    ) -> Reply<wire::DiagnosticsResponse> {
        validate_lookup(request, |catalog| &catalog.data_sources).await
    }

    async fn read_data_source(&self, request: Request<wire::ConfigRequest>) -> Reply<wire::DataSourceResponse> {
        about!("look up", request.type_name in data_sources, |source, session, exchange| {
            let config = exchange.decode(source.schema(), request.config)?;
            let found = source.read(session, config.clone(), &mut exchange.diagnostics).await;
            let state = found.and_then(|found| encode(session.view.result(source, &config, found)));
            wire::DataSourceResponse { state, diagnostics: Vec::new() }
        })
    }

    async fn validate_ephemeral_resource_config(
        &self,
        request: Request<wire::ConfigRequest>,
    ) -> Reply<wire::DiagnosticsResponse> {
        validate_lookup(request, |catalog| &catalog.ephemerals).await
    }

    async fn open_ephemeral_resource(&self, request: Request<wire::ConfigRequest>) -> Reply<wire::OpenResponse> {
        about!("open", request.type_name in ephemerals, |ephemeral, session, exchange| {
            let config = exchange.decode(ephemeral.schema(), request.config)?;
            let opened = ephemeral.open(session, config, &mut exchange.diagnostics).await.unwrap_or_default();
            let (result, private) = (encode(opened.value), opened.private.encode());
            wire::OpenResponse { result, private, diagnostics: Vec::new() }
        })
    }

    async fn close_ephemeral_resource(&self, request: Request<wire::CloseRequest>) -> Reply<wire::DiagnosticsResponse> {
        about!("close", request.type_name in ephemerals, |ephemeral, session, exchange| {
            ephemeral.close(session, Private::decode(&request.private), &mut exchange.diagnostics).await;
            wire::DiagnosticsResponse::default()
        })
    }

    async fn validate_list_resource_config(
        &self,
        request: Request<wire::ConfigRequest>,
    ) -> Reply<wire::DiagnosticsResponse> {
        validate_lookup(request, |catalog| &catalog.lists).await
    }

    type ListResourceStream = BoxStream<'static, Result<wire::ListEvent, Status>>;

    async fn list_resource(&self, request: Request<wire::ListRequest>) -> Reply<Self::ListResourceStream> {
        let (session, request) = open(request)?;
        let (mut events, diagnostics) = answer(("list", &request.type_name.clone()), &session, |session, exchange| {
            Box::pin(async move {
                let resource = find(&session.catalog.resources, &request.type_name)?;
                let list = find(&session.catalog.lists, &request.type_name)?;
                let filter = exchange.decode(list.schema(), request.config)?;
                let limit = usize::try_from(request.limit).ok().filter(|limit| *limit > 0).unwrap_or(usize::MAX);
                let in_full = request.include_resource_object;
                let found = resource.query((list, filter), (limit, in_full), session, &mut exchange.diagnostics).await;
                let shown = Shown::new(&session.view, resource);
                let event = |(display_name, object): (String, Value)| wire::ListEvent {
                    display_name,
                    identity: identity(resource, &object),
                    resource_object: in_full.then_some(object).and_then(|object| shown.value(object)),
                    diagnostics: Vec::new(),
                };
                Ok(found.into_iter().map(event).collect::<Vec<_>>())
            })
        })
        .await;
        match events.first_mut() {
            Some(first) => first.diagnostics = diagnostics,
            None if !diagnostics.is_empty() => events.push(wire::ListEvent { diagnostics, ..Default::default() }),
            None => {}
        }
        Ok(Response::new(stream::iter(events).map(Ok).boxed()))
    }

    async fn call_function(&self, request: Request<wire::CallRequest>) -> Reply<wire::CallResponse> {
        let (session, request) = open(request)?;
        let (mut reply, diagnostics) = answer(("call", &request.name.clone()), &session, |session, _| {
            Box::pin(async move {
                let function = find(&session.catalog.functions, &request.name)?;
                let arguments = request.arguments.into_iter().map(|it| decode(Some(it))).collect::<Result<_, _>>()?;
                Ok(match function.call(arguments) {
                    Ok(result) => wire::CallResponse { result: encode(result), error: None },
                    Err(error) => {
                        let is_blamed = |name: &String| error.path.0.first() == Some(&Step::Attribute(name.clone()));
                        let blamed = (0..).zip(&function.parameters.attributes).find(|(_, it)| is_blamed(&it.name));
                        let (text, function_argument) = (error.cause.to_string(), blamed.map(|(position, _)| position));
                        wire::CallResponse {
                            result: None,
                            error: Some(wire::call_response::Error { text, function_argument }),
                        }
                    }
                })
            })
        })
        .await;
        if let Some(failure) = diagnostics.into_iter().next() {
            reply.error = Some(wire::call_response::Error { text: failure.detail, function_argument: None });
        }
        Ok(Response::new(reply))
    }
}

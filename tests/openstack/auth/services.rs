//! What the client makes of each real service's paging, errors and microversions.

use std::collections::BTreeMap;

use serde_json::json;
use tetra::clients::openstack::config::{self, Block};
use tetra::clients::openstack::{self, Kind, Microversion, NO_FILTER, ServiceType, Session};
use tetra::transport::http::Method;
use tetra::transport::{ErrorKind, shared_reads};
use tetra_harness::{Fault, Rule, block_on};

use crate::support::{Project, Service, User, lab, unique};

const ABSENT: &str = "00000000-0000-4000-8000-000000000000";

fn service(user: &User, service: ServiceType) -> openstack::Service {
    service_with(user, service, BTreeMap::new())
}

fn service_with(user: &User, service: ServiceType, endpoint_overrides: BTreeMap<String, String>) -> openstack::Service {
    let settings = [("auth_url", lab::auth_url()), ("token", &user.api.token)];
    let block =
        Block { settings: settings.map(|(name, value)| (name.into(), value.into())).into(), endpoint_overrides };
    let session = Session::new(config::resolve(&block, &Default::default()).settings.unwrap()).unwrap();
    block_on(session.service(service, None)).unwrap()
}

#[test]
fn every_page_is_read() {
    let project = Project::new();
    let (admin, name) = (project.admin(), unique("paged"));
    let domain = admin.api.create(Service::Identity, "/domains", "domain", json!({"name": name}));
    for number in 0..3 {
        admin.api.post(Service::Network, "/v2.0/networks", json!({"network": {"name": name}}));
        admin.api.post(Service::Image, "/v2/images", json!({"name": name}));
        admin.api.post(Service::Volume, "/volumes", json!({"volume": {"name": name, "size": 1}}));
        admin.api.post(
            Service::Identity,
            "/projects",
            json!({"project": {"name": format!("{name}{number}"), "domain_id": domain}}),
        );
    }
    for (kind, path, filter) in [
        (ServiceType::Network, "networks", ("name", name.as_str())),
        (ServiceType::Image, "images", ("name", &name)),
        (ServiceType::BlockStorage, "volumes", ("name", &name)),
        (ServiceType::Identity, "projects", ("domain_id", &domain)),
        (ServiceType::Compute, "flavors", ("is_public", "true")),
    ] {
        let found = block_on(service(admin, kind).list(&[path], path, &[filter, ("limit", "2")])).unwrap();
        assert!(found.len() == 3 || path == "flavors" && found.len() > 3, "{path}: {found:?}");
    }
}

#[test]
fn refreshes_and_polls_share_lists_until_a_write() {
    const SCOPES: Kind = Kind::new(ServiceType::Network, "address-scopes", "address_scope", "address_scopes");
    let project = Project::new();
    let (neutron, _) = project.member().behind_proxy(Service::Network);
    let overrides = [("network".to_owned(), neutron.url())].into();
    let scopes = service_with(project.member(), ServiceType::Network, overrides).collection(SCOPES.listed_in_full());
    let create = || block_on(scopes.create(json!({"name": "old", "ip_version": 4}))).unwrap();
    let ids: Vec<_> = (0..14).map(|_| create()["id"].as_str().unwrap().to_owned()).collect();
    let refresh = |id: &str| block_on(shared_reads::refreshing(scopes.get(id)));

    ids.iter().cycle().take(60).for_each(|id| assert_eq!(refresh(id).unwrap()["id"], **id));
    assert!(neutron.matching("GET", "*").len() <= 25);
    assert!(refresh(ABSENT).unwrap_err().is(ErrorKind::NotFound));
    block_on(scopes.update(&ids[0], json!({"name": "new"}))).unwrap();
    assert_eq!(refresh(&ids[0]).unwrap()["name"], "new");
    assert_eq!(block_on(shared_reads::List::some(&scopes, &ids[..3])).unwrap().len(), 3);
}

#[test]
fn only_a_missing_object_is_not_found() {
    let project = Project::new();
    for (kind, collection, says) in [
        (ServiceType::BlockStorage, &["volumes"][..], "could not be found"),
        (ServiceType::Compute, &["servers"], "could not be found"),
        (ServiceType::Identity, &["users"], "Could not find user"),
        (ServiceType::Image, &["images"], "No image found"),
        (ServiceType::LoadBalancer, &["lbaas", "pools"], "not found"),
        (ServiceType::Network, &["ports"], "could not be found"),
    ] {
        let service = service(project.admin(), kind);
        let error = block_on(service.get(&[collection, &[ABSENT]].concat())).unwrap_err();
        assert!(
            error.is(ErrorKind::NotFound) && error.message.contains(says) && error.request_id.is_some(),
            "{error:?}"
        );
        // As with an endpoint whose URL is wrong.
        let error = block_on(service.get(&["wrong", ABSENT])).unwrap_err();
        assert!(!error.is(ErrorKind::NotFound), "{error:?}");
    }
    let swift = service(project.admin(), ServiceType::ObjectStore);
    assert!(block_on(swift.get(&["absent"])).unwrap_err().is(ErrorKind::NotFound));
}

#[test]
fn an_exceeded_quota_is_named_and_not_waited_out() {
    let (project, admin) = (Project::new(), lab::admin());
    admin.put(Service::Network, &format!("/v2.0/quotas/{}", project.id), json!({"quota": {"network": 0}}));
    admin.put(Service::Volume, &format!("/os-quota-sets/{}", project.id), json!({"quota_set": {"volumes": 0}}));
    for (kind, path, body) in [
        (ServiceType::Network, "networks", json!({"network": {}})),
        (ServiceType::BlockStorage, "volumes", json!({"volume": {"size": 1}})),
    ] {
        let service = service(project.member(), kind);
        let error = block_on(service.send(service.request(Method::POST, &[path]).unwrap().json(&body))).err().unwrap();
        assert!(error.is(ErrorKind::Invalid) && error.to_string().contains("quota is used up"), "{error:?}");
        assert!(
            block_on(service.list(&[path], path, NO_FILTER)).unwrap().iter().all(|it| it["project_id"] != project.id)
        );
    }
}

#[test]
fn microversions_are_negotiated() {
    let project = Project::new();
    for (kind, major, path) in [(ServiceType::Compute, 2, "servers"), (ServiceType::BlockStorage, 3, "volumes")] {
        let (service, future) = (service(project.member(), kind), Microversion(major, 999));
        assert_eq!(
            block_on(service.up_to(Microversion(major, 42))).unwrap().microversion(),
            Some(Microversion(major, 42))
        );
        let refusal = block_on(service.requiring(future, "time travel")).err().unwrap();
        assert!(refusal.is(ErrorKind::Unsupported) && refusal.message.contains("stops at"), "{refusal}");
        assert_eq!(block_on(service.at(future).get(&[path])).unwrap_err().status, Some(406));
        block_on(block_on(service.up_to(future)).unwrap().get(&[path])).unwrap();
    }
}

#[test]
fn without_a_version_document_the_406_tells() {
    let project = Project::new();
    for (kind, lab_service, key, major) in [
        (ServiceType::Compute, Service::Compute, "compute", 2),
        (ServiceType::BlockStorage, Service::Volume, "volumev3", 3),
    ] {
        let newest =
            |service: openstack::Service| block_on(service.up_to(Microversion(major, 999))).unwrap().microversion();
        let expected = newest(service(project.member(), kind));
        let api = &project.member().api;
        for (status, is_message_kept) in [(404, true), (503, true), (500, false)] {
            let (proxy, _) = project.member().behind_proxy(lab_service);
            proxy.add(Rule::new("GET", "*/", Fault::status(status)).always());
            if !is_message_kept {
                proxy.rewrite("maximum is", "");
            }
            let endpoint = api.endpoint(lab_service).replace(&api.origin(lab_service), &proxy.url());
            assert_eq!(newest(service_with(project.member(), kind, [(key.to_owned(), endpoint)].into())), expected);
            assert_eq!(proxy.matching("GET", "*/limits").len(), if is_message_kept { 1 } else { 10 });
            proxy.assert_all_fired();
        }
    }
}

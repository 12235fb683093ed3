//! What links a volume type to a project, and to QoS specs.

use serde_json::json;

use super::{QOS_SPECS, TYPES};
use crate::clients::openstack::link::Evidence;
use crate::clients::openstack::{Link, Service};
use crate::transport::Result;
use crate::transport::http::{Method, StatusCode};

pub fn type_access(service: Service, volume_type: &str, project: &str) -> Result<Link> {
    let post = service.request(Method::POST, &[TYPES.path, volume_type, "action"])?;
    let path = [TYPES.path, volume_type, "os-volume-type-access"].map(str::to_owned).into();
    Ok(Link {
        make: post.clone().json(&json!({"addProjectAccess": {"project": project}})),
        remove: post.json(&json!({"removeProjectAccess": {"project": project}})).repeatable(true),
        success: StatusCode::ACCEPTED,
        evidence: Evidence::Listed { path, key: "volume_type_access", field: "project_id", id: project.into() },
        service,
    })
}

pub fn qos_association(service: Service, qos: &str, volume_type: &str) -> Result<Link> {
    let call = |action| {
        let get = service.request(Method::GET, &[QOS_SPECS.path, qos, action]);
        get.map(|get| get.query("vol_type_id", volume_type).writing())
    };
    let path = [QOS_SPECS.path, qos, "associations"].map(str::to_owned).into();
    Ok(Link {
        make: call("associate")?,
        remove: call("disassociate")?,
        success: StatusCode::ACCEPTED,
        evidence: Evidence::Listed { path, key: "qos_associations", field: "id", id: volume_type.into() },
        service,
    })
}

//! etcd's messages, the method that carries each, and what its refusals mean.

use std::error::Error as _;
use std::time::Duration;

use http::uri::PathAndQuery;
use tokio::time::Instant;
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::Channel;
use tonic::{Code, Status};

use crate::transport::{Error, ErrorKind, Result};

tonic::include_proto!("etcdserverpb");

const LARGEST_REPLY: usize = 256 * 1024 * 1024;
/// A larger page is refused unread, and asked for again with fewer keys.
pub const LARGEST_PAGE_BYTES: usize = 6 * 1024 * 1024;

pub trait Call: prost::Message + Clone + 'static {
    type Reply: prost::Message + Default + 'static;
    const PATH: &'static str;
    const EFFECT: Effect;

    fn largest_reply(&self) -> usize {
        LARGEST_REPLY
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// May write keys.
    Writes,
    /// Changes users, roles or the auth switch, which outdates every JWT.
    ChangesAuth,
}

macro_rules! calls {
    ($($method:literal: $request:ident -> $reply:ident, $effect:ident;)*) => {$(
        impl Call for $request {
            type Reply = $reply;
            const PATH: &'static str = concat!("/etcdserverpb.", $method);
            const EFFECT: Effect = Effect::$effect;
        }
    )*};
}

impl Call for RangeRequest {
    type Reply = RangeResponse;
    const PATH: &'static str = "/etcdserverpb.KV/Range";
    const EFFECT: Effect = Effect::Reads;

    fn largest_reply(&self) -> usize {
        if self.limit > 1 && !self.keys_only { LARGEST_PAGE_BYTES } else { LARGEST_REPLY }
    }
}

calls! {
    "KV/DeleteRange": DeleteRangeRequest -> Acknowledgement, Writes;
    "KV/Txn": TxnRequest -> TxnResponse, Writes;
    "Maintenance/Status": StatusRequest -> StatusResponse, Reads;
    "Auth/Authenticate": AuthenticateRequest -> AuthenticateResponse, Reads;
    "Auth/AuthStatus": AuthStatusRequest -> AuthStatusResponse, Reads;
    "Auth/AuthEnable": AuthEnableRequest -> Acknowledgement, ChangesAuth;
    "Auth/AuthDisable": AuthDisableRequest -> Acknowledgement, ChangesAuth;
    "Auth/UserGet": AuthUserGetRequest -> AuthUserGetResponse, Reads;
    "Auth/UserList": AuthUserListRequest -> AuthUserListResponse, Reads;
    "Auth/UserAdd": AuthUserAddRequest -> Acknowledgement, ChangesAuth;
    "Auth/UserDelete": AuthUserDeleteRequest -> Acknowledgement, ChangesAuth;
    "Auth/UserChangePassword": AuthUserChangePasswordRequest -> Acknowledgement, ChangesAuth;
    "Auth/UserGrantRole": AuthUserGrantRoleRequest -> Acknowledgement, ChangesAuth;
    "Auth/UserRevokeRole": AuthUserRevokeRoleRequest -> Acknowledgement, ChangesAuth;
    "Auth/RoleGet": AuthRoleGetRequest -> AuthRoleGetResponse, Reads;
    "Auth/RoleList": AuthRoleListRequest -> AuthRoleListResponse, Reads;
    "Auth/RoleAdd": AuthRoleAddRequest -> Acknowledgement, ChangesAuth;
    "Auth/RoleDelete": AuthRoleDeleteRequest -> Acknowledgement, ChangesAuth;
    "Auth/RoleGrantPermission": AuthRoleGrantPermissionRequest -> Acknowledgement, ChangesAuth;
    "Auth/RoleRevokePermission": AuthRoleRevokePermissionRequest -> Acknowledgement, ChangesAuth;
}

/// An open connection to one member of the cluster.
#[derive(Clone)]
pub struct Link {
    pub channel: Channel,
    pub address: String,
}

impl Link {
    /// Makes one attempt. The log holds neither the request nor the reply.
    pub async fn send<C: Call>(&self, call: C, token: Option<AsciiMetadataValue>, limit: Duration) -> Result<C::Reply> {
        let largest_reply = call.largest_reply();
        let mut request = tonic::Request::new(call);
        // A member cut off from its leader then refuses at once, where it would otherwise hang.
        request.metadata_mut().insert("hasleader", AsciiMetadataValue::from_static("true"));
        if let Some(token) = token {
            request.metadata_mut().insert("token", token);
        }
        let mut grpc = tonic::client::Grpc::new(self.channel.clone()).max_decoding_message_size(largest_reply);
        let exchange = async {
            grpc.ready().await.map_err(|error| Status::from_error(error.into()))?;
            grpc.unary(request, PathAndQuery::from_static(C::PATH), tonic_prost::ProstCodec::default()).await
        };
        let started = Instant::now();
        let reply = tokio::time::timeout(limit, exchange)
            .await
            .unwrap_or_else(|_| Err(Status::deadline_exceeded(format!("no reply within {limit:?}"))));
        let outcome = reply.as_ref().map_or_else(Status::code, |_| Code::Ok);
        tracing::debug!("etcd {} at {}: {outcome:?} in {:.1?}", C::PATH, self.address, started.elapsed());
        reply.map(tonic::Response::into_inner).map_err(|status| classify(&status, &self.address))
    }
}

/// The refusals that callers act on. etcd gives many of them one gRPC code, so only its words tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UserNotFound,
    RoleNotFound,
    AlreadyExists,
    NotGranted,
    AuthDisabled,
    BadCredentials,
    LoginNeeded,
    /// Users or roles changed after etcd had checked who was asking.
    Outdated,
    RootNeeded,
    RootProtected,
    TooManyOperations,
    RequestTooLarge,
    ReplyTooLarge,
    Compacted,
    OutOfSpace,
    Busy,
}

impl Refusal {
    pub fn of(error: &Error) -> Option<Self> {
        let code = error.code.as_deref()?;
        PHRASES.iter().find(|(phrase, _)| *phrase == code).map(|(_, refusal)| *refusal)
    }

    fn meaning(self) -> (ErrorKind, Option<&'static str>) {
        use ErrorKind::{Conflict, Invalid, Other, Unauthorized, Unavailable};
        match self {
            // Not `NotFound`: etcd says the same when it is the caller whom it does not know.
            Self::UserNotFound => (Invalid, Some("Check that the user, and the one the provider acts as, exist.")),
            Self::RoleNotFound => (Invalid, Some("Create the role first, or refer to its `etcd_role` resource.")),
            Self::AlreadyExists | Self::NotGranted | Self::Compacted => (Conflict, None),
            Self::AuthDisabled | Self::TooManyOperations => (Invalid, None),
            Self::BadCredentials => (Unauthorized, Some("Check the provider's `username` and `password`.")),
            Self::LoginNeeded => {
                (Unauthorized, Some("Give the provider `username` and `password`, or `cert` and `key`."))
            }
            Self::Outdated => (Unauthorized, Some("Others keep changing users or roles. Apply again.")),
            Self::RootNeeded => {
                (Invalid, Some("Create the user `root` with the role `root` first, and name it in `depends_on`."))
            }
            Self::RootProtected => {
                (Invalid, Some("While authentication is enabled, the user `root` and its role `root` must stay."))
            }
            Self::RequestTooLarge => {
                (Invalid, Some("Store less, or raise the server's --max-request-bytes (1.5 MiB)."))
            }
            Self::ReplyTooLarge => (Other, None),
            Self::OutOfSpace => (Other, Some("Compact and defragment the cluster, then run `etcdctl alarm disarm`.")),
            Self::Busy => (Unavailable, None),
        }
    }
}

const PHRASES: &[(&str, Refusal)] = &[
    ("user name not found", Refusal::UserNotFound),
    ("role name not found", Refusal::RoleNotFound),
    ("name already exists", Refusal::AlreadyExists),
    ("is not granted to the", Refusal::NotGranted),
    ("authentication is not enabled", Refusal::AuthDisabled),
    ("authentication failed", Refusal::BadCredentials),
    ("invalid auth token", Refusal::LoginNeeded),
    ("user name is empty", Refusal::LoginNeeded),
    ("revision of auth store is old", Refusal::Outdated),
    // The same, as etcd 3.4 words it.
    ("revision in header is old", Refusal::Outdated),
    ("root user does not", Refusal::RootNeeded),
    ("invalid auth management", Refusal::RootProtected),
    ("too many operations in txn", Refusal::TooManyOperations),
    ("request is too large", Refusal::RequestTooLarge),
    ("received message larger than max", Refusal::RequestTooLarge),
    ("decoded message length too large", Refusal::ReplyTooLarge),
    ("required revision has been compacted", Refusal::Compacted),
    ("database space exceeded", Refusal::OutOfSpace),
    ("no leader", Refusal::Busy),
    ("too many requests", Refusal::Busy),
    ("raft proposal dropped", Refusal::Busy),
    ("not supported for learner", Refusal::Busy),
];

fn classify(status: &Status, address: &str) -> Error {
    // Only a status made on this side, from a broken connection, has a source.
    if let Some(cause) = std::iter::successors(status.source(), |cause| (*cause).source()).last() {
        return Error::new(ErrorKind::ReplyLost, format!("the connection to {address} failed: {cause}"));
    }
    let message = format!("{} (from {address})", status.message());
    let known = PHRASES.iter().find(|(phrase, _)| status.message().contains(phrase));
    let (kind, hint) = known.map(|(_, refusal)| refusal.meaning()).unwrap_or_else(|| match status.code() {
        Code::PermissionDenied => (
            ErrorKind::Forbidden,
            Some("Grant the provider's user a role that covers this. Managing users needs `root`."),
        ),
        Code::Unauthenticated => (ErrorKind::Unauthorized, None),
        Code::Unimplemented => (ErrorKind::Unsupported, None),
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => (ErrorKind::Invalid, None),
        // A member that is shutting down answers with any of these.
        Code::Unavailable | Code::DeadlineExceeded | Code::Cancelled | Code::Internal | Code::Unknown => {
            (ErrorKind::ReplyLost, None)
        }
        _ => (ErrorKind::Other, None),
    });
    Error { code: known.map(|(phrase, _)| (*phrase).into()), hint: hint.map(Into::into), ..Error::new(kind, message) }
}

/// Makes an expected refusal an `Option`.
pub trait Tolerate<T> {
    fn tolerate(self, refusal: Refusal) -> Result<Option<T>>;
}

impl<T> Tolerate<T> for Result<T> {
    fn tolerate(self, refusal: Refusal) -> Result<Option<T>> {
        match self {
            Err(error) if Refusal::of(&error) == Some(refusal) => Ok(None),
            other => other.map(Some),
        }
    }
}

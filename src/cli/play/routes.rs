//! From an HTTP request to its response.

use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, StatusCode};
use tokio::time::timeout;

use super::assets;
use super::clients::{Client, Upload};
use super::guard::Guard;
use super::lanes::Lanes;
use crate::api::{ApiError, ErrorKind, MAX_REQUEST_BYTES};

type Response = hyper::Response<Full<Bytes>>;

const API_PATH: &str = "/api/v1";
const BODY_TIMEOUT: Duration = Duration::from_secs(15);

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub(super) struct Routes {
    guard: Guard,
    lanes: Lanes,
}

impl Routes {
    pub(super) fn new(guard: Guard) -> Self {
        Self {
            guard,
            lanes: Lanes::new(),
        }
    }

    pub(super) async fn answer(&self, request: Request<Incoming>, client: &Client) -> Response {
        if let Some(reason) = self.guard.refusal(request.headers()) {
            return refuse(StatusCode::FORBIDDEN, &ApiError::new(reason));
        }
        match (request.method(), request.uri().path()) {
            (&Method::POST, API_PATH) => self.call(request.into_body(), client).await,
            (_, API_PATH) => wrong_method("POST"),
            (&Method::GET | &Method::HEAD, path) => match assets::find(path) {
                Some((content, media_type)) => response(
                    StatusCode::OK,
                    media_type,
                    client.reply(content.into_owned()),
                ),
                None => refuse(
                    StatusCode::NOT_FOUND,
                    &ApiError::new("there is nothing at this path"),
                ),
            },
            _ => wrong_method("GET, HEAD"),
        }
    }

    async fn call(&self, mut body: Incoming, client: &Client) -> Response {
        if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
            return too_large(body).await;
        }
        let mut upload = client.upload();
        let Ok(Ok(())) = timeout(BODY_TIMEOUT, receive(&mut body, &mut upload)).await else {
            return refuse(
                StatusCode::REQUEST_TIMEOUT,
                &ApiError::new("the request did not arrive whole in time"),
            );
        };
        if upload.bytes.len() > MAX_REQUEST_BYTES {
            return too_large(body).await;
        }
        let answer = match String::from_utf8(std::mem::take(&mut upload.bytes)).map(Into::into) {
            Ok(request) => client.serve(self.lanes.respond(request)).await,
            Err(_) => Err(ApiError::new("bad request: expected JSON in UTF-8")),
        };
        let (status, json) = match answer {
            Ok(json) => (StatusCode::OK, json),
            Err(error) => (status_of(&error), error.to_response()),
        };
        response(status, "application/json", client.reply(json.into()))
    }
}

/// Reads a body to its end, or until it is too long.
async fn receive(body: &mut Incoming, upload: &mut Upload<'_>) -> hyper::Result<()> {
    while upload.bytes.len() <= MAX_REQUEST_BYTES
        && let Some(frame) = body.frame().await
    {
        upload.add(&frame?.into_data().unwrap_or_default());
    }
    Ok(())
}

/// Closing on a client that is still sending would reset the connection before it read why, so what
/// it sends is discarded for a moment first.
async fn too_large(mut body: Incoming) -> Response {
    let discard = async { while let Some(Ok(_)) = body.frame().await {} };
    let _ = timeout(Duration::from_millis(500), discard).await;
    refuse(StatusCode::PAYLOAD_TOO_LARGE, &ApiError::too_large())
}

fn wrong_method(allowed: &'static str) -> Response {
    let mut response = refuse(
        StatusCode::METHOD_NOT_ALLOWED,
        &ApiError::new(format!("expected {allowed}")),
    );
    response
        .headers_mut()
        .insert(header::ALLOW, HeaderValue::from_static(allowed));
    response
}

fn status_of(error: &ApiError) -> StatusCode {
    match error.kind {
        ErrorKind::Invalid => StatusCode::BAD_REQUEST,
        ErrorKind::OutOfTime => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Busy => StatusCode::SERVICE_UNAVAILABLE,
        ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

fn refuse(status: StatusCode, error: &ApiError) -> Response {
    response(status, "application/json", error.to_response())
}

fn response(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

//! Requests for the guest's page, which is the same for every game, and for its WebSocket.

use std::convert::Infallible;
use std::future::ready;
use std::net::IpAddr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_tungstenite::HyperWebsocket;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::{Shared, access, page_files, socket};

/// For a request's headers. No body is ever read.
const MAX_REQUEST_SIZE: usize = 16 * 1024;
/// For all the requests of one connection.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(60);
/// To an older Safari, `'self'` does not cover a WebSocket.
const POLICY: &str = "default-src 'self'; img-src data:; connect-src 'self' ws: wss:; frame-ancestors 'none'";

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;
/// A WebSocket that will open, and the guest's address.
type Upgrade = (HyperWebsocket, IpAddr);

pub(super) async fn serve(socket: TcpStream, source: IpAddr, shared: Arc<Shared>) {
    let (upgrade, upgraded) = mpsc::channel();
    let service = service_fn(|request| ready(Ok::<_, Infallible>(respond(request, source, &shared, &upgrade))));
    let connection =
        http1::Builder::new().max_buf_size(MAX_REQUEST_SIZE).serve_connection(TokioIo::new(socket), service);
    // However it ends, there is nobody to tell.
    let _ = timeout(MAX_CONNECTION_TIME, connection.with_upgrades()).await;
    if let Ok((websocket, address)) = upgraded.try_recv()
        && let Ok(websocket) = websocket.await
    {
        socket::greet(websocket, address, &shared.guests).await;
    }
}

fn respond(request: Request, source: IpAddr, shared: &Shared, upgrade: &mpsc::Sender<Upgrade>) -> Response {
    let header = |name: &str| request.headers().get_all(name).iter().next_back()?.to_str().ok();
    let for_player = |key| Vec::from_iter(shared.texts.in_every_language(key).iter().map(|(_, text)| *text)).join("\n");
    let public_url = shared.public_url.as_ref();
    let forwarded_for = header("x-forwarded-for");
    let Some(address) = access::guest_address(source, forwarded_for, public_url.is_some(), &access::own_networks())
    else {
        return refusal(StatusCode::FORBIDDEN, for_player("host.tooFar"));
    };
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return refusal(StatusCode::METHOD_NOT_ALLOWED, "This page can only be read.");
    }
    if request.uri().path() != "/socket" {
        return match page_files::find(request.uri().path(), &shared.texts) {
            Some((media_type, contents)) => response(StatusCode::OK, media_type, contents),
            None => refusal(StatusCode::NOT_FOUND, for_player("host.noSuchPage")),
        };
    }
    let [origin, host] = [ORIGIN, HOST].map(|name| header(name.as_str()).unwrap_or_default());
    if !access::is_own_page(origin, host, public_url) {
        return refusal(StatusCode::FORBIDDEN, "Only the game's own page may connect.");
    }
    match hyper_tungstenite::upgrade(request, Some(socket::limits())) {
        Ok((response, websocket)) => {
            upgrade.send((websocket, address)).expect("the receiver outlasts the connection");
            response
        }
        Err(_) => refusal(StatusCode::BAD_REQUEST, "This address is for a WebSocket."),
    }
}

fn refusal(status: StatusCode, reason: impl Into<Bytes>) -> Response {
    response(status, "text/plain", reason.into())
}

fn response(status: StatusCode, media_type: &str, body: Bytes) -> Response {
    let mut response = hyper::Response::builder();
    // A script or a style sheet follows the policy of its page.
    if media_type == "text/html" {
        response = response.header(CONTENT_SECURITY_POLICY, POLICY);
    }
    response
        .status(status)
        .header(CONTENT_TYPE, format!("{media_type}; charset=utf-8"))
        .header(CACHE_CONTROL, "no-cache")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .body(body.into())
        .expect("the headers are valid")
}

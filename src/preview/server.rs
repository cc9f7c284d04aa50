//! The live page's server. All that it sends is embedded or generated: no request names a file on disk.

use std::{
    io,
    net::TcpListener,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::Bytes,
    extract::{Path, Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{Html, IntoResponse, Response},
    routing::get,
};

use tokio::runtime::{self, Runtime};

use super::{Live, html};
use crate::sync::locked;

/// A request for changes is answered by then even if there are none, so that the page can tell a quiet server from a
/// suspended one. `page/source.js` waits a few times as long.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// A level's files, by path from the output folder.
type Files = Arc<[(String, Bytes)]>;

struct Site {
    live: Arc<Live>,
    /// By the level's id. A model's buffer, textures and sidecar are asked for one by one.
    last_export: Mutex<Option<(String, Files)>>,
}

pub(crate) struct Server {
    runtime: Runtime,
    listener: tokio::net::TcpListener,
    live: Arc<Live>,
}

impl Server {
    pub fn new(listener: TcpListener, live: Arc<Live>) -> io::Result<Self> {
        // Each blocking task holds a level in memory.
        let runtime = runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        Ok(Self { runtime, listener, live })
    }

    /// Never returns: axum waits out any error of the socket.
    pub fn run(self) {
        let page = Bytes::from(html::live());
        let routes = Router::new()
            .route("/", get(async move || Html(page)))
            .route("/changes/{seen}", get(changes))
            .route("/levels/{id}/entry.json", get(entry))
            .route("/levels/{id}/plan.svg", get(plan))
            .route("/levels/{id}/boxes.json", get(boxes))
            .route("/levels/{id}/out/{*path}", get(file))
            .layer(middleware::from_fn(guard))
            .with_state(Arc::new(Site { live: self.live, last_export: Mutex::default() }));
        let _ = self.runtime.block_on(async { axum::serve(self.listener, routes).await });
    }
}

/// Another site can point a name of its own at 127.0.0.1, and the browser would then let it read the levels.
async fn guard(request: Request, next: Next) -> Response {
    if !request.headers().get(header::HOST).and_then(|host| host.to_str().ok()).is_some_and(is_loopback) {
        return (StatusCode::FORBIDDEN, "Undercroft answers only at 127.0.0.1 and localhost.\n").into_response();
    }
    let mut response = next.run(request).await;
    let rules = [
        ("cache-control", "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "SAMEORIGIN"),
    ];
    for (name, value) in rules {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// With any port, as a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

async fn changes(State(site): State<Arc<Site>>, Path(seen): Path<u64>) -> Response {
    let _ = tokio::time::timeout(LONGEST_WAIT, site.live.changed(seen)).await;
    ([(header::CONTENT_TYPE, "application/json")], site.live.catalog(seen)).into_response()
}

async fn entry(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    generated("application/json", move || Some(site.live.look_up(&id)?.entry().into())).await
}

async fn plan(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    generated("image/svg+xml", move || site.live.look_up(&id)?.plan().ok().map(Bytes::from)).await
}

async fn boxes(State(site): State<Arc<Site>>, Path(id): Path<String>) -> Response {
    generated("application/json", move || site.live.look_up(&id)?.boxes().ok().map(Bytes::from)).await
}

async fn file(State(site): State<Arc<Site>>, Path((id, path)): Path<(String, String)>) -> Response {
    let media_type = match path.rsplit('.').next() {
        Some("glb") => "model/gltf-binary",
        Some("gltf") => "model/gltf+json",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        _ => "application/octet-stream",
    };
    generated(media_type, move || Some(site.files(id)?.iter().find(|(name, _)| *name == path)?.1.clone())).await
}

async fn generated(media_type: &'static str, make: impl FnOnce() -> Option<Bytes> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(make).await {
        Ok(Some(bytes)) => ([(header::CONTENT_TYPE, media_type)], bytes).into_response(),
        _ => (StatusCode::NOT_FOUND, "No level has this file now.\n").into_response(),
    }
}

impl Site {
    fn files(&self, id: String) -> Option<Files> {
        let slot = self.live.look_up(&id);
        let mut last = locked(&self.last_export);
        if last.as_ref().is_none_or(|(known, _)| *known != id) {
            let files = slot?.files().ok()?.into_iter().map(|file| (file.path, Bytes::from(file.bytes)));
            *last = Some((id, files.collect()));
        }
        last.as_ref().map(|(_, files)| files.clone())
    }
}

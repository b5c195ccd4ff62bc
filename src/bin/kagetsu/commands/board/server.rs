//! The page's files and requests over HTTP.

use std::{
    borrow::Cow,
    convert::Infallible,
    io, net,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::{
    HeaderMap, Method, Request, Response, StatusCode,
    body::{Body, Bytes, Frame, Incoming},
    header,
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use kagetsu::{
    Stop,
    board::{Code, Failure, Host, MAX_REQUEST_BYTES},
};
use tokio::{net::TcpListener, runtime, sync::mpsc, task, time};

use super::page;
use crate::{output, search_args::OpenBook};

/// The header that names the tab. Another site cannot send it without leave, which is never given.
const TAB: &str = "kagetsu-tab";
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const JSON_LINES: &str = "application/x-ndjson";
/// The requests that are worked on at once. The others wait.
const MAX_WORKERS: usize = 16;
/// A search on one thread runs on its worker's stack.
const STACK_BYTES: usize = 8 << 20;
/// How soon Ctrl-C is noticed.
const TICK: Duration = Duration::from_millis(100);

type Reply = Response<Either<Full<Bytes>, Answer>>;

struct Server {
    host: Host,
    book: OpenBook,
}

/// Serves until `stop` is set. Searches then end, and store what they found.
pub fn serve(listener: net::TcpListener, host: Host, book: OpenBook, stop: &Stop) -> io::Result<()> {
    let server = Arc::new(Server { host, book });
    let mut builder = runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(MAX_WORKERS).thread_stack_size(STACK_BYTES);
    listener.set_nonblocking(true)?;
    builder.build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        while !stop.is_stopped() {
            match time::timeout(TICK, listener.accept()).await {
                Ok(Ok((stream, _))) => {
                    // Progress comes in short lines, each of which is wanted at once.
                    _ = stream.set_nodelay(true);
                    let server = server.clone();
                    let service = service_fn(move |request| server.clone().respond(request));
                    task::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
                }
                Ok(Err(cause)) => {
                    log::warn!("cannot accept a connection: {cause}");
                    time::sleep(TICK).await;
                }
                Err(_) => {}
            }
        }
        Ok(())
    })
}

impl Server {
    async fn respond(self: Arc<Server>, request: Request<Incoming>) -> Result<Reply, Infallible> {
        let path = request.uri().path();
        Ok(match *request.method() {
            _ if !is_local(request.headers()) => {
                refusal(StatusCode::FORBIDDEN, "the board answers only its own page on this computer")
            }
            Method::POST if path == "/api" => self.call(request).await,
            Method::GET | Method::HEAD => match page::file(path) {
                Some((media_type, content)) => whole(StatusCode::OK, media_type, content),
                None => refusal(StatusCode::NOT_FOUND, "the board has no such file"),
            },
            _ => refusal(StatusCode::METHOD_NOT_ALLOWED, "the board takes only GET, and POST to /api"),
        })
    }

    async fn call(self: Arc<Server>, request: Request<Incoming>) -> Reply {
        let Some(tab) = text(request.headers(), TAB).map(String::from) else {
            return refusal(StatusCode::BAD_REQUEST, "the header Kagetsu-Tab is missing");
        };
        let body = match Limited::new(request.into_body(), MAX_REQUEST_BYTES).collect().await {
            Ok(body) => body.to_bytes(),
            Err(cause) if cause.is::<LengthLimitError>() => {
                return failure(StatusCode::PAYLOAD_TOO_LARGE, &Failure::too_large());
            }
            Err(cause) => return refusal(StatusCode::BAD_REQUEST, &cause.to_string()),
        };
        let ((sender, lines), stop) = (mpsc::unbounded_channel(), Stop::new());
        let answer = Answer { lines, stop: stop.clone() };
        task::spawn_blocking(move || {
            let send = |line| _ = sender.send(line);
            let last = self.host.answer(&body, &tab, &stop, &send);
            let stored = self.book.store_then(|| {
                send(last);
                Ok(())
            });
            stored.unwrap_or_else(|error| output::error(&error));
        });
        reply(StatusCode::OK, JSON_LINES, Either::Right(answer))
    }
}

/// Whether the request is addressed to this computer, and comes from no other site. Checking the host
/// keeps out a site that points its own name at 127.0.0.1.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = text(headers, "host") else { return false };
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost")
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn refusal(status: StatusCode, message: &str) -> Reply {
    failure(status, &Failure::new(Code::Malformed, message))
}

fn failure(status: StatusCode, failure: &Failure) -> Reply {
    whole(status, "application/json", failure.line().into_bytes().into())
}

fn whole(status: StatusCode, media_type: &str, content: Cow<'static, [u8]>) -> Reply {
    reply(status, media_type, Either::Left(content.into()))
}

fn reply(status: StatusCode, media_type: &str, body: Either<Full<Bytes>, Answer>) -> Reply {
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, media_type)
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header("cross-origin-resource-policy", "same-origin")
        .body(body)
        .expect("the headers are constants")
}

/// The lines of an answer, as they come. It is dropped when the connection closes, which stops the work.
struct Answer {
    lines: mpsc::UnboundedReceiver<String>,
    stop: Stop,
}

impl Body for Answer {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.lines.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line.into()))))
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

//! The `play` command: an HTTP server for the embedded page and its API. It keeps no state, and
//! never reads a file or starts a program for a request.

mod assets;
mod clients;
mod guard;
mod lanes;
mod ledger;
mod routes;

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use super::exit::{Exit, Failure, Outcome};
use super::{interrupt, output};
use clients::{Client, Clients};
use guard::Guard;
use routes::Routes;

/// Browsers keep saves by port, so the same one is tried first each time.
const DEFAULT_PORT: u16 = 7341;
/// For a request's head, and for an idle connection.
const HEAD_TIMEOUT: Duration = Duration::from_secs(15);
/// After this a connection is asked to close, and after as long again it is cut: so a client that
/// never reads its answer cannot hold memory for good.
const CONNECTION_LIFE: Duration = Duration::from_secs(120);

const EXAMPLES: &str = "\
Examples:
  tokensat play
  tokensat play --port 0 --no-open
  tokensat play --host 0.0.0.0 --allow-host lab-7.example.edu";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The port; 0 picks a free one [default: 7341, or a free one if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    host: String,
    /// Also answer to this host name (may be repeated)
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(args: Args) -> Outcome {
    let cannot_listen = |error| {
        let port = args.port.unwrap_or(DEFAULT_PORT);
        Failure::input(format!(
            "cannot listen on {}, port {port}: {error}",
            args.host
        ))
    };
    let listener = bind(&args).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let url = format!("http://{}/", reachable(address));
    let running = interrupt::budget();
    output::print(format_args!("tokensat is at {url}\n"))?;
    if args.port.is_none() && address.port() != DEFAULT_PORT {
        output::note(format!(
            "port {DEFAULT_PORT} is busy; games saved there will not show at this address"
        ));
    }
    if !address.ip().is_loopback() {
        output::note("anyone who can reach this machine can use the server");
    }
    output::note("Ctrl-C stops the server");
    if !args.no_open && open::that_detached(&url).is_err() {
        output::note("no browser could be started: open the address yourself");
    }

    let names = args.allow_host.iter().chain([&args.host]);
    let routes = Routes::new(Guard::new(address.ip(), names));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(cannot_listen)?;
    let served = runtime.block_on(async {
        let stopped = async {
            while !running.is_spent() {
                sleep(Duration::from_millis(100)).await;
            }
        };
        tokio::select! {
            result = serve(listener, Arc::new(routes)) => result,
            () = stopped => Ok(()),
        }
    });
    served.map_err(cannot_listen).map(|()| Exit::Yes)
}

fn bind(args: &Args) -> io::Result<TcpListener> {
    let host = args.host.trim_matches(['[', ']']);
    match TcpListener::bind((host, args.port.unwrap_or(DEFAULT_PORT))) {
        Err(error) if args.port.is_none() && error.kind() == ErrorKind::AddrInUse => {
            TcpListener::bind((host, 0))
        }
        bound => bound,
    }
}

/// An address to browse to: "all interfaces" is not one.
fn reachable(address: SocketAddr) -> SocketAddr {
    let ip = match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_unspecified() => std::net::Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    };
    SocketAddr::new(ip, address.port())
}

async fn serve(listener: TcpListener, routes: Arc<Routes>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let clients = Clients::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Out of file descriptors, or the client has already gone: both pass.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Meanwhile further connections wait in the listener's queue.
        let (client, routes) = (clients.admit().await, Arc::clone(&routes));
        tokio::spawn(async move {
            tokio::select! {
                () = converse(stream, &client, &routes) => {}
                () = client.cut_off() => {}
            }
        });
    }
}

async fn converse(stream: tokio::net::TcpStream, client: &Client, routes: &Routes) {
    // A broken connection is the client's affair, here and below.
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async {
        Ok::<_, std::convert::Infallible>(routes.answer(request, client).await)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(64 << 10)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = std::pin::pin!(connection);
    if timeout(CONNECTION_LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CONNECTION_LIFE, connection).await;
    }
}

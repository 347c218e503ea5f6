//! The bounds on what clients hold together: connections, requests, and replies that they have not
//! read. Nobody waits for room that a stalled client has taken.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hyper::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::lanes::SMALL_REQUEST_BYTES;
use super::ledger::{Cut, Ledger, Share};

const MAX_CONNECTIONS: usize = 900;
/// With every connection taken, one that has kept the server waiting this long makes way.
const PATIENCE: Duration = Duration::from_millis(500);
/// Of requests and replies only the large ones count: the connections bound the small ones.
const MAX_REQUESTS_BYTES: usize = 64 << 20;
const MAX_REPLIES_BYTES: usize = 64 << 20;
const SMALL_REPLY_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(super) struct Clients {
    places: Arc<Semaphore>,
    /// Those whose turn it is: to send a request or the rest of one, or to read a reply.
    awaited: Ledger,
    requests: Ledger,
    replies: Ledger,
}

/// One connection.
pub(super) struct Client {
    all: Clients,
    cut: Cut,
    awaited: Mutex<Option<Share>>,
    _place: OwnedSemaphorePermit,
}

/// A request as far as it has arrived.
pub(super) struct Upload<'a> {
    client: &'a Client,
    pub(super) bytes: Vec<u8>,
    share: Option<Share>,
}

impl Clients {
    pub(super) fn new() -> Self {
        Self {
            places: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            awaited: Ledger::default(),
            requests: Ledger::default(),
            replies: Ledger::default(),
        }
    }

    /// Waits for a place.
    pub(super) async fn admit(&self) -> Client {
        let place = loop {
            if self.places.available_permits() == 0 {
                self.awaited.cut_oldest(PATIENCE);
            }
            let place = Arc::clone(&self.places).acquire_owned();
            if let Ok(Ok(place)) = timeout(PATIENCE / 10, place).await {
                break place;
            }
        };
        let cut = Cut::default();
        Client {
            all: self.clone(),
            awaited: Mutex::new(Some(self.awaited.open(&cut))),
            cut,
            _place: place,
        }
    }
}

impl Client {
    /// Ends when the client has to make way for others.
    pub(super) async fn cut_off(&self) {
        self.cut.notified().await;
    }

    /// Does work for the client, which keeps its place meanwhile.
    pub(super) async fn serve<T>(&self, work: impl Future<Output = T>) -> T {
        let set = |share| *self.awaited.lock().unwrap_or_else(PoisonError::into_inner) = share;
        set(None);
        let result = work.await;
        set(Some(self.all.awaited.open(&self.cut)));
        result
    }

    pub(super) fn upload(&self) -> Upload<'_> {
        Upload {
            client: self,
            bytes: Vec::new(),
            share: None,
        }
    }

    /// A reply's bytes, which count against the total until the last of them is sent.
    pub(super) fn reply(&self, mut bytes: Vec<u8>) -> Bytes {
        struct Counted {
            bytes: Vec<u8>,
            _share: Share,
        }

        impl AsRef<[u8]> for Counted {
            fn as_ref(&self) -> &[u8] {
                &self.bytes
            }
        }

        bytes.shrink_to_fit();
        if bytes.len() <= SMALL_REPLY_BYTES {
            return bytes.into();
        }
        let share = self.all.replies.open(&self.cut);
        share.grow(bytes.len(), MAX_REPLIES_BYTES);
        Bytes::from_owner(Counted {
            bytes,
            _share: share,
        })
    }
}

impl Upload<'_> {
    /// Only what has arrived counts, not what was announced. It counts until the upload is dropped.
    pub(super) fn add(&mut self, piece: &[u8]) {
        self.bytes.extend_from_slice(piece);
        if let Some(share) = &self.share {
            share.grow(piece.len(), MAX_REQUESTS_BYTES);
        } else if self.bytes.len() > SMALL_REQUEST_BYTES {
            let share = self.client.all.requests.open(&self.client.cut);
            share.grow(self.bytes.len(), MAX_REQUESTS_BYTES);
            self.share = Some(share);
        }
    }
}

//! Exports one part of the API, chosen by a feature, to `web/workers/engine.js`.
//!
//! All that crosses is one text each way, through one buffer. That is too little to warrant
//! `wasm-bindgen`, whose version-matched tool everyone who builds the site would have to install.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;

use tokensat::api::parts;
use tokensat::sat::Budget;

const PART: parts::Part = if cfg!(feature = "puzzles") {
    parts::PUZZLES
} else if cfg!(feature = "logic") {
    parts::LOGIC
} else if cfg!(feature = "exercises") {
    parts::EXERCISES
} else if cfg!(feature = "solving") {
    parts::SOLVING
} else {
    parts::TOKENS
};

#[link(wasm_import_module = "clock")]
unsafe extern "C" {
    /// Milliseconds since some fixed moment.
    safe fn now() -> f64;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request.
#[unsafe(no_mangle)]
pub extern "C" fn resize_buffer(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the request is to be written, or the response read.
#[unsafe(no_mangle)]
pub extern "C" fn buffer_address() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the request in the buffer with its response, and returns that one's length.
#[unsafe(no_mangle)]
pub extern "C" fn handle(milliseconds: f64) -> usize {
    let deadline = now() + milliseconds;
    let budget = Budget::until(move || now() >= deadline);
    let response = PART.handle(&String::from_utf8_lossy(&BUFFER.take()), &budget);
    let length = response.len();
    BUFFER.set(response.into_bytes());
    length
}

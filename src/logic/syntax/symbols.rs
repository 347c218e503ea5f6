//! Finding the symbol of a name, which is most of the time that a large formula takes to read.

use rustc_hash::FxHashMap;

use super::tree::Symbol;

#[derive(Default)]
pub(super) struct SymbolTable {
    /// A short name is its own key, so finding it touches no other memory.
    short: FxHashMap<[u32; 2], u32>,
    long: FxHashMap<Box<str>, u32>,
}

/// Up to seven bytes, after a 1 that marks where they start.
fn short_key(name: &str) -> Option<[u32; 2]> {
    let append = |key: u64, byte: u8| key << 8 | u64::from(byte);
    let key = (name.len() < 8).then(|| name.bytes().fold(1, append))?;
    Some([key as u32, (key >> 32) as u32])
}

impl SymbolTable {
    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<Symbol> {
        let found = match short_key(name) {
            Some(key) => self.short.get(&key),
            None => self.long.get(name),
        };
        found.map(|&symbol| symbol as Symbol)
    }

    pub(super) fn insert(&mut self, name: &str, symbol: Symbol) {
        match short_key(name) {
            Some(key) => self.short.insert(key, symbol as u32),
            None => self.long.insert(name.into(), symbol as u32),
        };
    }
}

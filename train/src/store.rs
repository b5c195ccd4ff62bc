//! Weights and other whole files, on disk.

use std::{fs, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use kagetsu_eval::{Weights, network::Network, tables::Tables};
use kagetsu_records::OutputFile;

use crate::Setting;

/// The weights that `name` stands for: `shipped`, `formula`, or a file.
pub fn weights(name: &str, setting: Setting) -> Result<Weights> {
    match name {
        "shipped" => Ok(Weights::embedded(setting.rule, setting.size)),
        "formula" => Ok(Weights::Tables(Arc::new(Tables::handmade(setting.rule)))),
        path => read_weights(Path::new(path), setting),
    }
}

pub fn read_weights(path: &Path, setting: Setting) -> Result<Weights> {
    let read = || {
        let weights = Weights::from_bytes(&fs::read(path)?, setting.rule)?;
        let fits = matches!(weights, Weights::Tables(_)) || Network::fits(setting.rule, setting.size);
        ensure!(fits, "a network plays only Renju on 15x15");
        Ok(weights)
    };
    read().with_context(|| path.display().to_string())
}

/// Writes `path` whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::new(path, [])?.write_bytes(bytes)
}

/// A short name for the content of `bytes`: their FNV-1a hash.
pub fn fingerprint(bytes: &[u8]) -> String {
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

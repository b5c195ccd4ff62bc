//! Weights and other whole files, on disk.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use kagetsu_eval::{Weights, network::Network, tables::Tables};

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
    let write = || -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // A plain temporary file would be readable by its owner alone.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A short name for the content of `bytes`: their FNV-1a hash.
pub fn fingerprint(bytes: &[u8]) -> String {
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_file_has_the_permissions_of_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let [whole, plain] = ["whole", "plain"].map(|name| folder.path().join(name));
        write_whole(&whole, b"text").unwrap();
        fs::write(&plain, b"text").unwrap();
        assert_eq!(fs::read(&whole).unwrap(), b"text");
        assert_eq!(whole.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    }
}

//! Weights: their file format, and the ones built in.
//!
//! A file is one line of text, `kagetsu-weights VERSION ARCHITECTURE RULE`, and then little-endian
//! 16-bit numbers in the architecture's order.

use std::sync::{Arc, OnceLock};

use kagetsu_rules::{Rule, Size};

use crate::{
    network::{Architecture, Network},
    tables::Tables,
};

const MAGIC: &str = "kagetsu-weights";
const VERSION: &str = "1";
const TABLES: &str = "tables";

/// Why bytes are no weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The header is missing.
    #[error("this is not a Kagetsu weights file")]
    NotWeights,
    /// A later release wrote the file.
    #[error("the weights are in format {0}, and this release reads format {VERSION}")]
    Version(String),
    /// The header names something else than this release can run.
    #[error("the weights are for {0:?}, which this release does not know")]
    Unknown(String),
    /// The header names another rule than the one asked for.
    #[error("the weights are for {found}, not for {expected}")]
    OtherRule {
        /// The file's rule.
        found: Rule,
        /// The rule asked for.
        expected: Rule,
    },
    /// The numbers do not fit the architecture.
    #[error("the weights are damaged: the file has the wrong length, or a weight is out of range")]
    Damaged,
}

/// An evaluation's weights. Clones share them.
#[derive(Clone, Debug, PartialEq)]
pub enum Weights {
    /// A linear evaluation, for any board size.
    Tables(Arc<Tables>),
    /// A network, for Renju on 15x15.
    Network(Arc<Network>),
}

impl Weights {
    /// The weights that Kagetsu plays with.
    pub fn embedded(rule: Rule, size: Size) -> Weights {
        static SHIPPED: OnceLock<Weights> = OnceLock::new();
        if !Network::fits(rule, size) {
            return Weights::embedded_tables(rule);
        }
        let read = || {
            #[cfg(feature = "tune")]
            if let Ok(path) = std::env::var("KAGETSU_WEIGHTS") {
                return Weights::from_bytes(&std::fs::read(&path).expect(&path), rule).expect(&path);
            }
            let file = include_bytes!("../weights/renju-network.weights");
            Weights::from_bytes(file, rule).expect("tests read every embedded file")
        };
        SHIPPED.get_or_init(read).clone()
    }

    /// The linear weights that Kagetsu plays with where no network fits.
    pub fn embedded_tables(rule: Rule) -> Weights {
        static TABLES: [OnceLock<Weights>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        let files: [&[u8]; Rule::ALL.len()] = [
            include_bytes!("../weights/renju-tables.weights"),
            include_bytes!("../weights/freestyle-tables.weights"),
            include_bytes!("../weights/standard-tables.weights"),
        ];
        let read = || Weights::from_bytes(files[rule.index()], rule).expect("tests read every embedded file");
        TABLES[rule.index()].get_or_init(read).clone()
    }

    /// Reads a weights file that is meant for `rule`.
    pub fn from_bytes(bytes: &[u8], rule: Rule) -> Result<Weights, WeightsError> {
        let end = bytes.iter().take(100).position(|&byte| byte == b'\n').ok_or(WeightsError::NotWeights)?;
        let header = String::from_utf8_lossy(&bytes[..end]);
        let (architecture, found) = match header.split(' ').collect::<Vec<_>>()[..] {
            [MAGIC, VERSION, architecture, rule] => {
                (architecture, rule.parse().map_err(|_| WeightsError::Unknown(rule.into()))?)
            }
            [MAGIC, version, ..] if version != VERSION => return Err(WeightsError::Version(version.into())),
            _ => return Err(WeightsError::NotWeights),
        };
        if found != rule {
            return Err(WeightsError::OtherRule { found, expected: rule });
        }
        let (pairs, []) = bytes[end + 1..].as_chunks() else { return Err(WeightsError::Damaged) };
        let numbers: Vec<i16> = pairs.iter().copied().map(i16::from_le_bytes).collect();
        match architecture {
            TABLES => Tables::from_numbers(&numbers).map(Arc::new).map(Weights::Tables),
            name => {
                let known = Architecture::ALL.into_iter().find(|known| known.name() == name);
                let architecture = known.ok_or_else(|| WeightsError::Unknown(name.into()))?;
                Network::from_numbers(architecture, &numbers).map(Arc::new).map(Weights::Network)
            }
        }
        .ok_or(WeightsError::Damaged)
    }

    /// The file of these weights, which were made for `rule`.
    pub fn to_bytes(&self, rule: Rule) -> Vec<u8> {
        let (architecture, numbers) = match self {
            Weights::Tables(tables) => (TABLES, tables.to_numbers()),
            Weights::Network(network) => (network.architecture().name(), network.to_numbers()),
        };
        let header = format!("{MAGIC} {VERSION} {architecture} {rule}\n");
        header.bytes().chain(numbers.into_iter().flat_map(i16::to_le_bytes)).collect()
    }
}

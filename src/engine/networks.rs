//! Which network judges each game: the option `EvalFile`.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

use super::OptionError;
use crate::eval::network::{Network, NetworkFault, NetworkFile};
use crate::position::{Registered, Variant, with_variant};

pub const EVAL_FILE: &str = "EvalFile";
/// The value that leaves the linear evaluation alone.
const NO_NETWORK: &str = "none";

#[derive(Debug, Error, PartialEq, Eq)]
#[error("EvalFile holds a network for {}, so {} is played with the built-in one", found.title(), played.title())]
pub struct WrongGame {
    found: Variant,
    played: Variant,
}

#[derive(Clone, Default)]
pub enum Networks {
    #[default]
    BuiltIn,
    None,
    /// A file serves its own game, and the other games keep their built-in networks.
    File {
        variant: Variant,
        network: Arc<dyn Any + Send + Sync>,
    },
}

impl Networks {
    /// Reads a value of `EvalFile`.
    pub fn choose(value: &str) -> Result<Self, OptionError> {
        match value.trim() {
            "" | "<empty>" => Ok(Self::BuiltIn),
            word if word.eq_ignore_ascii_case(NO_NETWORK) => Ok(Self::None),
            // Windows puts quotation marks round a path that it copies.
            path => Self::load(Path::new(path.trim_matches('"')))
                .map_err(|fault| OptionError::BadNetwork { path: path.to_owned(), cause: fault.to_string() }),
        }
    }

    fn load(path: &Path) -> Result<Self, NetworkFault> {
        let file = NetworkFile::open(path)?;
        let variant = file.game.parse().map_err(|_| NetworkFault::UnknownGame(file.game.clone()))?;
        with_variant!(variant, G => {
            Ok(Self::File { variant, network: Arc::new(Network::<G>::new(&file)?) })
        })
    }

    pub fn get<G: Registered>(&self) -> Option<Arc<Network<G>>> {
        match self {
            Self::BuiltIn => G::built_in_network(),
            Self::None => None,
            Self::File { network, .. } => Arc::clone(network).downcast().ok().or_else(G::built_in_network),
        }
    }

    /// Says so if a file was chosen, but not one for `played`.
    pub fn check(&self, played: Variant) -> Result<(), WrongGame> {
        match *self {
            Self::File { variant: found, .. } if found != played => Err(WrongGame { found, played }),
            _ => Ok(()),
        }
    }
}

//! The answers of the `province` command.

mod json;
mod text;

use crate::lookup::{Dossier, Vacancy};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// For scripts
    Json,
}

impl Format {
    pub fn dossier(self, dossier: &Dossier) -> String {
        match self {
            Self::Text => text::dossier(dossier),
            Self::Json => json::dossier(dossier),
        }
    }

    pub fn vacancy(self, vacancy: &Vacancy) -> String {
        match self {
            Self::Text => text::vacancy(vacancy),
            Self::Json => json::vacancy(vacancy),
        }
    }
}

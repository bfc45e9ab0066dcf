//! Two maps compared.

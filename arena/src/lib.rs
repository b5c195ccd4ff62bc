//! Matches between engine processes. Internal to Kagetsu: only the `kagetsu` crate's API is stable.

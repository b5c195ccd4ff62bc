//! A position's value and move policy. Internal to Kagetsu: only the `kagetsu` crate's API is stable.

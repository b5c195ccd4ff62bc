//! Game files in and out. Internal to Kagetsu: only the `kagetsu` crate's API is stable.

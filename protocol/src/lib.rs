//! The Gomocup and Yixin protocols. Internal to Kagetsu: only the `kagetsu` crate's API is stable.

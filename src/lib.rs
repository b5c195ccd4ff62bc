//! Kagetsu, a Renju and gomoku engine.

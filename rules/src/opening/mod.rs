//! The opening procedures, as state machines.

//! The search's parameters as variables, which only the `tune` feature makes them.
//!
//! Each thread starts from the environment, where `KAGETSU_RAZOR_BASE` sets `razor_base`.

use std::cell::Cell;

use crate::params;

/// One number of the search.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Its name in `params.rs`.
    pub name: &'static str,
    /// What it is in a release.
    pub value: i32,
    /// A change that should cost a few Elo at most, or 0 if games by nodes cannot tune it.
    pub step: i32,
}

/// Every parameter.
pub const PARAMETERS: &[Parameter] = params::ALL;

thread_local! {
    static VALUES: [Cell<i32>; PARAMETERS.len()] = std::array::from_fn(|place| {
        let name = format!("KAGETSU_{}", PARAMETERS[place].name.to_uppercase());
        Cell::new(std::env::var(&name).map_or(PARAMETERS[place].value, |text| text.parse().expect(&name)))
    });
}

#[inline(always)]
pub(crate) fn get(place: usize) -> i32 {
    VALUES.with(|values| values[place].get())
}

/// Gives the searches that run on this thread `values`, in the order of [`PARAMETERS`].
pub fn set(values: &[i32]) {
    VALUES.with(|cells| cells.iter().zip(values).for_each(|(cell, &value)| cell.set(value)));
}

//! Holds the trainer to what each release promised.

#[path = "../../tests/released/release.rs"]
mod release;

use std::path::Path;

use release::{Release, is_of_trainer};

#[test]
fn every_released_flag_is_kept_and_a_stored_run_goes_on() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/released");
    for release in Release::all(&releases, env!("CARGO_BIN_EXE_kagetsu-train")) {
        release.assert_kept(&release.flags(), is_of_trainer);
        release.run(
            "run training --threads 1 --games 20 --nodes 50 --pairs 2 --match-nodes 50 --rule freestyle \
             --size 9 --generations 2",
        );
    }
}

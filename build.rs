//! Tells Cargo of the board page's folder, which `kagetsu board` embeds whole.

fn main() {
    println!("cargo::rerun-if-changed=web/page");
}

fn main() {
    // The shipped carts are embedded, and cargo would not notice a file being added to one.
    println!("cargo::rerun-if-changed=../../carts");
}

//! Windows gives the main thread 1 MiB of stack. The limits on nesting count on the 8 MiB of Unix.

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("windows") {
        let flag = if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
    println!("cargo::rerun-if-changed=build.rs");
}

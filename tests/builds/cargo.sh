#!/usr/bin/env bash
. "$(dirname "$0")/../common.bash"

needs cargo
fixtures caller callee
archive libgpu.a caller.o callee.o
mkdir src .cargo
printf '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
printf '[target.x86_64-unknown-linux-gnu]\nlinker = "cudald"\n' >.cargo/config.toml
echo 'fn main() { println!("cargo:rustc-link-search=."); println!("cargo:rustc-link-lib=static=gpu"); }' >build.rs
echo 'extern "C" { fn first() -> i32; } fn main() { std::process::exit(unsafe { first() }) }' >src/main.rs
cargo build --offline
cp target/debug/app .
launches apply_first

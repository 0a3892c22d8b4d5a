//! Builds the browser version.

use std::fs;
use std::path::PathBuf;

use resvg::{tiny_skia, usvg};
use wasm_bindgen_cli_support::Bindgen;

use crate::bundle::Bundle;
use crate::cart_runtime::CartRuntime;
use crate::process::{Run, root, target};
use crate::regroup;
use crate::wasm;

const ICON_SIDES: [u32; 2] = [192, 512];

/// Returns the finished folder.
pub(crate) fn build(quick: bool) -> anyhow::Result<PathBuf> {
    wasm::install_target()?;
    let (profile, profile_folder) = if quick { ("dev", "debug") } else { ("web", "web") };
    wasm::cargo(&format!("rustc --package carom-app --lib --crate-type cdylib --profile {profile}")).run()?;

    // The page's type check reads the declarations that are left here.
    let bindings = target().join("web-bindings");
    Bindgen::new()
        .input_path(wasm::output(profile_folder).join("carom_app.wasm"))
        .out_name("carom")
        .web(true)?
        .typescript(true)
        .remove_producers_section(true)
        .generate(&bindings)?;

    let mut bundle = Bundle::default();
    bundle.add("carom.js", fs::read(bindings.join("carom.js"))?);
    let wasm = fs::read(bindings.join("carom_bg.wasm"))?;
    bundle.add("carom.wasm", if quick { wasm } else { regroup::by_name(&wasm)? });
    for entry in fs::read_dir(root().join("web/page"))? {
        let entry = entry?;
        bundle.add(&entry.file_name().to_string_lossy(), fs::read(entry.path())?);
    }
    CartRuntime::install(profile, profile_folder)?.add_to(&mut bundle)?;
    let logo = fs::read_to_string(root().join("crates/app/assets/logo.svg"))?;
    for side in ICON_SIDES {
        bundle.add(&format!("icon-{side}.png"), icon(&logo, side)?);
    }
    bundle.add("logo.svg", logo.into_bytes());

    let folder = target().join("web");
    bundle.write(&folder, quick)?;
    Ok(folder)
}

fn icon(svg: &str, side: u32) -> anyhow::Result<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())?;
    let mut pixmap = tiny_skia::Pixmap::new(side, side).expect("an icon has a size");
    let scale = side as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}

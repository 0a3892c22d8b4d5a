//! Folders and zips, and that neither reaches outside itself.

use std::io::{Cursor, Write};

use carom_console::{Files, Project};
use carom_core::cart::worker::{MAX_CART_BYTES, Source};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::started;

fn zip(files: &[(&str, &[u8])]) -> Source {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    Source::Zip(zip.finish().unwrap().into_inner())
}

fn refusal(source: Source) -> String {
    Project::open(source).err().expect("it is refused").message
}

#[test]
fn a_zip_may_have_a_folder_round_the_cart() {
    let files: [(&str, &[u8]); 3] = [
        ("__MACOSX/main.lua", b"?"),
        ("my game/main.lua", b"print(require 'lib.a')"),
        ("my game\\lib\\a.lua", b"return 5"),
    ];
    assert_eq!(started(zip(&files)).take_printed(), "5\tlib/a.lua\n");
}

#[test]
fn a_zip_that_reaches_outside_is_refused() {
    for name in ["../a.lua", "/a.lua", "a/../../a.lua", "C:\\a.lua"] {
        assert!(refusal(zip(&[("main.lua", b""), (name, b"")])).contains("outside"), "{name}");
    }
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("main.lua", "../a.lua", SimpleFileOptions::default()).unwrap();
    assert!(refusal(Source::Zip(linked.finish().unwrap().into_inner())).contains("link"));
}

#[test]
fn a_zip_that_unpacks_too_large_is_refused() {
    assert!(refusal(zip(&[("main.lua", &vec![b' '; MAX_CART_BYTES + 1])])).contains("larger than 64 MiB"));
    assert!(refusal(Source::Zip(b"not a zip".to_vec())).contains("a folder or a zip"));
}

#[cfg(unix)]
#[test]
fn a_link_may_not_leave_the_folder() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let scratch = tempfile::tempdir().unwrap();
    let cart = scratch.path().join("cart");
    fs::create_dir(&cart).unwrap();
    fs::write(scratch.path().join("secret.lua"), "return 'secret'").unwrap();
    fs::write(cart.join("own.lua"), "return 'own'").unwrap();
    fs::write(
        cart.join("main.lua"),
        "for _, name in ipairs{'alias', 'leak', 'up.secret'} do print((pcall(require, name))) end",
    )
    .unwrap();
    symlink("own.lua", cart.join("alias.lua")).unwrap();
    symlink("../secret.lua", cart.join("leak.lua")).unwrap();
    symlink("..", cart.join("up")).unwrap();

    assert_eq!(started(Source::Path(cart.clone())).take_printed(), "true\nfalse\nfalse\n");
    assert!(Files::open(Source::Path(cart.clone())).unwrap().visible(None).is_err());
    symlink("../secret.lua", cart.join("world.b8map")).unwrap();
    assert_eq!(refusal(Source::Path(cart)), "world.b8map:1: the path leads outside the project");
}

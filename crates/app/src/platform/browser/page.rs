//! What the page's scripts, in `web/page`, do for the arcade.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Page;

    #[wasm_bindgen(method, js_name = takeRoute)]
    pub(super) fn take_route(this: &Page) -> Option<String>;
    #[wasm_bindgen(method, js_name = showRoute)]
    pub(super) fn show_route(this: &Page, route: &str);
    #[wasm_bindgen(method, js_name = pickFiles)]
    pub(super) fn pick_files(this: &Page, max_bytes: u32) -> Promise;
    #[wasm_bindgen(method, js_name = readFiles)]
    pub(super) fn read_files(this: &Page, files: &Array, max_bytes: u32) -> Promise;
    #[wasm_bindgen(method)]
    pub(super) fn download(this: &Page, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = safeArea)]
    pub(super) fn safe_area(this: &Page) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = isPointerAFinger)]
    pub(super) fn is_pointer_a_finger(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = lockMouse)]
    pub(super) fn lock_mouse(this: &Page, wanted: bool) -> bool;
    #[wasm_bindgen(method, js_name = takeMouseMotion)]
    pub(super) fn take_mouse_motion(this: &Page) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = isFullScreen)]
    pub(super) fn is_full_screen(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub(super) fn set_full_screen(this: &Page, wanted: bool);
    #[wasm_bindgen(method, js_name = pickFolder)]
    pub(super) fn pick_folder(this: &Page, max_files: usize, max_bytes: usize) -> Promise;
    #[wasm_bindgen(method, catch, js_name = startCart)]
    pub(super) fn start_cart(this: &Page, listener: &JsValue) -> Result<CartWorker, JsValue>;

    pub(crate) type CartWorker;

    #[wasm_bindgen(method, js_name = postMessage)]
    pub(crate) fn post_message(this: &CartWorker, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    pub(crate) fn terminate(this: &CartWorker);

    pub(super) type PickedFile;

    #[wasm_bindgen(method, getter)]
    pub(super) fn name(this: &PickedFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn bytes(this: &PickedFile) -> Vec<u8>;

    pub(super) type Pixels;

    #[wasm_bindgen(method, getter)]
    pub(super) fn width(this: &Pixels) -> u32;
    #[wasm_bindgen(method, getter)]
    pub(super) fn height(this: &Pixels) -> u32;
    #[wasm_bindgen(method, getter)]
    pub(super) fn data(this: &Pixels) -> Vec<u8>;

    pub type Files;

    #[wasm_bindgen(method)]
    pub(super) fn keys(this: &Files, folder: &str) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub(super) fn read(this: &Files, key: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub(super) fn change(this: &Files, changes: &Array) -> Promise;
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = decodePicture)]
    pub(super) fn decode_picture(file: Vec<u8>, side: u32) -> Promise;
}

pub(super) fn message_of(error: JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |error| error.message().into())
}

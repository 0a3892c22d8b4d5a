//! Bytes from and to the page.

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn copy_request(to: *mut u8, length: usize);
    fn post_report(from: *const u8, length: usize);
}

/// The message that is being delivered.
pub(crate) fn take_request(length: usize) -> Vec<u8> {
    let mut request = vec![0; length];
    // SAFETY: the script writes at most `length` bytes, and keeps no address.
    unsafe { copy_request(request.as_mut_ptr(), length) };
    request
}

pub(crate) fn post(report: &[u8]) {
    // SAFETY: the script copies these bytes, and keeps no address.
    unsafe { post_report(report.as_ptr(), report.len()) };
}

//! Serves the web arcade from inside the binary.

use std::collections::BTreeMap;

use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use xxhash_rust::xxh3::xxh3_64;

use crate::Bundle;

/// Encodings and the extensions of their files, best first.
const ENCODINGS: [(&str, &str); 2] = [("br", ".br"), ("gzip", ".gz")];

struct File {
    bytes: &'static [u8],
    etag: String,
}

pub(crate) struct Site(BTreeMap<&'static str, File>);

impl Site {
    pub(crate) fn new(bundle: Bundle) -> Self {
        let file =
            |&(path, bytes): &(_, _)| (path, File { bytes, etag: format!("\"{:016x}\"", xxh3_64(bytes)) });
        Self(bundle.iter().map(file).collect())
    }

    pub(crate) fn respond(&self, path: &str, request: &HeaderMap) -> Response {
        let index = if path.ends_with('/') { "index.html" } else { "" };
        let path = format!("{}{index}", path.trim_start_matches('/'));
        let Some(plain) = self.0.get(path.as_str()) else {
            let words = if self.0.is_empty() { crate::NO_BUNDLE } else { "There is no such file." };
            return (StatusCode::NOT_FOUND, words).into_response();
        };
        let packed = ENCODINGS.iter().filter(|(encoding, _)| accepts(request, encoding)).find_map(
            |(encoding, extension)| Some((*encoding, self.0.get(format!("{path}{extension}").as_str())?)),
        );
        let file = packed.map_or(plain, |(_, file)| file);
        let caching =
            if is_named_by_content(&path) { "public, max-age=31536000, immutable" } else { "no-cache" };
        let validators = [(ETAG, file.etag.as_str()), (CACHE_CONTROL, caching), (VARY, "Accept-Encoding")];
        if items(request, IF_NONE_MATCH).any(|etag| etag.trim_start_matches("W/") == file.etag) {
            return (StatusCode::NOT_MODIFIED, validators).into_response();
        }
        let media_type = mime_guess::from_path(&path).first_raw().unwrap_or("application/octet-stream");
        let content = [(CONTENT_TYPE, media_type), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
        let encoding = packed.map(|(encoding, _)| [(CONTENT_ENCODING, encoding)]);
        (validators, content, encoding, file.bytes).into_response()
    }
}

fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers
        .get_all(name)
        .into_iter()
        .flat_map(|line| line.to_str().unwrap_or_default().split(','))
        .map(str::trim)
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    items(request, ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim().eq_ignore_ascii_case(encoding)
            && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

/// Whether it is of the form `name-<16 hex digits>.ext`, which never changes.
fn is_named_by_content(path: &str) -> bool {
    let digest = path.rsplit_once('.').and_then(|(stem, _)| stem.rsplit_once('-'));
    digest.is_some_and(|(_, digest)| {
        digest.len() == 16 && digest.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

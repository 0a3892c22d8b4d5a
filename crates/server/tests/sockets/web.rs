use carom_server::{Bundle, NO_BUNDLE};

use crate::Fixture;

const BUNDLE: Bundle = &[
    ("index.html", b"the page"),
    ("app-0123456789abcdef.wasm", b"plain"),
    ("app-0123456789abcdef.wasm.br", b"brotli"),
    ("app-0123456789abcdef.wasm.gz", b"gzip"),
];

#[test]
fn a_file_comes_in_the_best_encoding_that_is_accepted() {
    let fixture = Fixture::with(|config| config.bundle = BUNDLE);
    for (accepted, body, encoding) in
        [("gzip, br", "brotli", Some("br")), ("gzip, br;q=0", "gzip", Some("gzip")), ("zstd", "plain", None)]
    {
        let (head, served) =
            fixture.get("/app-0123456789abcdef.wasm", &format!("Accept-Encoding: {accepted}\r\n"));
        assert_eq!((served.as_str(), header(&head, "content-encoding")), (body, encoding));
        assert_eq!(header(&head, "content-type"), Some("application/wasm"));
        assert_eq!(header(&head, "vary"), Some("accept-encoding"));
        assert!(header(&head, "cache-control").unwrap().contains("immutable"));
    }
}

#[test]
fn the_page_is_revalidated() {
    let fixture = Fixture::with(|config| config.bundle = BUNDLE);
    let (head, body) = fixture.get("/?from=chat", "");
    assert_eq!((body.as_str(), header(&head, "cache-control")), ("the page", Some("no-cache")));
    let (head, body) = fixture.get("/", &format!("If-None-Match: {}\r\n", header(&head, "etag").unwrap()));
    assert!(head.starts_with("http/1.1 304") && body.is_empty());
    assert!(fixture.get("/../scores.sqlite", "").0.starts_with("http/1.1 404"));
}

#[test]
fn with_no_bundle_the_page_says_how_to_get_one() {
    assert_eq!(Fixture::new().get("/", "").1, NO_BUNDLE);
}

#[test]
fn health_is_always_served_and_metrics_only_on_request() {
    let fixture = Fixture::with(|config| config.metrics = false);
    assert_eq!(fixture.get("/healthz", "").1, "ok\n");
    assert!(fixture.get("/metrics", "").0.starts_with("http/1.1 404"));
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

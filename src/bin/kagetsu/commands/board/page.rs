//! The files of the page, which are part of the program.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The kinds of file that are served. The others in the folder are its linters' settings.
const MEDIA_TYPES: [(&str, &str); 6] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".png", "image/png"),
    (".webmanifest", "application/manifest+json"),
];

/// The media type and the content of the file at a URL's `path`.
pub fn file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    let (_, media_type) = MEDIA_TYPES.iter().find(|(extension, _)| is_plain && name.ends_with(extension))?;
    Some((media_type, content(name)?))
}

fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    match name {
        "host.js" => Some(include_bytes!("../../../../../web/host/host.js").into()),
        "transport.js" => Some(include_bytes!("../../../../../web/host/transport.js").into()),
        // A debug build can serve the page from a folder, so that a change to it needs no build.
        _ => match std::env::var_os("KAGETSU_PAGE").filter(|_| cfg!(debug_assertions)) {
            Some(folder) => std::fs::read(std::path::Path::new(&folder).join(name)).ok().map(Cow::Owned),
            None => PAGE.get_file(name).map(|file| file.contents().into()),
        },
    }
}

//! The files of the guest's page, which are built into the program.

use std::sync::LazyLock;

use hyper::body::Bytes;
use include_dir::{Dir, include_dir};

use crate::platform::view::PageTexts;

static GUEST: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/guest");
static VIEW: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/view");

/// A checksum of the files. A page that stayed open while the host was upgraded has another.
pub(super) static VERSION: LazyLock<String> = LazyLock::new(|| {
    let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    for file in GUEST.files().chain(VIEW.files()) {
        digest.update(file.contents());
    }
    format!("{:08x}", digest.finalize())
});

/// Returns the media type and the contents of the file at a request's path.
pub(super) fn find(path: &str, texts: &PageTexts) -> Option<(&'static str, Bytes)> {
    if path == "/" {
        let page = GUEST.get_file("index.html")?.contents_utf8()?.replace("{version}", &VERSION);
        return Some(("text/html", texts.fill(&page, "guest.").into()));
    }
    let file = match path.strip_prefix('/')?.split_once('/')? {
        ("guest", name) => GUEST.get_file(name)?,
        ("view", name) => VIEW.get_file(name)?,
        _ => return None,
    };
    let media_type = match file.path().extension()?.to_str()? {
        "js" => "text/javascript",
        "css" => "text/css",
        _ => return None,
    };
    Some((media_type, file.contents().into()))
}

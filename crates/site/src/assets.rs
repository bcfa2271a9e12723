//! The player's own files, which a release build holds inside the binary.

use rust_embed::Embed;

use crate::reply::Resource;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

/// The pages are made from these, and so they are not served as they are.
pub(crate) const PAGE_TEMPLATE: &str = "index.html";
pub(crate) const SERVICE_WORKER: &str = "service-worker.js";

/// Every file, with its name within the folder.
pub(crate) fn all() -> impl Iterator<Item = (String, Resource)> {
    Assets::iter().filter_map(|name| {
        let file = Assets::get(&name)?;
        let kind = file.metadata.mimetype();
        let is_text = kind.starts_with("text/") || kind.ends_with("xml");
        let charset = if is_text { "; charset=utf-8" } else { "" };
        let resource = Resource::new(&format!("{kind}{charset}"), file.data.into_owned());
        Some((name.into_owned(), resource))
    })
}

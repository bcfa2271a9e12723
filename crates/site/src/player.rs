//! The app that runs in the browser, as one site presents it.
//!
//! All its files lie in a folder that is named by their hash. So a page, which names that folder, can
//! never load a mixture of two versions.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde_json::json;
use twox_hash::XxHash3_64;

use crate::assets::{self, PAGE_TEMPLATE, SERVICE_WORKER};
use crate::page::{self, Page};
use crate::reply::Resource;
use crate::{Origin, PublicUrl};

pub const DEFAULT_TITLE: &str = "Hiptrix";
/// A page carries this too, as a plain file server sends no such header.
pub(crate) const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'";
/// The service worker answers with this page for every address.
const SHELL: &str = "shell.html";
pub(crate) const MANIFEST: &str = "manifest.webmanifest";

/// What an operator or an editor chooses.
#[derive(Clone, Debug)]
pub struct Presentation {
    pub title: String,
    pub public_url: Option<PublicUrl>,
    /// These sites may show a page in a frame. Only a server can enforce that.
    pub embedders: Vec<Origin>,
}

impl Default for Presentation {
    fn default() -> Self {
        Self { title: DEFAULT_TITLE.to_owned(), public_url: None, embedders: Vec::new() }
    }
}

pub(crate) struct Player {
    pub presentation: Presentation,
    /// Such as `assets/0123456789abcdef/`.
    pub folder: String,
    pub assets: BTreeMap<String, Resource>,
    pub template: String,
    worker_source: String,
}

impl Player {
    pub fn new(presentation: Presentation) -> Self {
        let mut assets: BTreeMap<String, Resource> = assets::all().collect();
        // A browser keeps the shell with its headers, so what those depend on counts as well.
        let mut hash = XxHash3_64::new();
        hash.write(format!("{POLICY}{presentation:?}").as_bytes());
        for (name, file) in &assets {
            hash.write(name.as_bytes());
            hash.write(file.body());
        }
        let mut take_text = |name| {
            let file = assets.remove(name).expect("it is among the assets");
            String::from_utf8_lossy(file.body()).into_owned()
        };
        let mut player = Self {
            presentation,
            folder: format!("assets/{:016x}/", hash.finish()),
            template: take_text(PAGE_TEMPLATE),
            worker_source: take_text(SERVICE_WORKER),
            assets,
        };
        let shell = page::render(&player, &Page { path: "", puzzle: None }, None);
        player.assets.insert(SHELL.to_owned(), shell);
        player
    }

    /// These two must lie at the top of the site, which they then speak for.
    pub fn top_files(&self) -> [(&'static str, Resource); 2] {
        [(SERVICE_WORKER, self.service_worker()), (MANIFEST, self.manifest())]
    }

    fn service_worker(&self) -> Resource {
        let app = json!({ "folder": self.folder, "files": self.assets.keys().collect::<Vec<_>>() });
        let source = self.worker_source.replace("{{app}}", &app.to_string());
        Resource::new("text/javascript; charset=utf-8", source)
    }

    fn manifest(&self) -> Resource {
        let icon = |side: u32| {
            let source = format!("{}icon-{side}.png", self.folder);
            json!({ "src": source, "sizes": format!("{side}x{side}"), "type": "image/png" })
        };
        let manifest = json!({
            "name": self.presentation.title,
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": "#f6f2e9",
            "theme_color": "#14615c",
            "icons": [icon(192), icon(512)],
        });
        Resource::new("application/manifest+json", manifest.to_string())
    }
}

//! The app that runs in the browser, as one site presents it.
//!
//! All its files lie in a folder that is named by their hash. So a page, which names that folder, can
//! never load a mixture of two versions.

use std::collections::BTreeMap;
use std::hash::Hasher;

use axum::body::Bytes;
use include_dir::{Dir, include_dir};
use serde_json::json;
use twox_hash::XxHash3_64;

use crate::Presentation;
use crate::reply::to_json;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The content security policy. A page carries it too, as a plain file server sends no such header.
pub(crate) const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'";
/// The service worker answers with this page for every address.
const SHELL: &str = "shell.html";
const SERVICE_WORKER: &str = "service-worker.js";
pub(crate) const MANIFEST: &str = "manifest.webmanifest";

pub(crate) struct Player {
    pub presentation: Presentation,
    /// Such as `assets/0123456789abcdef/`.
    pub folder: String,
    /// The files in that folder, by their names within it.
    pub assets: BTreeMap<String, Bytes>,
}

impl Player {
    pub fn new(presentation: Presentation) -> Self {
        let mut assets = BTreeMap::new();
        add_files(&ASSETS, &mut assets);
        // A browser stores the shell with its headers, so a new policy or title needs a new folder too.
        let mut hash = XxHash3_64::new();
        hash.write(format!("{POLICY}{presentation:?}").as_bytes());
        for (name, file) in &assets {
            hash.write(name.as_bytes());
            hash.write(file);
        }
        // These are templates, which are served only once they are filled in.
        assets.retain(|name, _| !name.ends_with(".html") && name != SERVICE_WORKER);
        let folder = format!("assets/{:016x}/", hash.finish());
        let mut player = Self { presentation, folder, assets };
        player.assets.insert(SHELL.to_owned(), player.page("", None, None).into());
        player
    }

    /// These two must lie at the top of the site, as each applies only to its own folder and below.
    pub fn top_files(&self) -> [(&'static str, Bytes); 2] {
        // A browser fetches the icons by itself, if it installs the app.
        let needed = Vec::from_iter(self.assets.keys().filter(|name| !name.ends_with(".png")));
        let app = json!({ "folder": self.folder, "files": needed });
        let worker =
            include_str!("../assets/service-worker.js").replace("{{app}}", &app.to_string());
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
        [(SERVICE_WORKER, worker.into()), (MANIFEST, to_json(&manifest))]
    }
}

fn add_files(folder: &'static Dir, assets: &mut BTreeMap<String, Bytes>) {
    for file in folder.files() {
        assets.insert(file.path().display().to_string(), file.contents().into());
    }
    folder.dirs().for_each(|folder| add_files(folder, assets));
}

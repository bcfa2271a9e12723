//! The app that runs in the browser, as one site presents it.
//!
//! All its files lie in a folder that is named by their hash. So a page, which names that folder, can
//! never load a mixture of two versions.

use std::collections::BTreeMap;
use std::hash::Hasher;

use axum::body::Bytes;
use hiptrix_print::{Brand, PREVIEW_LOGO};
use hiptrix_words::Words;
use include_dir::{Dir, include_dir};
use serde_json::json;
use twox_hash::XxHash3_64;

use crate::reply::to_json;
use crate::{Look, Presentation};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The content security policy. A page carries it too, as a plain file server sends no such header.
pub(crate) const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'";
/// The service worker answers with this page for every address.
const SHELL: &str = "shell.html";
const SERVICE_WORKER: &str = "service-worker.js";
pub(crate) const MANIFEST: &str = "manifest.webmanifest";
/// This is twice the room that `base.css` gives it.
const MASTHEAD_LOGO: (f32, f32) = (256.0, 64.0);
const APP_ICONS: [u16; 2] = [192, 512];

pub(crate) struct Player {
    pub presentation: Presentation,
    /// Its logo is no larger than the preview of a link needs.
    pub brand: Brand,
    /// Such as `assets/0123456789abcdef/`.
    pub folder: String,
    /// The files in that folder, by their names within it.
    pub assets: BTreeMap<String, Bytes>,
}

impl Player {
    pub fn new(presentation: Presentation) -> Self {
        let mut assets = BTreeMap::new();
        add_files(&ASSETS, &mut assets);
        assets.extend(files_of(&presentation.look));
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
        let mut brand = presentation.look.brand.clone();
        brand.logo = brand.logo.map(|logo| logo.shrunk(PREVIEW_LOGO));
        let mut player = Self { presentation, brand, folder, assets };
        player.assets.insert(SHELL.to_owned(), player.page("", None, None).into());
        player
    }

    /// These two must lie at the top of the site, as each applies only to its own folder and below.
    pub fn top_files(&self) -> [(&'static str, Bytes); 2] {
        // A reader needs one language, and few print. A browser fetches the icons by itself if it installs the app.
        let is_optional = |name: &&String| {
            ["words/", "make/", "app-icon"].iter().any(|start| name.starts_with(start))
        };
        let (optional, needed): (Vec<_>, Vec<_>) = self.assets.keys().partition(is_optional);
        let app = json!({ "folder": self.folder, "files": needed, "optional": optional });
        let look = &self.presentation.look;
        let worker =
            include_str!("../assets/service-worker.js").replace("{{app}}", &app.to_string());
        let icon = |side: u16| {
            let source = format!("{}app-icon-{side}.png", self.folder);
            json!({ "src": source, "sizes": format!("{side}x{side}"), "type": "image/png" })
        };
        let manifest = json!({
            "name": look.site_name(),
            "lang": look.brand.words.tag(),
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": "#f6f2e9",
            "theme_color": look.colour().to_string(),
            "icons": APP_ICONS.map(icon),
        });
        [(SERVICE_WORKER, worker.into()), (MANIFEST, to_json(&manifest))]
    }
}

/// The files that an identity adds to the app.
fn files_of(look: &Look) -> BTreeMap<String, Bytes> {
    let catalogue = |words: &Words| {
        let is_for_scripts =
            |id: &str| !["maker-", "print-", "static-"].iter().any(|start| id.starts_with(start));
        to_json(&BTreeMap::from_iter(words.phrases().iter().filter(|(id, _)| is_for_scripts(id))))
    };
    let setup =
        json!({ "title": look.title, "brand": look.brand, "otherLanguages": look.other_languages });
    let mut files = BTreeMap::from([
        ("words/site.json".to_owned(), catalogue(&look.brand.words)),
        (
            "css/accent.css".to_owned(),
            look.accent.map(|accent| accent.style_sheet()).unwrap_or_default().into(),
        ),
        ("icon.png".to_owned(), look.icon(64).into()),
        ("make/setup.json".to_owned(), to_json(&setup)),
    ]);
    files.extend(
        look.brand
            .logo
            .iter()
            .map(|logo| ("logo.png".to_owned(), logo.shrunk(MASTHEAD_LOGO).png().into())),
    );
    files.extend(APP_ICONS.map(|side| (format!("app-icon-{side}.png"), look.icon(side).into())));
    for words in &look.other_languages {
        files.insert(format!("words/{}.json", words.language()), catalogue(words));
    }
    files
}

fn add_files(folder: &'static Dir, assets: &mut BTreeMap<String, Bytes>) {
    for file in folder.files() {
        assets.insert(file.path().display().to_string(), file.contents().into());
    }
    folder.dirs().for_each(|folder| add_files(folder, assets));
}

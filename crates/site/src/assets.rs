//! The player's files, which a release build holds inside the binary.

use axum::extract::Path;
use axum::http::HeaderMap;
use rust_embed::Embed;

use crate::reply::{HttpError, Lifetime, Reply, Resource};

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

pub(crate) async fn page(request: HeaderMap) -> Reply {
    file(Path("index.html".to_owned()), request).await
}

pub(crate) async fn file(Path(name): Path<String>, request: HeaderMap) -> Reply {
    let file = Assets::get(&name).ok_or_else(|| HttpError::not_found("there is no such file"))?;
    let kind = format!("{}; charset=utf-8", file.metadata.mimetype());
    Ok(Resource::new(&kind, file.data.into_owned()).reply(&request, Lifetime::Changing))
}

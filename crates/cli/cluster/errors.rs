use hiptrix_play::{Error, bad_input, failure};

/// Says whether the request or the circumstances are to blame for an error of a cluster or a store.
pub fn from_cluster(error: impl Into<hiptrix_cluster::Error>) -> Error {
    match error.into() {
        hiptrix_cluster::Error::Refused(message) => bad_input(message),
        hiptrix_cluster::Error::Failed(message) => failure(message),
    }
}

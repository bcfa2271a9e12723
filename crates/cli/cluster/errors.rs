//! Words a cluster's errors, with the options that would mend them.

use crate::error::{Error, bad_input, failure};

impl From<hiptrix_cluster::Error> for Error {
    fn from(error: hiptrix_cluster::Error) -> Self {
        let message = remedy(&error).map_or(error.to_string(), |how| format!("{error}: {how}"));
        if error.is_bad_input() { bad_input(message) } else { failure(message) }
    }
}

fn remedy(error: &hiptrix_cluster::Error) -> Option<&'static str> {
    use hiptrix_cluster::Error::*;
    Some(match error {
        UntrustedCertificate(_) => "check --tls-ca and the host name",
        WrongToken(_) => {
            "give the coordinator's token with --token-file or HIPTRIX_TOKEN, or none if you started it on this machine without one"
        }
        NeedsToken(_) => "set HIPTRIX_TOKEN or --token-file",
        NeedsTls(_) => "give --tls-cert and --tls-key, or waive it with --insecure-no-tls",
        NoHomeForToken | CannotKeepToken { .. } => {
            "set XDG_STATE_HOME, or give HIPTRIX_TOKEN or --token-file"
        }
        NoMarker => "share the store, or say where it is with --store",
        WorkerLostStore { cause, .. } => remedy(cause)?,
        _ => return None,
    })
}

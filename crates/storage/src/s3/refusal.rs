//! Tells the answers that will never change from the failures that may pass.
//!
//! `object_store` passes a reply's status and S3's error code on only as text.

use object_store::Error;

/// S3 and its token service give these the status 400, although another try may work.
const PASSING_CODES: [&str; 6] = [
    "BadDigest",
    "IDPCommunicationError",
    "IncompleteBody",
    "RequestTimeout",
    "Throttling",
    "XAmzContentSHA256Mismatch",
];

/// Whether the object is missing, and not its whole bucket.
pub(super) fn is_missing(error: &Error) -> bool {
    matches!(error, Error::NotFound { .. }) && !error.to_string().contains("<Code>NoSuchBucket<")
}

/// Gives the cause and its remedy, if no other try would get another answer.
pub(super) fn refusal(error: &Error) -> Option<String> {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |&by| by.source());
    let text: String = causes.map(|cause| format!("{cause}\n")).collect();
    let between = |start, end| Some(text.split_once(start)?.1.split_once(end)?.0);
    let status = between("status code: ", ":").unwrap_or_default();
    let code = between("<Code>", "<").or(between("(code: ", ")")).unwrap_or(status);
    let reason = match (status.get(..3).unwrap_or_default(), code) {
        _ if PASSING_CODES.contains(&code) => return None,
        _ if text.contains("invalid peer certificate") => {
            "its certificate is not trusted; check AWS_ENDPOINT"
        }
        _ if text.contains("redirect without LOCATION") => {
            "the bucket is in another region; check AWS_REGION"
        }
        (_, "AuthorizationHeaderMalformed") => "the region seems wrong; check AWS_REGION",
        (_, "ExpiredToken") => "the keys have expired; renew them",
        (_, "RequestTimeTooSkewed") => "this machine's clock is wrong; set it",
        ("404", _) | (_, "InvalidBucketName") => {
            "there is no such bucket; check its name, and AWS_ENDPOINT"
        }
        ("401" | "403", _) | (_, "AccessDenied") => {
            "access is denied; check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and their rights to the bucket"
        }
        ("400" | "405" | "411" | "413" | "501", _) => "the provider rejects the request",
        _ => return None,
    };
    Some(if code.is_empty() { reason.to_owned() } else { format!("{reason} [{code:.80}]") })
}

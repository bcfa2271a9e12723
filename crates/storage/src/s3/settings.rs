//! Reads the environment, and refuses what `object_store` would panic on.

use std::time::Duration;

use object_store::aws::{AmazonS3, AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::{ClientConfigKey, RetryConfig};
use reqwest::Url;

const USE_INSTANCE_ROLE: &str = "HIPTRIX_S3_INSTANCE_ROLE";
const TIMEOUT: &str = "HIPTRIX_S3_TIMEOUT";
pub(super) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);
/// Stands for no limit, which `object_store` cannot be told by a key.
const NEVER: &str = "1day";

pub(super) struct Clients {
    /// Gives up on a request that is silent for `timeout`.
    pub usual: AmazonS3,
    /// Never gives up, as the usual client would take a long upload for silence.
    pub for_uploads: AmazonS3,
    pub timeout: Duration,
    pub deletes_in_bulk: bool,
    pub writes_conditionally: bool,
}

/// The error completes a sentence about the store.
pub(super) fn connect(bucket: &str) -> Result<Clients, String> {
    // Fails only if a provider is installed already.
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is far quicker to build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    if !is_word(bucket) {
        return Err("has a bucket whose name is not just letters, digits, dots and hyphens".into());
    }
    let builder = from_environment()?.with_bucket_name(bucket);
    check_credentials(&builder)?;
    let setting = |key| builder.get_config_value(&key);
    let endpoint = setting(Key::S3Endpoint).or(setting(Key::Endpoint)).unwrap_or_default();
    let deletes_in_bulk = setting(Key::DisableBulkDelete).is_none_or(|value| value == "false");
    let writes_conditionally = setting(Key::ConditionalPut).is_none_or(|value| value != "disabled");
    let timeout = timeout()?;
    // Whole operations are retried elsewhere, which also covers a body that is cut short.
    let builder = builder
        .with_allow_http(endpoint.starts_with("http://"))
        .with_retry(RetryConfig { max_retries: 0, ..RetryConfig::default() })
        .with_config(Key::Client(ClientConfigKey::Timeout), NEVER);
    let build = |builder: AmazonS3Builder, read_timeout: &str| {
        let builder = builder.with_config(Key::Client(ClientConfigKey::ReadTimeout), read_timeout);
        builder.build().map_err(|cause| format!("cannot be opened: {cause}"))
    };
    let usual = build(builder.clone(), &format!("{}ms", timeout.as_millis()))?;
    let for_uploads = build(builder.with_credentials(usual.credentials().clone()), NEVER)?;
    Ok(Clients { usual, for_uploads, timeout, deletes_in_bulk, writes_conditionally })
}

/// Ceph writes a tenant before a colon, and old buckets may have underscores.
fn is_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:".contains(&byte))
}

/// A value that came from a file often ends in a newline. No error repeats one, as it may be secret.
fn from_environment() -> Result<AmazonS3Builder, String> {
    let mut builder = AmazonS3Builder::new();
    for (name, value) in std::env::vars_os() {
        let name = name.to_string_lossy();
        let key = name.to_ascii_lowercase().parse().ok().filter(|_| name.starts_with("AWS_"));
        let Some(key) = key else { continue };
        let value = value.to_string_lossy();
        let value = value.trim();
        let unsound = |fault| format!("cannot be used, as {name} {fault}");
        let value = match key {
            // An empty endpoint is not skipped, or the data would go to Amazon.
            Key::Endpoint | Key::S3Endpoint | Key::StsEndpoint | Key::MetadataEndpoint => {
                endpoint(value).ok_or_else(|| unsound("is not of the form https://HOST[:PORT]"))?
            }
            _ if value.is_empty() => continue,
            Key::Region | Key::DefaultRegion if !is_word(value) || value.contains(':') => {
                return Err(unsound("is not the name of a region"));
            }
            _ if value.contains(char::is_control)
                && key != Key::Client(ClientConfigKey::ProxyCaCertificate) =>
            {
                return Err(unsound("holds a line break or a control character"));
            }
            _ => value.to_owned(),
        };
        builder = builder.with_config(key, value);
    }
    Ok(builder)
}

fn endpoint(text: &str) -> Option<String> {
    let url = Url::parse(text).ok()?;
    let is_plain = matches!(url.scheme(), "http" | "https")
        && url.domain().is_none_or(is_word)
        && url.path().split('/').all(is_word)
        && url.query().or(url.fragment()).is_none();
    is_plain.then(|| url.as_str().trim_end_matches('/').to_owned())
}

/// Without credentials the client would ask the cloud's metadata address, and hang elsewhere.
fn check_credentials(builder: &AmazonS3Builder) -> Result<(), String> {
    let sources = [
        &[Key::AccessKeyId][..],
        &[Key::WebIdentityTokenFile, Key::RoleArn],
        &[Key::ContainerCredentialsRelativeUri],
        &[Key::ContainerCredentialsFullUri, Key::ContainerAuthorizationTokenFile],
    ];
    let is_whole = |keys: &[Key]| keys.iter().all(|key| builder.get_config_value(key).is_some());
    if sources.into_iter().any(is_whole)
        || std::env::var(USE_INSTANCE_ROLE).is_ok_and(|value| value == "1")
    {
        return Ok(());
    }
    Err(format!("needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or {USE_INSTANCE_ROLE}=1"))
}

fn timeout() -> Result<Duration, String> {
    let text = std::env::var(TIMEOUT).unwrap_or_default();
    match text.trim().parse() {
        Ok(seconds @ 0.1..=3600.0) => Ok(Duration::from_secs_f64(seconds)),
        _ if text.trim().is_empty() => Ok(DEFAULT_TIMEOUT),
        _ => {
            Err(format!("cannot be used, as {TIMEOUT} is not a number of seconds from 0.1 to 3600"))
        }
    }
}

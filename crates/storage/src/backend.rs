//! Connects to an object store, and makes its calls blocking and patient.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use hiptrix_exec::{Error, Result};
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey as Key};
use object_store::local::LocalFileSystem;
use object_store::{ClientConfigKey, ObjectStore, RetryConfig};
use tokio::runtime::Runtime;
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use crate::Location;

/// How long S3 may be away before a call fails.
const S3_RETRY_PERIOD: Duration = Duration::from_secs(60);
/// A whole request may take this long. The default of 30 seconds is too short for a large run on a
/// slow link.
const TIMEOUT: &str = "5m";
const USE_INSTANCE_ROLE: &str = "HIPTRIX_S3_INSTANCE_ROLE";

static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
});
/// Each request under way holds a connection, and some systems allow a process only 256 files.
static REQUESTS: Semaphore = Semaphore::const_new(128);

#[derive(Clone)]
pub(crate) struct Backend {
    pub objects: Arc<dyn ObjectStore>,
    /// A directory has none: outside a runtime, `object_store` works on the calling thread.
    runtime: Option<&'static Runtime>,
    pub retry_period: Duration,
}

impl Backend {
    pub fn connect(location: &Location) -> Result<Self> {
        let refused = |reason| Error::StoreRefused { path: location.to_string().into(), reason };
        let unusable = |cause: object_store::Error| refused(format!("cannot be opened: {cause}"));
        let bucket = match location {
            Location::Directory(path) => {
                let objects = Arc::new(LocalFileSystem::new_with_prefix(path).map_err(unusable)?);
                return Ok(Self { objects, runtime: None, retry_period: Duration::ZERO });
            }
            Location::S3 { bucket, .. } => bucket,
        };
        // Fails only if a provider is installed already.
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but is far quicker to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = AmazonS3Builder::from_env().with_bucket_name(bucket);
        // Without credentials the client would ask the cloud's metadata address, and hang elsewhere.
        let sources = [
            Key::AccessKeyId,
            Key::WebIdentityTokenFile,
            Key::ContainerCredentialsRelativeUri,
            Key::ContainerCredentialsFullUri,
        ];
        let has = |key| builder.get_config_value(&key).is_some();
        let is_whole = has(Key::WebIdentityTokenFile) <= has(Key::RoleArn)
            && has(Key::ContainerCredentialsFullUri) <= has(Key::ContainerAuthorizationTokenFile);
        if !(has(Key::AccessKeyId)
            || is_whole && sources.into_iter().any(has)
            || std::env::var(USE_INSTANCE_ROLE).is_ok_and(|value| value == "1"))
        {
            return Err(refused(format!(
                "needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or {USE_INSTANCE_ROLE}=1"
            )));
        }
        if builder
            .get_config_value(&Key::Endpoint)
            .is_some_and(|endpoint| endpoint.starts_with("http://"))
        {
            builder = builder.with_allow_http(true);
        }
        // `call` retries whole operations, which also covers a body that is cut short.
        let builder = builder.with_retry(RetryConfig { max_retries: 0, ..RetryConfig::default() });
        let objects = Arc::new(
            builder
                .with_config(Key::Client(ClientConfigKey::Timeout), TIMEOUT)
                .build()
                .map_err(unusable)?,
        );
        let runtime =
            RUNTIME.as_ref().map_err(|cause| Error::io("start a thread", cause.kind().into()))?;
        Ok(Self { objects, runtime: Some(runtime), retry_period: S3_RETRY_PERIOD })
    }

    pub fn wait<T>(&self, operation: impl Future<Output = T>) -> T {
        match self.runtime {
            Some(runtime) => runtime.block_on(operation),
            None => futures::executor::block_on(operation),
        }
    }

    /// Runs an operation, and again after each failure that may pass.
    pub fn call<T>(
        &self,
        operation: impl AsyncFn() -> object_store::Result<T>,
    ) -> object_store::Result<T> {
        self.wait(persist(self.retry_period, || operation()))
    }

    /// Begins an operation on S3 in the background, with retries. The result waits for it if it is
    /// called, and calls it off if it is dropped.
    pub fn begin<T, F, Attempt>(
        &self,
        operation: F,
    ) -> impl FnOnce() -> object_store::Result<T> + use<T, F, Attempt>
    where
        T: Send + 'static,
        F: Fn() -> Attempt + Send + 'static,
        Attempt: Future<Output = object_store::Result<T>> + Send + 'static,
    {
        let runtime = self.runtime.expect("only S3 works in the background");
        let retry_period = self.retry_period;
        let task = AbortOnDropHandle::new(runtime.spawn(async move {
            let _turn = REQUESTS.acquire().await;
            persist(retry_period, operation).await
        }));
        move || {
            runtime
                .block_on(task)
                .unwrap_or_else(|source| Err(object_store::Error::JoinError { source }))
        }
    }
}

async fn persist<T, Attempt: Future<Output = object_store::Result<T>>>(
    period: Duration,
    operation: impl Fn() -> Attempt,
) -> object_store::Result<T> {
    let delays = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(100))
        .with_max_delay(Duration::from_secs(2));
    let began = Instant::now();
    operation
        .retry(delays.with_jitter().without_max_times())
        .when(|cause| {
            matches!(cause, object_store::Error::Generic { .. }) && began.elapsed() < period
        })
        .notify(|cause, delay| {
            tracing::warn!(?delay, "the store failed, and will be tried again: {cause}")
        })
        .await
}
